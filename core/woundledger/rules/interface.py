"""`RuleSet`: the interface that every rule set implements, and all that the engine knows of one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from woundledger.rules.actions import Action
from woundledger.rules.dice import Dice, Die
from woundledger.rules.display import CombatantState, Handbook, Lexicon, Line, Look, Region
from woundledger.rules.facts import Fact
from woundledger.rules.values import Json, Tally

Body = TypeVar("Body", bound=Struct)


class Context(NamedTuple):
    """What a rule may ask about the world around an action."""

    dice: Dice
    is_foe: Callable[[str], bool]
    observed: Tally | None = None
    """What this combatant's sheet had already done about the action."""
    first_outcome: Sequence[Fact] = ()
    """What the action did to this combatant when it was recorded. Empty until it is decided again."""


class RuleSet(ABC, Generic[Body]):
    """One house rule, bound to one version of its tables and options.

    `Body` is its immutable picture of a combatant, with an `hp` and a `max_hp`. The static methods rebuild a
    body from recorded facts: they must not need the tables, and must bear a fact about a missing wound.
    """

    name: ClassVar[str]
    actions: ClassVar[tuple[type[Action], ...]]
    facts: ClassVar[tuple[type[Fact], ...]]
    body_type: ClassVar[type[Struct]]
    state_type: ClassVar[type[CombatantState]]

    dice: Mapping[str, Die]

    @abstractmethod
    def __init__(self, tables: Json | None = None, options: Json | None = None) -> None:
        """Refuse faulty tables or options. Without tables, play by the house rule as written."""

    @abstractmethod
    def check_stats(self, body: Body | None, stats: Json) -> Json:
        """The stats to record for an enrolment: checked, and with their defaults filled in. None unsets."""

    @abstractmethod
    def check(self, body: Body, action: Action) -> None:
        """Refuse an action that names a location, penalty or the like that does not exist."""

    @abstractmethod
    def decide(self, body: Body, action: Action, context: Context) -> Iterable[Fact]:
        """What the action does to this body. Refuse it with `nothing_to_do` if it is pointless.

        A refusal has `{target}` in place of the combatant's name.
        """

    @abstractmethod
    def locate(self, aim: str | None, dice: Dice) -> str:
        """Where a blow lands: the first step of deciding a hit, which needs no body."""

    def pick_made(self, facts: Sequence[Fact]) -> str | None:
        """The penalty that these facts settled on, if the rule set has picks."""
        return None

    @staticmethod
    @abstractmethod
    def enroll(body: Body | None, stats: Json) -> Body:
        """The body with stats that `check_stats` has passed."""

    @staticmethod
    @abstractmethod
    def evolve(body: Body, fact: Fact) -> Body: ...

    @staticmethod
    @abstractmethod
    def tally(body: Body) -> Tally: ...

    @staticmethod
    @abstractmethod
    def with_hit_points(body: Body, source: Body) -> Body:
        """The body with the hit points of another."""

    @abstractmethod
    def figure(self, location: str) -> tuple[Region, ...]:
        """Where a hit on this location shows."""

    @abstractmethod
    def look(self, body: Body) -> Look: ...

    @abstractmethod
    def publish(self, body: Body, **common: Any) -> CombatantState:
        """A `state_type`. The ledger gives every common field but `hp` and `max_hp`."""

    @abstractmethod
    def readings(self, body: Body) -> Mapping[str, int | str]:
        """The readings to compare before and after, by spoken name: `{"hit points": 21, "speed": 4}`."""

    @abstractmethod
    def hindrance(self, body: Body) -> str:
        """What hampers this body's attacks, in words. Empty if nothing does."""

    @abstractmethod
    def narrate(self, facts: Sequence[Fact], before: Body, after: Body) -> Iterable[Line]:
        """The arithmetic, a step a line, without names. Passes over facts of other makers."""

    def cite(self, facts: Sequence[Fact]) -> Iterable[Line]:
        """The rules that led to these facts, a sentence each."""
        return ()

    @abstractmethod
    def result(self, facts: Sequence[Fact]) -> Json:
        """The rule set's fields of a reply. Views know `location`, `critical`, `damage` and `reminders`."""

    @abstractmethod
    def lexicon(self) -> Lexicon: ...

    @abstractmethod
    def handbook(self) -> Handbook: ...


AnyRuleSet = RuleSet[Any]
