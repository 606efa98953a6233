"""The stats that a combatant plays by: its sheet's under the tables in force, with what was typed on top."""

from collections.abc import Iterator
from statistics import mode

from msgspec import convert
from msgspec.structs import replace

from woundledger.rules.gurps import armour
from woundledger.rules.gurps.actions import Armour
from woundledger.rules.gurps.anatomy import Anatomy
from woundledger.rules.gurps.body import Body, Stats
from woundledger.rules.gurps.body_plan import body_of, missing_from
from woundledger.rules.gurps.creature_tables import HUMANOID
from woundledger.rules.gurps.sheet import Row, Sheet, meanings
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.gurps.traits import pain_thresholds, read_traits
from woundledger.rules.values import Json, spoken_stat


def sheet_of(body: Body) -> Sheet:
    return convert(body.given.get("sheet", {}), Sheet)


def stats_in_force(tables: Tables, body: Body) -> Stats:
    sheet = sheet_of(body)
    pain = pain_thresholds(sheet)
    read: Json = {
        "pain_threshold": pain[0] if len(pain) == 1 else "normal",
        "male": meanings("sexes", sheet.gender) != ["other"],
    }
    if tables.has_creatures:
        read |= _kind_of_creature(tables, sheet, body.given.get("body"))
    stats = replace(body.stats, **{name: value for name, value in read.items() if name not in body.given})
    if _covers_all(body):
        return stats
    anatomy = tables.anatomy(stats.body)
    return replace(stats, dr=armour.as_stat(anatomy, _worn(tables, anatomy, sheet, body)))


def armour_throughout(anatomy: Anatomy, stats: Stats) -> Iterator[tuple[str, str]]:
    """The DR of most of each place, where that is one number. `default` stands for the whole body."""
    for place in (*anatomy.aims, "default"):
        covered = (s for s in anatomy.locations.values() if armour.armour_at(anatomy, {place: 1}, s))
        found = [spoken_stat(armour.armour_at(anatomy, stats.dr, spot) or 0) for spot in covered]
        if found and (dr := mode(found)).isdigit() and (place != "default" or len(set(found)) == 1):
            yield f"dr.{place}", dr


def _kind_of_creature(tables: Tables, sheet: Sheet, typed_body: str | None) -> Json:
    own_body, traits = body_of(tables, sheet), read_traits(tables, sheet)
    anatomy = tables.anatomy(typed_body or own_body)
    # The rows of a sheet say nothing of what another body lacks.
    lacks, tolerance = missing_from(anatomy, sheet) if anatomy.name == own_body else ([], [])
    lacks += traits.lacks + traits.lacks_if_humanoid * anatomy.name.endswith(HUMANOID)
    tolerated = tables.creatures.with_included(traits.tolerance)
    implied = anatomy.named_by(part for each in tolerated.values() for part in each.lacks)
    rows = {location: armour.row_for(anatomy, sheet, spot) for location, spot in anatomy.locations.items()}
    flexible = {location: _is_flexible(sheet, row, traits.flexible_dr) for location, row in rows.items()}
    yielding = tuple(location for location in rows if flexible[location])
    armoured = [location for location, row in rows.items() if row and _over_bone(sheet, row)]
    return {
        "body": anatomy.name,
        "lacks": tuple(dict.fromkeys(place for place in lacks if anatomy.named_by([place]) - implied)),
        "tolerance": tuple(dict.fromkeys([*traits.tolerance, *(t for t in tolerance if t not in tolerated)])),
        "damage_reduction": traits.damage_reduction,
        "vulnerability": traits.vulnerability,
        "weaknesses": traits.weaknesses,
        "hardened": traits.hardened,
        "flexible": bool(yielding) if list(yielding) in ([], armoured) else yielding,
        "st": sheet.st,
    }


def _is_flexible(sheet: Sheet, row: Row | None, flexible_dr: int) -> bool:
    """A star says so, or else all its DR may be that of a flexible trait."""
    return bool(row and (dr := _over_bone(sheet, row)) and ("*" in str(row.dr) or dr <= flexible_dr))


def _over_bone(sheet: Sheet, row: Row) -> int:
    return max(armour.dr_of(row) - armour.bone_in(sheet, row), 0)


def _covers_all(body: Body) -> bool:
    typed = body.given.get("dr", {})
    return isinstance(typed, int) or "default" in typed


def _worn(tables: Tables, anatomy: Anatomy, sheet: Sheet, body: Body) -> dict[str, Armour]:
    """What is typed covers its whole place, even the parts for which the sheet has a row of its own."""
    worn, banes = {}, read_traits(tables, sheet).banes if tables.has_creatures else {}
    for location, spot in anatomy.locations.items():
        typed = armour.armour_at(anatomy, body.given.get("dr", {}), spot)
        row = armour.row_for(anatomy, sheet, spot)
        own = armour.with_banes(armour.armour_of(tables, sheet, row), banes) if row else 0
        worn[location] = own if typed is None else typed
    return worn
