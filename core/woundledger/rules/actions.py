"""The base classes of commands. A rule set extends these actions and adds its own."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, get_type_hints

from msgspec import Meta, Struct, field, structs

from woundledger.errors import nothing_to_do
from woundledger.rules.battlefield import Battlefield
from woundledger.rules.dice import GivenDice
from woundledger.rules.fields import Field, fields_of
from woundledger.rules.values import LARGEST, Amount, Json, Name, Reference, Tally


class Command(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    id: Name | None = None
    by: Name | None = None
    """Who asked. No part of the content: the same id from someone else is still the same command."""
    happened: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    """When it happened at the table, in milliseconds since 1970. No part of the content either."""
    map: Battlefield | None = None
    """Where everyone stood, for the replay. No part of the content, and not read of a correction."""
    secret: bool = False

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)


class SheetChange(Command, frozen=True, kw_only=True, tag="sheet"):
    """A sheet has changed by itself. It is recorded as the actions that the rule set takes it to mean."""

    target: Name
    observed: Tally
    after: Tally
    max_hp: Amount | None = None
    meant: Json = {}
    """What the game system was asked to do, as far as that is known. Its fields are the rule set's."""

    @property
    def before(self) -> Tally:
        return self.after - self.observed


class Previewable(Command, frozen=True, kw_only=True):
    """What every change of the past takes."""

    reason: Annotated[str, Meta(max_length=1000)] | None = None
    preview: bool = False
    whole: bool = False
    """On a lean connection, have a preview give the whole state all the same."""
    expect: Name | None = None
    """The `digest` of a preview. The correction is refused if it would now turn out otherwise."""


class Action(Previewable, frozen=True, kw_only=True):
    """A command that the rules decide, and again after a correction. Without a target, it is on all.

    The first line of a subclass's docstring is the help of its subcommand.
    """

    is_marker: ClassVar[bool] = False
    """A bare undo passes over a marker that changed nothing."""
    can_be_cause: ClassVar[bool] = False
    """An `adjust` may name it as its `cause`."""
    is_announced: ClassVar[bool] = False
    """It gets a chat card even if no die was rolled."""
    pays_for_healing: ClassVar[bool] = False
    """Healing that a sheet reported just before it is guessed to be its effect."""
    many_targets: ClassVar[bool] = False
    """Its subcommand takes several, and records them as a batch."""
    is_for_the_party: ClassVar[bool] = False
    """Its subcommand takes no target to mean the whole party."""
    ending: ClassVar[str] = "ended"
    """How a medical record says that it ended a wound."""
    shorthands: ClassVar[dict[str, Any]] = {}
    """Options of its subcommand that are no fields. `from_command_line` turns them into some."""

    observed: Tally | None = None
    """What the target's sheet has already done about it."""
    before: Reference | None = None
    """It was forgotten, and takes its place just ahead of this entry."""

    def __post_init__(self) -> None:
        if self.before is None and (self.preview or self.expect or self.reason or self.whole):
            raise ValueError("only an action with before takes preview, expect or reason")
        if (seen := self.observed) and max(abs(seen.hp), abs(seen.temp_hp), abs(seen.surges)) > LARGEST:
            raise ValueError(f"what was observed must stay within {LARGEST:,}")

    def headline(self) -> str:
        """The action in a few words, with `{target}` and `{attacker}` in place of names."""
        raise NotImplementedError

    def shown_as(self) -> str:
        """The type that a replay shows and counts it as."""
        return self.tag()

    def ends_the_day(self) -> bool:
        """Whether it is a night's rest, for trials."""
        return False

    def check_cause(self, cause: Json, number: int, is_earlier: bool, siblings: Sequence[Json]) -> None:
        """Refuse a `cause` that does not fit. `siblings` are the other standing commands that it caused."""

    @staticmethod
    def stands_with(command: Json, cause: Json) -> bool:
        """Whether the command still stands, now that its cause reads like this."""
        return True

    @classmethod
    def from_command_line(cls, typed: Json, new_id: str) -> list[Json]:
        """The commands that its subcommand means. A `ValueError` is wrong usage."""
        return [typed]

    @classmethod
    @cache
    def fields(cls) -> list[Field]:
        required = {each.encode_name for each in structs.fields(cls) if each.required}
        hints = get_type_hints(cls, include_extras=True)
        sent_as = {each.name: each.encode_name for each in structs.fields(cls)}
        declared = fields_of({sent_as.get(name, name): hint for name, hint in hints.items()} | cls.shorthands)
        return [structs.replace(each, required=each.name in required) for each in declared]


class Targeted(Action, frozen=True, kw_only=True):
    target: Annotated[Name, Field("Target", kind="combatant")]


class AttackRoll(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The roll to hit, for the story. No rule reads it."""

    roll: Amount | None = None
    """What the dice showed."""
    total: Amount | None = None
    against: Amount | Name | None = None
    """The defence that the total had to reach or, without a total, the skill to roll under."""


class Attack(Targeted, frozen=True, kw_only=True):
    many_targets = True

    attacker: Annotated[Name | None, Field("Attacker", "--by WHO", "The attacker.", kind="combatant")] = None
    weapon: Annotated[Name | None, Field(cli="--with WHAT", help="The power or weapon, for the story.")] = (
        field(default=None, name="with")
    )
    attack: AttackRoll | None = None


class Miss(Attack, frozen=True, kw_only=True, tag="miss"):
    """Record a miss, so that the replay tells the whole fight."""

    def headline(self) -> str:
        return "{attacker} misses {target}" if self.attacker else "{target} is missed"


class Blow(Attack, frozen=True, kw_only=True, tag="hit"):
    """Record a hit: where it lands and what it does."""

    can_be_cause = is_announced = True
    ending = "lost with the limb"

    aim: Annotated[
        Name | None, Field("Aimed at", "--aim PLACE", "In place of a roll.", "places", blank="Not aimed")
    ] = None
    dice: GivenDice = {}

    def headline(self) -> str:
        return "{attacker} hits {target}" if self.attacker else "{target} is hit"


class Adjustment(Targeted, frozen=True, kw_only=True, tag="adjust"):
    """Change hit points by hand."""

    ending = "healed"
    amounts: ClassVar[tuple[str, ...]] = ("hp", "shift", "set")
    shorthands = {
        "damage": Annotated[int, Field(cli="--damage -d N", help="Harm that makes no wound.")],
        "heal": Annotated[int, Field(cli="--heal N", help="Healing that eases no penalty.")],
    }

    cause: Annotated[
        Reference | None, Field(cli="--cause ENTRY", help="What it stands and falls with.", kind="entry")
    ] = None
    hp: Amount | None = None
    shift: Annotated[Amount | None, Field("Change by hand", "--shift N", "A plain difference.")] = None
    set: Annotated[Amount | None, Field("Hit points set to", "--set N", "Exactly this many.")] = None
    note: Annotated[Name | None, Field("Note", "--note TEXT", "What it was for, as in: fell 20 feet.")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(getattr(self, amount) is not None for amount in self.amounts) != 1:
            raise ValueError(f"give exactly one of {', '.join(self.amounts)}")

    def headline(self) -> str:
        if self.hp is None:
            return "{target}'s hit points are adjusted"
        return "{target} is healed" if self.hp > 0 else "{target} takes damage"

    @classmethod
    def from_command_line(cls, typed: Json, new_id: str) -> list[Json]:
        if len(typed.keys() - {"type", "target", "cause", "secret", "note", "dice"}) != 1:
            flags = (f.cli.split()[0] for f in cls.fields() if f.cli and f.name not in ("cause", "note"))
            raise ValueError(f"give one of {', '.join(sorted(flags))}.")
        for name, sign in (("damage", -1), ("heal", 1)):
            if name in typed:
                if typed[name] < 0:
                    raise ValueError(f"--{name} cannot be less than 0.")
                typed["hp"] = sign * typed.pop(name)
        return [typed]


class Treatment(Targeted, frozen=True, kw_only=True, tag="treat"):
    """Lift a penalty or end a condition."""

    is_announced = many_targets = True
    ending = "treated"

    def headline(self) -> str:
        return "{target} is treated"


class Slay(Targeted, frozen=True, kw_only=True, tag="slay"):
    """Declare a combatant dead, as after a third failed death save."""

    many_targets = True

    marked: bool = False
    """It reports a mark on a token. One that only agrees with the ledger must not outlive its cause."""

    def check_news(self, is_dead: bool) -> None:
        if self.marked and is_dead:
            raise nothing_to_do("{target} is dead already.")

    def headline(self) -> str:
        return "{target} is slain"


class Revive(Targeted, frozen=True, kw_only=True, tag="revive"):
    """Bring a combatant back to life."""

    is_announced = True
    ending = "revived"

    hp: Annotated[Amount | None, Field("Hit points", "--hp N", "Its hit points. By default, 1.")] = None
    marked: bool = False
    """It reports that a mark was taken off a token. Hit points that can be lived with then stay."""

    def check_news(self, is_dead: bool) -> None:
        if self.marked and not is_dead:
            raise nothing_to_do("{target} is not dead.")

    def hit_points(self, *, are_fatal: bool) -> int | None:
        """What to set them to, if anything."""
        return 1 if self.hp is None and (are_fatal or not self.marked) else self.hp

    def headline(self) -> str:
        return "{target} is revived"


class Turn(Targeted, frozen=True, kw_only=True, tag="turn"):
    """Take a combatant's turn, with any rolls that are due."""

    is_marker = True
    ending = "wore off"

    moved: bool = False
    dice: GivenDice = {}

    def headline(self) -> str:
        return "{target}'s turn"
