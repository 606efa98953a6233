"""`RuleSet`: the interface that every rule set implements, and all that the engine knows of one."""

import sys
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, get_args, get_type_hints

from msgspec import Struct, json, to_builtins
from msgspec.structs import replace

from woundledger.rules.actions import Action, Adjustment, Miss, SheetChange
from woundledger.rules.dice import Dice, Die
from woundledger.rules.display import (
    Amendment,
    CombatantState,
    Figure,
    Handbook,
    Lexicon,
    Line,
    Look,
    Place,
    Reading,
    Region,
    Vitality,
    read_figures,
)
from woundledger.rules.facts import Fact, Offer
from woundledger.rules.fields import Field, Kind, fields_of
from woundledger.rules.gauges import Gauges
from woundledger.rules.values import Json, Side, Tally

Body = TypeVar("Body", bound=Struct)


class LateDamage(NamedTuple):
    """The adjustments that are recorded after a hit, and have it or an earlier hit as their cause."""

    own: Sequence[Adjustment] = ()
    earlier: Sequence[Adjustment] = ()
    """Those of earlier hits on the same target, which arrive between this hit and its own."""


class Context(NamedTuple):
    """What a rule may ask about the world around an action."""

    dice: Dice
    is_foe: Callable[[str], bool]
    observed: Tally | None = None
    """What this combatant's sheet had already done about the action."""
    first_outcome: Sequence[Fact] = ()
    """What the action did to this combatant when it was recorded. Empty until it is decided again."""
    late: LateDamage = LateDamage()
    """Only for the hits of a rule set that `waits_for_damage`."""
    pick: Callable[[Sequence[Offer]], Offer] | None = None
    """Answers a choice that would otherwise stay open. Only trials have one."""


class RuleSet(ABC, Generic[Body]):
    """One house rule, bound to one version of its tables and options. docs/contributing.md has an example.

    `Body` is its immutable picture of a combatant, with an `hp` and a `max_hp`. The static methods rebuild a
    body from recorded facts: they must not need the tables, and must bear a fact about a missing wound.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    actions: ClassVar[tuple[type[Action], ...]]
    facts: ClassVar[tuple[type[Fact], ...]]
    stats: ClassVar[Mapping[str, Any]]
    """The type of each stat, annotated with its `Field`."""
    body_type: ClassVar[type[Struct]]
    state_type: ClassVar[type[CombatantState]] = CombatantState
    options_type: ClassVar[type[Struct]] = Struct
    """Annotate each option with a `Field`, whose `help` says in one sentence what it does."""
    figures: ClassVar[dict[str, Figure]] = read_figures(Path(__file__).with_name("figures.toml"))
    """The silhouettes, of which `figure` names one for each body."""
    counted: ClassVar[dict[str, str]] = {}
    """More columns for a replay's totals, each with the type of action that it counts."""
    aliases: ClassVar[dict[str, str]] = {}
    """Other names for places."""
    additions: ClassVar[dict[str, str]] = {}
    """What comes with each section that the tables of an earlier release lack."""

    document: object
    """The tables as they are stored. `__init__` sets this and the next two."""
    options: object
    dice: Mapping[str, Die]
    gauges: Gauges = Gauges()
    waits_for_damage: bool = False
    """Whether a hit is to be decided again when its damage arrives in an entry of its own."""

    @abstractmethod
    def __init__(self, tables: Json | None = None, options: Json | None = None) -> None:
        """Refuse faulty tables or options. Without tables, play by `shipped_tables`."""

    @abstractmethod
    def check_stats(self, body: Body | None, stats: Json) -> Json:
        """The stats to record for an enrolment: checked, and with their defaults filled in. None unsets."""

    @abstractmethod
    def check(self, body: Body, action: Action) -> None:
        """Refuse an action that names a location, penalty or the like that does not exist."""

    @abstractmethod
    def decide(self, body: Body, action: Action, context: Context) -> Iterable[Fact]:
        """What the action does. If that is nothing, raise `nothing_to_do`, with `{target}` for the name."""

    @abstractmethod
    def locate(self, aim: str | None, dice: Dice, body: Body | None = None) -> str | None:
        """Where a blow lands on this body, or else on the usual one. None if it has no locations."""

    @staticmethod
    @abstractmethod
    def enroll(body: Body | None, stats: Json) -> Body:
        """The body with stats that `check_stats` has passed."""

    @staticmethod
    @abstractmethod
    def evolve(body: Body, fact: Fact) -> Body: ...

    @abstractmethod
    def places(self) -> list[Place]: ...

    @abstractmethod
    def look(self, body: Body) -> Look: ...

    @abstractmethod
    def narrate(self, facts: Sequence[Fact], before: Body, after: Body) -> Iterable[Line]:
        """The arithmetic, a step a line, without names. Passes over facts of other makers."""

    @abstractmethod
    def result(self, facts: Sequence[Fact]) -> Json:
        """The rule set's fields of a reply.

        Views know `location`, `critical`, `damage`, `healing`, `reminders`, `injury` and `conditions`.
        """

    @staticmethod
    def tally(body: Any) -> Tally:
        return Tally(body.hp or 0)

    @staticmethod
    def with_hit_points(body: Any, source: Any) -> Any:
        return replace(body, hp=source.hp)

    @staticmethod
    def abridged(body: Any, most: int) -> Any:
        """A body that looks the same, but lists only about so many wounds, the newest among them."""
        return body

    def figure(self, body: Body) -> str:
        """Which of the `figures` this body has, as `figure_named` reads it."""
        return next(iter(self.figures))

    @staticmethod
    def explain(change: SheetChange) -> Iterator[Json]:
        """The actions behind it, less their targets and ids. A `cause` is the place of an earlier one."""
        if shift := change.observed.hp:
            yield {"type": "adjust", "shift": shift, "observed": {"hp": shift}}

    def vitality(self, body: Body, side: Side) -> Vitality:
        return "up"

    def is_past_caring(self, body: Body, side: Side) -> bool:
        """Whether nobody is asked to pick its penalties."""
        return False

    def other_places(self) -> list[Place]:
        """Those that only other bodies than the usual one have."""
        return []

    def amendments(self, body: Body, action: Action, facts: Sequence[Fact]) -> Iterable[Amendment]:
        """The corrections to offer the GM beside an action."""
        return ()

    def updated_tables(self) -> Json:
        """These tables with the sections that they lack. All that a GM has edited stays."""
        tables: Json = to_builtins(self.document)
        missing = [name for name in self.additions if name not in tables]
        return tables | {name: self.shipped_tables()[name] for name in missing}

    def is_wound(self, fact: Fact) -> bool:
        """Whether it leaves a wound, for the odds."""
        return False

    def pick_made(self, facts: Sequence[Fact]) -> str | None:
        """The penalty that these facts settled on, if the rule set has picks."""
        return None

    def publish(self, body: Body) -> Json:
        """The fields that `state_type` adds to the common ones."""
        return {}

    def reading(self, body: Body) -> Reading:
        """For a rule set that takes a character sheet in its own words, as the stat `sheet`."""
        return Reading([], [])

    def blanks(self, body: Body) -> dict[str, str]:
        """What applies in the empty boxes of a stat that goes by place, by names such as `dr.head`."""
        return {}

    def readings(self, body: Any) -> Mapping[str, int | str]:
        """What to compare before and after, by spoken name: `{"hit points": 21, "speed": 4}`."""
        return {"hit points": body.hp}

    def other_changes(self, reworked: Collection[str], before: Body, after: Body) -> Iterable[str]:
        """What no reading shows of a correction that reworked these types of action: "has 1 more ..."."""
        return ()

    def hindrance(self, body: Body) -> str:
        """What hampers this body's attacks, in words. Empty if nothing does."""
        return ""

    def cite(self, facts: Sequence[Fact]) -> Iterable[Line]:
        """The rules that led to these facts, a sentence each."""
        return ()

    def handbook(self) -> Handbook:
        return Handbook([], [])

    def word_lists(self) -> dict[str, list[str]]:
        """What a `Field` may be `among`."""
        return {}

    def rolls(self) -> dict[str, list[str]]:
        """The dice that each type of command may need."""
        return {"hit": list(self.dice)}

    @cached_property
    def regions(self) -> dict[str, tuple[Region, ...]]:
        """Where each place is on the figure."""
        return {place.name: place.figure for place in (*self.places(), *self.other_places())}

    def lexicon(self) -> Lexicon:
        lists, tables = self.word_lists(), to_builtins(self.document)

        def listed(fields: Iterable[Field]) -> list[Field]:
            return [replace(f, choices=tuple(lists.get(f.among, f.choices))) for f in fields if f.label]

        actions: list[type[Action]] = [*self.actions, Miss]
        return Lexicon(
            ruleset=self.name,
            options=to_builtins(self.options),
            tables=tables,
            dice=dict(self.dice),
            rolls=self.rolls(),
            places=self.places(),
            other_places=self.other_places(),
            additions=[text for name, text in self.additions.items() if name not in tables],
            stats=list(self.stats),
            forms={action.tag(): listed(action.fields()) for action in actions},
            announced=[action.tag() for action in actions if action.is_announced],
            stat_form=listed(fields_of(self.stats)),
            option_form=self.option_form(),
            figures=self.figures,
            handbook=self.handbook(),
            aliases=self.aliases,
            **{name: lists.get(name, []) for name in ("penalties", "damage_types", "conditions")},
        )

    @classmethod
    def option_form(cls) -> list[Field]:
        """Each option, with what it does as its `help`. A number may also take one of its `choices`."""
        return fields_of(get_type_hints(cls.options_type, include_extras=True))

    @classmethod
    def file(cls, name: str) -> Path:
        """A file beside the rule set's source: its `tables.toml`, `demo.jsonl` or `day.jsonl`."""
        return Path(str(sys.modules[cls.__module__].__file__)).with_name(name)

    @classmethod
    def shipped_tables(cls) -> Json:
        tables: Json = json.decode(_as_json(cls.file("tables.toml")))
        return tables


AnyRuleSet = RuleSet[Any]


@cache
def _as_json(toml: Path) -> bytes:
    """TOML is slow to read, and each caller needs a copy that it may change."""
    return json.encode(tomllib.loads(toml.read_text("utf-8")))


@cache
def word_fields(rules: type[AnyRuleSet]) -> dict[str, Kind | None]:
    """The fields, stats and options that hold a word of the game, which may come in any letter case."""
    fields = [*fields_of(rules.stats), *(field for action in rules.actions for field in action.fields())]
    options = [name for name, shape in get_type_hints(rules.options_type).items() if get_args(shape)]
    return dict.fromkeys(options) | {f.name: f.kind for f in fields if f.kind in ("word", "words")}
