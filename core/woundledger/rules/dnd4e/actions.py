"""The commands of a 4e fight."""

from collections.abc import Sequence
from typing import Annotated

from woundledger.errors import invalid
from woundledger.rules.actions import Adjustment, Blow, Targeted, Treatment
from woundledger.rules.fields import Field
from woundledger.rules.values import Amount, Count, Json, Name, Reference

Pick = Annotated[Name | None, Field("Pick", "--pick -p PENALTY", "The penalty that is picked.", "penalties")]


class Hit(Blow, frozen=True, kw_only=True):
    penalty: Pick = None
    damage: Annotated[Count | None, Field("Damage", "--damage -d N", "The damage rolled.", linked=True)] = (
        None
    )
    critical: Annotated[
        bool,
        Field("Critical hit", "--crit", "A critical hit. In a new hit, --crit=WHO,WHO is for some targets."),
    ] = False


class Surge(Targeted, frozen=True, kw_only=True, tag="surge"):
    """Spend a healing surge, which heals and eases a penalty."""

    can_be_cause = is_announced = pays_for_healing = True
    ending = "eased by a surge"
    shorthands = {
        "payer": Annotated[str, Field(cli="--paid-by WHO", help="Someone else spends it.", kind="combatant")]
    }

    penalty: Pick = None
    healing: Annotated[Count | None, Field("Healing", "--healing N", "If not its value.", linked=True)] = None
    own: bool = True
    """False on the receiver of a surge that someone else paid for."""
    lost: Annotated[bool, Field("Lost, not spent", "--lost", "Drained: it neither heals nor eases.")] = False
    cause: Reference | None = None
    """The payer's surge, for one that is not `own`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cause and self.own:
            raise ValueError("only a surge that someone else paid for has a cause")

    def headline(self) -> str:
        if self.lost:
            return "{target} loses a surge"
        return "{target} spends a surge" if self.own else "A surge is spent on {target}"

    def shown_as(self) -> str:
        return "drain" if self.lost else "surge"

    def check_cause(self, cause: Json, number: int, is_earlier: bool, siblings: Sequence[Json]) -> None:
        if cause["type"] != "surge" or cause.get("own") is False or not is_earlier:
            raise invalid(f"The cause must be the payer's own, earlier surge, and #{number} is not.")
        if cause["target"] == self.target:
            raise invalid("A surge already eases whoever spends it. Choose someone else to spend it on.")
        if any(each["type"] == "surge" for each in siblings):
            raise invalid("That surge has been spent on someone already. Undo or edit that entry first.")

    @staticmethod
    def stands_with(command: Json, cause: Json) -> bool:
        """Only while someone else really spent one."""
        return not cause.get("lost") and cause["target"] != command["target"]

    @classmethod
    def from_command_line(cls, typed: Json, new_id: str) -> list[Json]:
        if typed.get("lost") and typed.keys() & {"penalty", "payer", "healing"}:
            raise ValueError("a lost surge takes no --pick, --healing or --paid-by.")
        if (payer := typed.pop("payer", typed["target"])) == typed["target"]:
            return [typed]
        paid = {name: value for name, value in typed.items() if name != "penalty"}
        return [paid | {"id": new_id, "target": payer, "healing": 0}, typed | {"own": False, "cause": new_id}]


class Adjust(Adjustment, frozen=True, kw_only=True):
    amounts = (*Adjustment.amounts, "temp_hp", "set_temp_hp")

    temp_hp: Annotated[
        Count | None, Field("Temporary hit points granted", "--temp N", "Grant temporary hit points.")
    ] = None
    set_temp_hp: Annotated[Count | None, Field("Temporary hit points set to")] = None

    def headline(self) -> str:
        return "{target} takes no damage" if self.hp == 0 else super().headline()


class Treat(Treatment, frozen=True, kw_only=True):
    penalty: Annotated[Name | None, Field("Pick", "WHAT", "A penalty.", "penalties", "Everything")] = None


class Rest(Targeted, frozen=True, kw_only=True, tag="rest"):
    """Take an extended rest: hit points and surges come back."""

    many_targets = is_for_the_party = True
    ending = "eased by a rest"

    hp: Amount | None = None
    """The hit points that it ends on, if not the maximum."""

    def headline(self) -> str:
        return "{target} takes an extended rest"

    def ends_the_day(self) -> bool:
        return True
