"""The 4e house rule's implementation of `RuleSet`."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any

from woundledger.errors import unknown
from woundledger.rules.actions import Action, Revive, Slay, Turn
from woundledger.rules.dice import Dice
from woundledger.rules.display import CombatantState, Handbook, Line, Look, Place, Vitality
from woundledger.rules.dnd4e.actions import Adjust, Hit, Rest, Surge, Treat
from woundledger.rules.dnd4e.body import Body, Wound, enroll, evolve, tally, with_hit_points
from woundledger.rules.dnd4e.caps import modifiers
from woundledger.rules.dnd4e.citations import cite
from woundledger.rules.dnd4e.decide import decide, land
from woundledger.rules.dnd4e.facts import (
    FACTS,
    HitLanded,
    HitPointsChanged,
    PenaltyEased,
    PickPassedOver,
    SaveRolled,
    SurgeSpent,
    WoundInflicted,
)
from woundledger.rules.dnd4e.gauges import Penalties
from woundledger.rules.dnd4e.handbook import handbook
from woundledger.rules.dnd4e.hit_points import vitality
from woundledger.rules.dnd4e.narrate import look, narrate
from woundledger.rules.dnd4e.sheet_changes import explain
from woundledger.rules.dnd4e.tables import ATTACK_STATS, DEFENCES, SAVE_DIE, SKILLS, STATS, Options, Tables
from woundledger.rules.facts import ChoiceOpened, Fact, LocationLeftOut
from woundledger.rules.fields import Field
from woundledger.rules.interface import Context, RuleSet
from woundledger.rules.stats import checked_stats, under_new_maximum
from woundledger.rules.values import Amount, Count, Json, Positive, Side, counted, spoken, spoken_stat

STAT_SHAPES: dict[str, Any] = {
    "hp": Annotated[Amount, Field("Hit points")],
    "max_hp": Annotated[Positive, Field("Maximum HP")],
    "temp_hp": Annotated[Count, Field("Temporary HP")],
    "surge_value": Annotated[Count, Field("Surge value")],
    "ac": Annotated[Amount, Field("AC")],
    **{stat: Annotated[Amount, Field(stat.title())] for stat in (*DEFENCES[1:], "speed", "initiative")},
    "save": Annotated[Amount, Field("Save", "--save N", "The target's save bonus.")],
    "minion": Annotated[bool, Field("Minion")],
    "locations": Annotated[bool, Field("Hit locations", blank="Yes")],
    **{stat: Annotated[Amount, Field(spoken(stat).capitalize())] for stat in ATTACK_STATS},
    **{skill: Annotated[Amount, Field(skill.title(), section="Skills")] for skill in SKILLS},
}


class Dnd4eState(CombatantState, frozen=True, kw_only=True):
    stats: dict[str, int | bool]
    temp_hp: int
    surges_spent: int
    penalties: dict[str, int]
    modifiers: dict[str, int]
    effective: dict[str, int]
    wounds: tuple[Wound, ...]


class Dnd4e(RuleSet[Body]):
    name, title = "dnd4e", "D&D 4e"
    actions = (Hit, Surge, Adjust, Treat, Rest, Turn, Slay, Revive)
    facts = FACTS
    body_type = Body
    state_type = Dnd4eState
    options_type = Options
    stats = STAT_SHAPES
    counted = {"surges": "surge"}
    additions = {"aftermath": "The dead are not healed by surges or rests, and nobody picks their penalties."}

    enroll = staticmethod(enroll)
    evolve = staticmethod(evolve)
    explain = staticmethod(explain)
    tally = staticmethod(tally)
    with_hit_points = staticmethod(with_hit_points)

    def __init__(self, tables: Json | None = None, options: Json | None = None) -> None:
        self.tables = Tables(self.shipped_tables() if tables is None else tables, options or {})
        self.document, self.options = self.tables.document, self.tables.options
        self.dice = {"location": self.tables.location_die, "save": SAVE_DIE}
        self.gauges = Penalties(self.tables)
        self.waits_for_damage = self.tables.options.wounds_on in ("damage", "bloodied")

    def check_stats(self, body: Body | None, stats: Json) -> Json:
        stats = checked_stats(stats, STAT_SHAPES, tracked=bool(body and body.hp is not None), first=not body)
        if body and body.hp is not None:
            return under_new_maximum(stats, body.hp, body.max_hp)
        if (max_hp := stats.get("max_hp")) is not None:
            return {"hp": max_hp} | stats
        return {"max_hp": max(stats["hp"], 1)} | stats if "hp" in stats else stats

    def check(self, body: Body, action: Action) -> None:
        if isinstance(action, Hit) and action.aim and action.aim not in self.tables.locations:
            raise unknown("location", action.aim, self.tables.locations)
        if isinstance(action, Hit | Surge | Treat) and action.penalty:
            # A wound outlives the tables that gave it.
            known = self.tables.lowers.keys() | body.penalties()
            if action.penalty not in known:
                raise unknown("penalty", action.penalty, sorted(known))

    def decide(self, body: Body, action: Action, context: Context) -> Iterable[Fact]:
        return decide(self.tables, body, action, context)

    def locate(self, aim: str | None, dice: Dice, body: Body | None = None) -> str | None:
        return None if body and not body.stats.get("locations", True) else land(self.tables, aim, dice)[0]

    def vitality(self, body: Body, side: Side) -> Vitality:
        return vitality(self.tables, body, is_foe=side == "foe")

    def is_past_caring(self, body: Body, side: Side) -> bool:
        return bool(self.tables.document.aftermath) and self.vitality(body, side) == "dead"

    def pick_made(self, facts: Sequence[Fact]) -> str | None:
        penalty: str | None = self.result(facts).get("penalty")
        return penalty

    def is_wound(self, fact: Fact) -> bool:
        return isinstance(fact, WoundInflicted | ChoiceOpened)

    def look(self, body: Body) -> Look:
        return look(self.tables, body)

    def publish(self, body: Body) -> Json:
        felt = modifiers(self.tables, body)
        lowered = (stat for stat in body.stats if stat in self.tables.lowered or stat in felt)
        return {
            "stats": dict(body.stats),
            "temp_hp": body.temp_hp,
            "surges_spent": body.surges_spent,
            "penalties": body.penalties(),
            "modifiers": felt,
            "effective": {stat: body.stats[stat] + felt.get(stat, 0) for stat in lowered},
            "wounds": body.wounds,
        }

    def readings(self, body: Body) -> dict[str, int | str]:
        readings: dict[str, int | str] = {} if body.hp is None else {"hit points": body.hp}
        readings |= {"temporary hit points": body.temp_hp, "surges spent": body.surges_spent}
        readings["surges lost"] = body.surges_lost
        readings |= {
            spoken(s): spoken_stat(body.stats[s])
            for s in ("save", "surge_value", "minion", "locations")
            if s in body.stats
        }
        felt = modifiers(self.tables, body)
        for stat, said in _SPOKEN_STATS.items():
            if stat in body.stats:
                readings[said] = body.stats[stat] + felt.get(stat, 0)
            elif stat in felt:
                readings[f"{said} penalty"] = felt[stat]
        return readings

    def other_changes(self, reworked: Collection[str], before: Body, after: Body) -> Iterable[str]:
        # A rest can give a sheet more surges than the ledger saw spent.
        if "rest" in reworked and (moved := (tally(after) - tally(before)).surges):
            yield f"has {counted(abs(moved), 'surge')} {'more' if moved > 0 else 'fewer'}"

    def hindrance(self, body: Body) -> str:
        felt = modifiers(self.tables, body)
        return ", ".join(f"{spoken(stat)} {felt[stat]}" for stat in ATTACK_STATS if stat in felt)

    def narrate(self, facts: Sequence[Fact], before: Body, after: Body) -> Iterable[Line]:
        return narrate(self.tables, facts, before, after)

    def cite(self, facts: Sequence[Fact]) -> Iterable[Line]:
        return cite(self.tables, facts)

    def result(self, facts: Sequence[Fact]) -> Json:
        result: Json = {}
        for fact in facts:
            match fact:
                case HitLanded():
                    result |= {"location": fact.location, "critical": fact.critical}
                case LocationLeftOut():
                    result["location"] = None
                case SaveRolled():
                    result["saved"] = fact.saved
                case PickPassedOver():
                    result["not_on_offer"] = fact.penalty
                case WoundInflicted():
                    result |= {"penalty": fact.penalty, "points": fact.points}
                case PenaltyEased() if isinstance(facts[0], SurgeSpent):
                    result.setdefault("penalty", fact.penalty)
                case HitPointsChanged(reason="damage" | "healing"):
                    result[fact.reason] = fact.amount
        return result

    def handbook(self) -> Handbook:
        return handbook(self.tables)

    def places(self) -> list[Place]:
        return [
            Place(name, location.figure, penalties=tuple(self.tables.menus[location.menu]))
            for name, location in self.tables.locations.items()
        ]

    def word_lists(self) -> dict[str, list[str]]:
        return {"penalties": list(self.tables.lowers)}


_SPOKEN_STATS = {stat: spoken(stat) for stat in STATS}
