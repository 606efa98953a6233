"""The commands and queries that every campaign takes, whatever its rule set."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from woundledger.rules.actions import Action, Command, Miss, Previewable, SheetChange, Targeted
from woundledger.rules.values import Count, Json, Name, Number, Positive, Reference, Side

LARGEST_BATCH = 1000
LARGEST_PAGE = 500
SIGNATURE = ("by", "happened", "map")
"""The fields that are no part of a command's content."""


class Start(Command, frozen=True, kw_only=True, tag="start"):
    ruleset: Name
    options: Json = {}
    tables: Json | None = None


class AdoptTables(Command, frozen=True, kw_only=True, tag="tables"):
    """Play by other tables or options from here on. What it leaves out stays as it is."""

    tables: Json | None = None
    options: Json = {}
    update: bool = False
    """Add the sections that this release has and the tables lack."""


class Begin(Command, frozen=True, kw_only=True, tag="begin"):
    name: Name | None = None
    alias: Name | None = None
    """The name that players see."""
    revealed: Count = 0
    """Up to the entry of this number, its hidden tokens are on the players' map."""


class Round(Command, frozen=True, kw_only=True, tag="round"):
    round: Positive | None = None
    """By default, the next."""


class End(Command, frozen=True, kw_only=True, tag="end"):
    pass


class Batch(Command, frozen=True, kw_only=True, tag="batch"):
    commands: Annotated[list[Json], Meta(min_length=1, max_length=LARGEST_BATCH)]


class Enroll(Action, frozen=True, kw_only=True, tag="enroll"):
    combatant: Name
    name: Name | None = None
    alias: Name | UnsetType | None = UNSET
    """The name that players see. `null` takes it away."""
    side: Side | None = None
    stats: Json = {}

    def headline(self) -> str:
        return "{target} is enrolled"


class Retire(Targeted, frozen=True, kw_only=True, tag="retire"):
    def headline(self) -> str:
        return "{target} retires"


class Correction(Previewable, frozen=True, kw_only=True):
    """A command that changes what an earlier one means, so that all that followed is worked out again."""


Kept = Annotated[list[Reference], Meta(max_length=LARGEST_BATCH)]
"""Hit-point entries that stay as they are, instead of going with their cause."""


class Choose(Correction, frozen=True, kw_only=True, tag="choose"):
    action: Reference
    penalty: Name


class Undo(Correction, frozen=True, kw_only=True, tag="undo"):
    action: Reference | None = None
    keep: Kept = []


class Redo(Correction, frozen=True, kw_only=True, tag="redo"):
    action: Reference | None = None


class LinkedChanges(Struct, frozen=True, forbid_unknown_fields=True):
    action: Reference
    changes: Annotated[Json, Meta(min_length=1)]


class Amend(Correction, frozen=True, kw_only=True, tag="amend"):
    action: Reference
    changes: Json = {}
    damage: Count | None = None
    """Its damage, wherever that is recorded: in the hit, in an entry linked to it, or in an `adjust`."""
    all_targets: bool = False
    """Every hit of the same area attack is amended with it."""
    keep: Kept = []
    linked: Annotated[list[LinkedChanges], Meta(max_length=LARGEST_BATCH)] = []
    """Changes to entries that have this action as their cause, made in the same stroke."""

    def __post_init__(self) -> None:
        if not self.changes and not self.linked and self.damage is None:
            raise ValueError("changes must not be empty")


class Rewind(Correction, frozen=True, kw_only=True, tag="rewind"):
    """Take back everything after an action, or from the start of a round of the latest encounter."""

    action: Reference | None = None
    round: Positive | None = None

    def __post_init__(self) -> None:
        if (self.action is None) == (self.round is None):
            raise ValueError("give either action or round")


class Query(Command, frozen=True, kw_only=True):
    """A question. It records nothing."""


class GetState(Query, frozen=True, kw_only=True, tag="state"):
    at: Reference | None = None


class GetHistory(Query, frozen=True, kw_only=True, tag="history"):
    before: Number | None = None
    limit: Annotated[int, Meta(ge=1, le=LARGEST_PAGE)] = 50
    combatant: Name | None = None
    text: Name | None = None
    action: Reference | None = None
    """Only this entry or, for a batch, its members."""
    changed_since: Count | None = None
    """Only what was recorded or reworked after this version."""


class GetEncounters(Query, frozen=True, kw_only=True, tag="encounters"):
    pass


class GetRoster(Query, frozen=True, kw_only=True, tag="roster"):
    """Everyone who was ever enrolled, the retired too."""


class GetStats(Query, frozen=True, kw_only=True, tag="stats"):
    """What a first enrolment with these stats would come to."""

    stats: Json


class GetWounds(Query, frozen=True, kw_only=True, tag="wounds"):
    combatant: Name
    for_players: bool = False


class GetSecrets(Query, frozen=True, kw_only=True, tag="secrets"):
    """What would reveal a combatant's true name, or the secrets of an encounter, by default the last."""

    encounter: Reference | None = None
    combatant: Name | None = None

    def __post_init__(self) -> None:
        if self.encounter is not None and self.combatant is not None:
            raise ValueError("give either encounter or combatant")


class GetRules(Query, frozen=True, kw_only=True, tag="rules"):
    pass


COMMANDS: tuple[type[Command], ...] = (
    *(Start, AdoptTables, Begin, Round, End, Batch),
    *(Enroll, Retire, Miss, SheetChange),
    *(Choose, Undo, Redo, Amend, Rewind),
    *(GetState, GetHistory, GetEncounters, GetRoster, GetStats, GetWounds, GetSecrets, GetRules),
)
