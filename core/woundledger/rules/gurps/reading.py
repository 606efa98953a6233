"""The stats that a combatant plays by: its sheet's under the tables in force, with what was typed on top."""

from collections.abc import Iterator
from statistics import mode

from msgspec import convert
from msgspec.structs import replace

from woundledger.rules.display import Reading
from woundledger.rules.gurps import armour
from woundledger.rules.gurps.actions import Armour
from woundledger.rules.gurps.body import Body, Stats
from woundledger.rules.gurps.sheet import VOCABULARY, Row, Sheet, meanings
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.values import spoken, spoken_stat


def stats_in_force(tables: Tables, body: Body) -> Stats:
    sheet = _sheet(body)
    pain = _pain_thresholds(sheet)
    read = {
        "pain_threshold": pain[0] if len(pain) == 1 else "normal",
        "male": meanings("sexes", sheet.gender) != ["other"],
    }
    untyped = {name: value for name, value in read.items() if name not in body.given}
    stats = replace(body.stats, **untyped)
    return (
        stats if _covers_all(body) else replace(stats, dr=armour.as_stat(tables, _worn(tables, sheet, body)))
    )


def reading(tables: Tables, body: Body) -> Reading:
    stats, sheet = body.stats, _sheet(body)
    groups: dict[str, list[str]] = {}
    for row in sheet.rows:
        groups.setdefault(_said(row), []).append(row.name)
    lines = [
        f"HT {stats.ht}, {body.hp} of {body.max_hp} hit points",
        f"Pain threshold: {stats.pain_threshold}",
        f"Sex: {sheet.gender.strip() or 'not given, so taken as male'}",
        *([f"DR {dr}: {', '.join(names)}" for dr, names in groups.items() if dr != "0"] or ["No DR"]),
    ]
    return Reading(lines, list(_warnings(tables, sheet)))


def _sheet(body: Body) -> Sheet:
    return convert(body.given.get("sheet", {}), Sheet)


def _covers_all(body: Body) -> bool:
    typed = body.given.get("dr", {})
    return isinstance(typed, int) or "default" in typed


def _worn(tables: Tables, sheet: Sheet, body: Body) -> dict[str, Armour]:
    """What is typed covers its whole place, even the parts for which the sheet has a row of its own."""
    worn = {}
    for location, spot in tables.locations.items():
        typed = armour.armour_at(tables, body.given.get("dr", {}), spot)
        row = armour.row_for(tables, sheet, spot)
        worn[location] = typed if typed is not None else armour.armour_of(tables, sheet, row) if row else 0
    return worn


def armour_throughout(tables: Tables, stats: Stats) -> Iterator[tuple[str, str]]:
    """The DR of most of each place, where that is one number. `default` stands for the whole body."""
    for place in (*tables.aims, "default"):
        covered = (s for s in tables.locations.values() if armour.armour_at(tables, {place: 1}, s))
        found = [spoken_stat(armour.armour_at(tables, stats.dr, spot) or 0) for spot in covered]
        if found and (dr := mode(found)).isdigit() and (place != "default" or len(set(found)) == 1):
            yield f"dr.{place}", dr


def _pain_thresholds(sheet: Sheet) -> list[str]:
    traits = [" ".join(trait.name.lower().split()) for trait in sheet.traits]
    levels = VOCABULARY["pain_thresholds"].items()
    return [level for level, names in levels if any(each.startswith(tuple(names)) for each in traits)]


def _said(row: Row) -> str:
    against = ", ".join(f"{dr + row.bonus} against {kind}" for kind, dr in row.against.items())
    return f"{armour.dr_of(row)} ({against})" if against else str(armour.dr_of(row))


def _warnings(tables: Tables, sheet: Sheet) -> Iterator[str]:
    yield from (
        _unusual_body(tables, sheet) if sheet.rows else ["It has no hit locations, so no armour was read."]
    )
    for row in sheet.rows:
        if doubt := armour.doubt_about(row):
            yield f"{row.name} has DR {str(row.dr)[:40]}, which {doubt}: taken as {armour.dr_of(row)}."
    if words := sorted({w for row in sheet.rows for w in row.against if not armour.damage_types(tables, w)}):
        yield f"DR against {', '.join(map(repr, words))} was left out: the tables have no such damage type."
    if len(_pain_thresholds(sheet)) > 1:
        yield "It has both a high and a low pain threshold: taken as normal."
    if not meanings("sexes", gender := sheet.gender.strip()):
        yield f"The sex {gender!r} is taken as male for note 15. If that is wrong, add male=no."


def _unusual_body(tables: Tables, sheet: Sheet) -> Iterator[str]:
    sources = {spot: armour.row_for(tables, sheet, spot) for spot in tables.locations.values()}
    borrowed = {
        f"{spoken(wanted)} from {row.name if row else 'nowhere (DR 0)'}": None
        for spot, row in sources.items()
        if (wanted := armour.rows_wanted(tables, spot)[0]) != "abdomen"
        and not (row and sheet.kind_of(row)[0] == wanted)
    }
    unused = [row.name for row in sheet.rows if row not in sources.values()]
    if borrowed or unused or sheet.body_plan.lower() not in ("humanoid", ""):
        body = f"Its body plan is {sheet.body_plan or 'unnamed'}, and the tables know only a plain humanoid."
        taken = f"DR was taken for {', '.join(borrowed)}, and elsewhere" if borrowed else "DR was taken"
        left_out = f" Left out: {', '.join(unused)}." if unused else ""
        yield f"{body} {taken} from the location of the same name.{left_out}"
