"""The GURPS house rule's implementation of `RuleSet`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, get_type_hints

from msgspec.structs import replace

from woundledger.errors import invalid
from woundledger.rules.actions import Action, Revive, Slay
from woundledger.rules.dice import Dice
from woundledger.rules.display import (
    Amendment,
    CombatantState,
    Handbook,
    Line,
    Look,
    Place,
    Reading,
    Vitality,
)
from woundledger.rules.facts import Fact, LocationLeftOut
from woundledger.rules.fields import Field
from woundledger.rules.gurps.actions import Adjust, Check, Hit, Treat, Turn, Wait
from woundledger.rules.gurps.amendments import amendments
from woundledger.rules.gurps.appearance import figure_of, injuries, look, said
from woundledger.rules.gurps.body import Body, Limits, Stats, Wound, abridged, enroll, evolve
from woundledger.rules.gurps.checks import check_action, check_creature
from woundledger.rules.gurps.conditions import Condition
from woundledger.rules.gurps.creature import Creature
from woundledger.rules.gurps.decide import decide
from woundledger.rules.gurps.description import kind_of_creature, reading
from woundledger.rules.gurps.facts import (
    FACTS,
    BlowPassedOn,
    ConditionGained,
    HealthRolled,
    HitLanded,
    HitPointsChanged,
    InjuryDealt,
    LimbAmputated,
    RemindersGiven,
)
from woundledger.rules.gurps.gauges import Injuries
from woundledger.rules.gurps.handbook import cite, handbook
from woundledger.rules.gurps.health import vitality
from woundledger.rules.gurps.hit_location import land
from woundledger.rules.gurps.hit_points import explain
from woundledger.rules.gurps.narrate import narrate
from woundledger.rules.gurps.reading import armour_throughout, stats_in_force
from woundledger.rules.gurps.sheet import VOCABULARY, Sheet
from woundledger.rules.gurps.table_schema import CONDITIONS, Kind, Options
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.interface import Context, RuleSet
from woundledger.rules.stats import checked_stats, under_new_maximum
from woundledger.rules.values import Amount, Json, Side, as_name, spoken, spoken_stat

_SHAPES = get_type_hints(Stats, include_extras=True) | {"sheet": Sheet}
STAT_SHAPES = {"hp": Annotated[Amount, Field("Hit points")], "max_hp": _SHAPES["max_hp"], **_SHAPES}
MOST_SHEETS_KEPT = 1000


class GurpsState(CombatantState, frozen=True, kw_only=True):
    stats: Stats
    wounds: tuple[Wound, ...]
    conditions: tuple[Condition, ...]
    limits: Limits
    sheet_version: str


@lru_cache(maxsize=64)
def _hindrance(conditions: frozenset[tuple[Kind, str]]) -> str:
    """A correction asks for each later attack, and few of those are made under new conditions."""
    held = sorted({said(*each) for each in conditions if each[0] not in ("deafened", "crushed_throat")})
    return f"the condition{'s' if len(held) > 1 else ''} {', '.join(held)}" if held else ""


class Gurps(RuleSet[Body]):
    name, title = "gurps", "GURPS"
    actions = (Hit, Adjust, Treat, Turn, Check, Wait, Slay, Revive)
    facts = FACTS
    body_type = Body
    state_type = GurpsState
    options_type = Options
    stats = STAT_SHAPES
    aliases = {word: place for place, words in VOCABULARY["aims"].items() for word in words}
    additions = {
        "creatures": "Lost parts cannot be hit again, and first aid does not restore them. "
        "Toxic damage is not multiplied in the brain, and bare skin has DR 1 against a divisor below 1.",
        "other_areas": "Wings, tails, fins, claws and tentacles can be hit.",
        "bodies": "Beasts and monsters have bodies of their own, which are read from their sheets.",
        "tolerances": "Injury tolerance, damage reduction and vulnerability are read from sheets.",
        "aftermath": "Stun and unconsciousness wear off in time. The dead make no rolls, and are not healed.",
    }

    enroll = staticmethod(enroll)
    evolve = staticmethod(evolve)
    abridged = staticmethod(abridged)
    explain = staticmethod(explain)

    def __init__(self, tables: Json | None = None, options: Json | None = None) -> None:
        self.tables = Tables(
            self.shipped_tables() if tables is None else tables, options or {}, self.shipped_tables
        )
        self.document, self.options, self.dice = self.tables.document, self.tables.options, self.tables.dice
        self.gauges = Injuries(self.tables)
        self._read: dict[int, tuple[Json, Stats]] = {}

    def as_read(self, body: Body) -> Body:
        """With the stats of its sheet, which mean something only under one set of tables."""
        if "sheet" not in body.given:
            return body
        if id(body.given) not in self._read:
            if len(self._read) > MOST_SHEETS_KEPT:
                self._read.clear()
            # Keeping `given` keeps its id from being used again.
            self._read[id(body.given)] = body.given, stats_in_force(self.tables, body)
        return replace(body, stats=self._read[id(body.given)][1])

    def reading(self, body: Body) -> Reading:
        return reading(self.tables, self.as_read(body))

    def blanks(self, body: Body) -> dict[str, str]:
        stats = self.as_read(body).stats
        return dict(armour_throughout(self.tables.anatomy(stats.body), stats))

    def check_stats(self, body: Body | None, stats: Json) -> Json:
        stats = checked_stats(stats, STAT_SHAPES, tracked=bool(body), first=not body)
        check_creature(self.tables, stats)
        if weaknesses := stats.get("weaknesses"):
            stats["weaknesses"] = {as_name(source): times for source, times in weaknesses.items()}
        ht = stats.get("ht", body and body.stats.ht)
        if ht is None:
            raise invalid('A GURPS combatant needs the stat "ht".')
        # A maximum of None is recorded as such: it is HT, now and when HT is put right.
        if body is None:
            max_hp = stats.get("max_hp", stats["hp"] if stats.get("hp", 0) > 0 else None)
            return {"ht": ht, "hp": max_hp or ht, "max_hp": max_hp} | stats
        unset = "max_hp" in stats and stats["max_hp"] is None
        if unset or ("max_hp" not in body.given | stats and ht != body.max_hp):
            return stats | {"hp": body.hp + ht - body.max_hp, "max_hp": None}
        return under_new_maximum(stats, body.hp, body.max_hp)

    def check(self, body: Body, action: Action) -> None:
        check_action(self.tables, self.as_read(body), action)

    def decide(self, body: Body, action: Action, context: Context) -> Iterable[Fact]:
        return decide(self.tables, self.as_read(body), action, context)

    def locate(self, aim: str | None, dice: Dice, body: Body | None = None) -> str | None:
        body = self.as_read(body or enroll(None, {"ht": 1, "hp": 1}))
        return (
            land(self.tables, Creature(self.tables, body), aim, dice)[0].location
            if body.stats.locations
            else None
        )

    def vitality(self, body: Body, side: Side) -> Vitality:
        return vitality(self.tables, body)

    def figure(self, body: Body) -> str:
        return figure_of(self.tables, self.as_read(body), self.figures)

    def amendments(self, body: Body, action: Action, facts: Sequence[Fact]) -> Iterable[Amendment]:
        return amendments(self.tables, self.as_read(body), action, facts) if isinstance(action, Hit) else ()

    def is_wound(self, fact: Fact) -> bool:
        return isinstance(fact, InjuryDealt) and fact.injury > 0 and bool(fact.location)

    def look(self, body: Body) -> Look:
        return look(self.tables, self.as_read(body))

    def publish(self, body: Body) -> Json:
        body = self.as_read(body)
        return {
            "stats": body.published_stats(),
            "wounds": body.wounds,
            "conditions": tuple(body.conditions),
            "limits": body.limits(),
            "sheet_version": body.given.get("sheet", {}).get("version", ""),
        }

    def readings(self, body: Body) -> dict[str, int | str]:
        stats = self.as_read(body).stats
        readings: dict[str, int | str] = {"hit points": body.hp, "HT": stats.ht, "DR": spoken_stat(stats.dr)}
        readings |= {"male": spoken_stat(stats.male), "pain threshold": stats.pain_threshold}
        readings |= {"shock": shock} if (shock := body.shock) else {}
        readings["kind"] = kind_of_creature(self.tables, self.as_read(body)) or "Humanoid."
        readings |= {f"{location} injury": injury for location, injury in injuries(body).items()}
        kinds: dict[str, dict[str, None]] = {}
        for location, kind, outlook in dict.fromkeys(
            map(attrgetter("location", "kind", "outlook"), body.conditions.distinct)
        ):
            kinds.setdefault(spoken(location), {})[spoken(kind) + f" ({outlook})" * bool(outlook)] = None
        return readings | {location: " and ".join(held) for location, held in kinds.items()}

    def hindrance(self, body: Body) -> str:
        return _hindrance(frozenset(map(attrgetter("kind", "location"), body.conditions.distinct)))

    def narrate(self, facts: Sequence[Fact], before: Body, after: Body) -> Iterable[Line]:
        return narrate(facts, before, after)

    def cite(self, facts: Sequence[Fact]) -> Iterable[Line]:
        return cite(self.tables, facts)

    def result(self, facts: Sequence[Fact]) -> Json:
        result: Json = {}
        for fact in facts:
            match fact:
                case HitLanded():
                    result |= {"location": fact.location, "conditions": [], "reminders": []}
                case LocationLeftOut():
                    result |= {"location": None, "conditions": [], "reminders": []}
                case BlowPassedOn():
                    result["instead_of"] = fact.missing
                case InjuryDealt():
                    # Views add up `damage` as what the blow cost, which here is its injury.
                    result |= {"damage": fact.injury, "injury": fact.injury, "excess": fact.excess}
                case ConditionGained():
                    result.setdefault("conditions", []).append(fact.kind)
                case LimbAmputated():
                    result["conditions"] = [
                        "amputated" if k == "crippled" else k for k in result["conditions"]
                    ]
                case HealthRolled() if fact.rolls[0].name == "use":
                    result["works"] = fact.passed
                case HitPointsChanged(reason="damage" | "choking"):
                    result["damage"] = fact.amount
                case HitPointsChanged(reason="healing"):
                    result["healing"] = fact.amount
                case RemindersGiven():
                    result["reminders"] = list(fact.reminders)
        return result

    def handbook(self) -> Handbook:
        return handbook(self.tables)

    def places(self) -> list[Place]:
        return self.tables.humanoid.places()

    def other_places(self) -> list[Place]:
        return list(self.tables.other_places.values())

    def rolls(self) -> dict[str, list[str]]:
        return self.tables.rolls()

    def word_lists(self) -> dict[str, list[str]]:
        return {
            "damage_types": list(self.tables.multipliers),
            "conditions": list(CONDITIONS),
            "bodies": self.tables.bodies,
        }
