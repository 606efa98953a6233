"""An enrolment in a GM's words: what kind of creature it is, and what of its sheet was a guess."""

from collections.abc import Iterable, Iterator

from woundledger.rules.display import Reading
from woundledger.rules.gurps import armour
from woundledger.rules.gurps.anatomy import Anatomy
from woundledger.rules.gurps.body import Body, Stats
from woundledger.rules.gurps.creature_tables import HUMANOID
from woundledger.rules.gurps.reading import sheet_of
from woundledger.rules.gurps.sheet import VOCABULARY, Row, Sheet, meanings
from woundledger.rules.gurps.table_schema import threshold
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.gurps.traits import pain_thresholds, read_traits
from woundledger.rules.values import spoken

LARGE = 1.5
"""Hit points for each point of HT, beyond which thresholds by HT suit a creature badly."""
_LACKING = {"genitals": "groin"} | {part: f"{part}s" for part in ("eye", "ear", "arm", "leg", "wing", "fin")}


def reading(tables: Tables, body: Body) -> Reading:
    large = list(_too_large(tables, body))
    if "sheet" not in body.given:
        return Reading([], large)
    stats, sheet = body.stats, sheet_of(body)
    groups: dict[str, list[str]] = {}
    for row in sheet.rows:
        groups.setdefault(_dr(row), []).append(row.name)
    lines = [
        f"HT {stats.ht}, {body.hp} of {body.max_hp} hit points",
        *filter(None, [kind_of_creature(tables, body)]),
        f"Pain threshold: {stats.pain_threshold}",
        f"Sex: {sheet.gender.strip() or 'not given, so taken as male'}",
        *([f"DR {dr}: {', '.join(names)}" for dr, names in groups.items() if dr != "0"] or ["No DR"]),
    ]
    return Reading(lines, [*_left_out(tables, body, sheet), *_guesses(sheet), *large])


def kind_of_creature(tables: Tables, body: Body) -> str:
    """Such as "Quadruped with a tail. Unliving, no brain." Empty for a plain humanoid."""
    stats, anatomy = body.stats, tables.anatomy(body.stats.body)
    has_tail = "tail" in anatomy.layouts and "tail" not in stats.lacks and "tail" not in anatomy.name
    build = spoken(anatomy.name) + " with a tail" * has_tail
    # Nobody expects a groin on a snake.
    if lacks := [each for each in stats.lacks if each != "genitals" or anatomy.name == HUMANOID]:
        lacking = _listed((_LACKING.get(each, each) for each in lacks), "or")
        build += f"{', and' if has_tail else ' with'} no {lacking}"
    sentences = [
        build if build != HUMANOID else "",
        ", ".join(map(spoken, stats.tolerance)),
        *_defences(stats),
    ]
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences if each)


def _defences(stats: Stats) -> Iterator[str]:
    if stats.damage_reduction > 1:
        yield f"damage reduction {stats.damage_reduction:g}"
    by_type = {VOCABULARY["damage_types"].get(kind, [kind])[0]: n for kind, n in stats.vulnerability.items()}
    if weak := by_type | stats.weaknesses:
        yield f"vulnerable to {_listed(f'{cause} (x{times:g})' for cause, times in weak.items())}"
    if stats.hardened:
        yield f"DR hardened {stats.hardened}"
    if stats.flexible:
        yield "flexible armour" if stats.flexible is True else "some flexible armour"
    if not stats.locations:
        yield "no hit locations"


def _too_large(tables: Tables, body: Body) -> Iterator[str]:
    ht, hp = body.stats.ht, body.max_hp
    if (
        tables.options.thresholds == "ht"
        and hp > LARGE * ht
        and body.stats.locations
        and body.stats.body != "amorphous"
    ):
        stuns = threshold("T/2", ht, over=True).least
        has_limbs = any(each.area.limb for each in tables.anatomy(body.stats.body).layouts.values())
        yield (
            f"With {hp} hit points, thresholds by HT {ht} make it frail: {stuns} injury "
            f"{'cripples a limb' if has_limbs else 'to the brain knocks it out'}. "
            "The option thresholds=max_hp measures wounds by hit points instead."
        )


def _left_out(tables: Tables, body: Body, sheet: Sheet) -> Iterator[str]:
    if not sheet.rows:
        yield "It has no hit locations, so no armour was read."
    anatomy = tables.anatomy(body.stats.body)
    unused = [f"the row {row.name}" for row in _rows_unused(anatomy, sheet)]
    if tables.has_creatures:
        unused += read_traits(tables, sheet).not_understood
    else:
        kinds = {word for row in sheet.rows for word in row.against if not armour.damage_types(tables, word)}
        unused += (f"DR against {word}" for word in sorted(kinds))
        odd = tuple(VOCABULARY["tolerances"]["any"])
        is_tolerant = any(trait.name.lower().startswith(odd) for trait in sheet.traits)
        if is_tolerant or sheet.body_plan.lower() not in (HUMANOID, ""):
            yield (
                "This campaign's tables know only living humans, so it is taken for one. "
                "Update the tables from the light in Foundry, or with: woundledger rules update"
            )
    if unused:
        yield f"Not understood, and left out: {', '.join(dict.fromkeys(unused))}."


def _rows_unused(anatomy: Anatomy, sheet: Sheet) -> list[Row]:
    """Those whose DR is in force on none of the parts that they cover."""
    in_force = {
        (kind, _dr(used))
        for spot in anatomy.locations.values()
        if (used := armour.row_for(anatomy, sheet, spot))
        for kind in (used.name, *armour.rows_wanted(anatomy, spot))
    }
    return [r for r in sheet.rows if not in_force & {(r.name, _dr(r)), (sheet.kind_of(r)[0], _dr(r))}]


def _guesses(sheet: Sheet) -> Iterator[str]:
    for row in sheet.rows:
        if doubt := armour.doubt_about(row):
            yield f"{row.name} has DR {str(row.dr)[:40]}, which {doubt}: taken as {armour.dr_of(row)}."
    if len(pain_thresholds(sheet)) > 1:
        yield "It has both a high and a low pain threshold: taken as normal."
    if not meanings("sexes", gender := sheet.gender.strip()):
        yield f"The sex {gender!r} is taken as male for note 15. If that is wrong, add male=no."


def _dr(row: Row) -> str:
    against = ", ".join(f"{dr + row.bonus} against {kind}" for kind, dr in row.against.items())
    return f"{armour.dr_of(row)} ({against})" if against else str(armour.dr_of(row))


def _listed(names: Iterable[str], last: str = "and") -> str:
    *most, final = map(spoken, names)
    return f"{', '.join(most)} {last} {final}" if most else final
