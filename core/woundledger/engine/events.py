"""The stored events that no rule set owns, and `Entry`: one recorded command with its events."""

from collections.abc import Iterable
from datetime import datetime
from typing import Generic, TypeVar

from msgspec import UNSET, UnsetType

from woundledger.rules.battlefield import Plan, TokenPlace
from woundledger.rules.facts import (
    ChoiceOpened,
    Event,
    Fact,
    LocationLeftOut,
    Revived,
    Slain,
    WastedOnTheDead,
)
from woundledger.rules.values import Json, Side, Tally

FORMAT = 2
"""The version of everything stored. A release opens every format up to its own."""

E = TypeVar("E", bound=Event)
F = TypeVar("F", bound=Fact, covariant=True)

MARKERS = ("begin", "round", "end", "tables")
"""The entries that set the course of a campaign, and are on nobody."""


class CommandRecorded(Event, frozen=True, kw_only=True, tag="command_recorded"):
    """The first event of every entry: who asked for what, and when."""

    format: int
    """Of this entry, so that an older release refuses a campaign that a newer one has written to."""
    number: int
    id: str
    command: Json
    """As it was sent, less `by`, `happened` and `map`, and with any cause that was guessed."""
    by: str | None = None
    at: datetime
    secret: bool = False
    batch: int | None = None
    encounter: int | None = None
    """The number of the entry that began it. This and `round` are as they stood then: see `moment_of`."""
    round: int | None = None
    tables: int | None = None
    """The number of the entry that adopted the tables in force."""


class CampaignStarted(Event, frozen=True, kw_only=True, tag="campaign_started"):
    uid: str
    ruleset: str
    secret: bytes
    """Seeds the dice and the opaque keys of players' views."""


class TablesAdopted(Event, frozen=True, kw_only=True, tag="tables_adopted"):
    tables: Json
    options: Json


class EncounterBegun(Event, frozen=True, kw_only=True, tag="encounter_begun"):
    name: str
    alias: str


class RoundBegun(Event, frozen=True, kw_only=True, tag="round_begun"):
    round: int


class EncounterEnded(Event, frozen=True, kw_only=True, tag="encounter_ended"):
    pass


class BatchRecorded(Event, frozen=True, kw_only=True, tag="batch_recorded"):
    members: tuple[int, ...]
    """The entry of each command in turn. One that was known already lies before the batch."""


class CombatantEnrolled(Fact, frozen=True, kw_only=True, tag="combatant_enrolled"):
    name: str | None = None
    alias: str | UnsetType | None = UNSET
    side: Side | None = None
    stats: Json = {}


class CombatantRetired(Fact, frozen=True, kw_only=True, tag="combatant_retired"):
    pass


class SheetObserved(Event, frozen=True, kw_only=True, tag="sheet_observed"):
    """A sheet changed by itself. No correction can take that back."""

    target: str
    change: Tally


class ActionTimed(Event, frozen=True, kw_only=True, tag="action_timed"):
    happened: int
    """At the table, which may be long before it was recorded. In milliseconds since 1970."""


class PlanDrawn(Event, frozen=True, kw_only=True, tag="plan_drawn"):
    scene: str
    plan: Plan


class TokensMoved(Event, frozen=True, kw_only=True, tag="tokens_moved"):
    """Those who stand elsewhere than they did, or everyone after a `begin` or on another scene."""

    scene: str
    places: tuple[TokenPlace, ...] = ()


class Revision(Event, frozen=True, kw_only=True):
    """News about an entry. Nothing stored is ever edited: the entry is read together with these."""

    entry: int


class ActionUndone(Revision, frozen=True, kw_only=True, tag="action_undone"):
    pass


class ActionRedone(Revision, frozen=True, kw_only=True, tag="action_redone"):
    pass


class ActionAmended(Revision, frozen=True, kw_only=True, tag="action_amended"):
    changes: Json


class PenaltyChosen(Revision, frozen=True, kw_only=True, tag="penalty_chosen"):
    penalty: str


class OutcomeRevised(Revision, Generic[F], frozen=True, kw_only=True, tag="outcome_revised"):
    """What the entry does to this combatant from now on, in place of what it did."""

    target: str
    facts: tuple[F, ...]


class ReworkSettled(Event, frozen=True, kw_only=True, tag="rework_settled"):
    """Just before this entry, and so ever after, the combatant is as it was without the correction."""

    target: str
    before: int


LEDGER_FACTS: tuple[type[Fact], ...] = (
    CombatantEnrolled,
    CombatantRetired,
    ChoiceOpened,
    LocationLeftOut,
    Slain,
    Revived,
    WastedOnTheDead,
)
LEDGER_EVENTS: tuple[type[Event], ...] = (
    *(
        CampaignStarted,
        TablesAdopted,
        EncounterBegun,
        RoundBegun,
        EncounterEnded,
        BatchRecorded,
        SheetObserved,
        ActionTimed,
        PlanDrawn,
        TokensMoved,
    ),
    *(ActionUndone, ActionRedone, ActionAmended, PenaltyChosen, ReworkSettled),
)


class Entry:
    """One recorded command with its events."""

    __slots__ = (
        "events",
        "facts",
        "header",
        "is_inserted",
        "number",
        "observed",
        "revisions",
        "settled",
        "type",
    )

    def __init__(self, header: CommandRecorded, events: Iterable[Event] = ()) -> None:
        self.header = header
        self.number = header.number
        self.type: str = header.command["type"]
        self.is_inserted = header.command.get("before") is not None
        """Whether it is a forgotten action, put into the past."""
        self.events: list[Event] = []
        self.facts: dict[str, tuple[Fact, ...]] = {}
        """What it did to each combatant when it was recorded."""
        self.revisions: dict[int, list[Revision]] = {}
        """What it says about each entry."""
        self.observed: SheetObserved | None = None
        self.settled: dict[str, int] = {}
        """By combatant: the entry from which on this correction makes no difference to it."""
        for event in events:
            self.add(event)

    def add(self, event: Event) -> None:
        self.events.append(event)
        match event:
            case Fact():
                self.facts[event.target] = (*self.facts.get(event.target, ()), event)
            case Revision():
                self.revisions.setdefault(event.entry, []).append(event)
                if isinstance(event, OutcomeRevised):
                    self.settled.pop(event.target, None)
            case ReworkSettled():
                self.settled[event.target] = event.before
            case SheetObserved():
                self.observed = event

    @property
    def is_told(self) -> bool:
        """A batch is told by its members, and naming the round that is under way says nothing."""
        if self.type == "round":
            return any(isinstance(event, RoundBegun) for event in self.events)
        return self.type != "batch"

    def event(self, kind: type[E]) -> E:
        """Its first of a kind that it is known to have."""
        return next(event for event in self.events if isinstance(event, kind))

    def members(self) -> tuple[int, ...]:
        """The entries that answer a batch's commands. Empty for any other entry."""
        return next((event.members for event in self.events if isinstance(event, BatchRecorded)), ())
