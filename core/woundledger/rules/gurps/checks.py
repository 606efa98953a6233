"""Refuses stats and actions that name something which the tables in force do not have."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from woundledger.errors import RefusalError, invalid, unknown
from woundledger.rules.actions import Action
from woundledger.rules.gurps.actions import Armour, Check, Hit, Treat
from woundledger.rules.gurps.amendments import sources
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.creature import Creature
from woundledger.rules.gurps.creature_tables import HUMANOID
from woundledger.rules.gurps.sheet import meanings
from woundledger.rules.gurps.table_schema import CONDITIONS
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.values import Json, as_name, spoken


def check_creature(tables: Tables, stats: Json) -> None:
    if stats.get("body") not in (None, HUMANOID) or stats.get("tolerance") or stats.get("lacks"):
        _require_creatures(tables, "other bodies, missing parts or injury tolerance")
    _require("body", [stats.get("body")], tables.bodies)
    _require("tolerance", stats.get("tolerance") or (), tables.creatures.tolerances)
    _require("damage type", stats.get("vulnerability") or (), tables.multipliers)
    _require_places(tables, stats.get("lacks") or ())
    _require_places(tables, places if isinstance(places := stats.get("flexible"), list) else ())
    flesh = tables.humanoid.flesh
    if {flesh.area, flesh.name} & {*(stats.get("lacks") or ())}:
        raise invalid(f"Nothing can lack its {spoken(flesh.name)}: blows that find no other part land there.")
    for place, armour in worn.items() if isinstance(worn := stats.get("dr"), dict) else ():
        if place in tables.multipliers.keys() - tables.humanoid.aims:
            raise invalid('DR goes by location, then by type: {"default": {"default": 4, "cr": 2}}.')
        _require_places(tables, [place], "default")
        _check_armour(tables, armour)


def check_action(tables: Tables, body: Body, action: Action) -> None:
    if isinstance(action, Hit):
        _require("damage type", [action.damage_type], tables.multipliers)
        # A humanoid's places will do for anything, since a blow passes on from a part that is not there.
        if action.aim and action.aim not in tables.humanoid.aims:
            creature = Creature(tables, body)
            if not (
                creature.place_meant(action.aim) or {*meanings("aims", action.aim)} & {*tables.humanoid.aims}
            ):
                raise unknown("location", action.aim, creature.anatomy.aims)
        _check_armour(tables, action.dr)
        if action.source:
            _check_source(as_name(action.source), sources(tables, body))
        if action.tight_beam:
            _require_creatures(tables, "tight beams")
    if isinstance(action, Treat):
        _require("condition", [action.condition], CONDITIONS)
    if isinstance(action, Treat | Check) and action.location:
        # A condition outlives the tables that gave it.
        held = [condition.location for condition in body.conditions]
        others = (name for each in tables.bodies for name in tables.anatomy(each).locations)
        _require("location", [action.location], dict.fromkeys([*held, *others]))


def _check_source(source: str, own: Collection[str]) -> None:
    """Any will do, since one blow may strike several creatures. But one that is nearly right is a slip."""
    if source not in own and get_close_matches(source, list(own), cutoff=0.8):
        raise unknown("weakness", source, own)


def _check_armour(tables: Tables, armour: Armour | None) -> None:
    _require("damage type", armour if isinstance(armour, dict) else (), [*tables.multipliers, "default"])


def _require_places(tables: Tables, names: Iterable[str | None], *also: str) -> None:
    for name in names:
        # Other bodies are put together only when a humanoid's places will not do.
        if name not in (None, *also) and name not in tables.humanoid.aims:
            _require("location", [name], [*tables.humanoid.aims, *also, *tables.other_places])


def _require(kind: str, names: Iterable[str | None], known: Collection[str]) -> None:
    for name in names:
        if name is not None and name not in known:
            raise unknown(kind, name, known)


def _require_creatures(tables: Tables, what: str) -> None:
    if not tables.has_creatures:
        raise RefusalError(
            "old_tables", f"This campaign's tables know no {what}. To add them: woundledger rules update"
        )
