"""The tables' other bodies and tolerances, in words."""

from collections.abc import Iterable, Iterator

from woundledger.rules.display import Chart
from woundledger.rules.gurps.creature_tables import BODY_DIE, Tolerance
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.tables import span_text
from woundledger.rules.values import spoken


def creature_charts(tables: Tables) -> list[Chart]:
    creatures = tables.creatures
    bodies = [
        (spoken(body), ", ".join(f"{span_text(span)} {spoken(area)}" for area, span in spans.items()))
        for body, spans in creatures.bodies.items()
    ]
    areas = [
        (spoken(name), str(area.aim), _listed(area.notes)) for name, area in creatures.other_areas.items()
    ]
    tolerances = [(spoken(name), _tolerance(each)) for name, each in creatures.tolerances.items()]
    charts = [
        Chart("Other bodies", ("Body", str(BODY_DIE)), bodies),
        Chart("Areas of one part", ("Area", "Aim", "Notes"), areas),
        Chart("Injury tolerance", ("Tolerance", "Rule"), tolerances),
    ]
    return [chart for chart in charts if chart.rows]


def creature_rulings(tables: Tables) -> Iterator[str]:
    if not tables.has_creatures:
        return
    rulings = tables.creatures.rulings
    yield f"A blow to a part that is gone moves up its limb, and at last to the {spoken(rulings.flesh)}."
    yield "An amputation ends the conditions of what it carries off. A treatment must name it."
    if rulings.least_dr:
        yield f"Against an armour divisor below 1, DR 0 counts as {rulings.least_dr}."
    for damage_type, notes in rulings.unmultiplied.items():
        yield f"Damage of type {damage_type} takes no multiplier from note {_listed(notes)}."
    for note, times in rulings.tight_beam.items():
        yield f"A tight beam's multiplier is x{times:g} under note {note}."


def _tolerance(tolerance: Tolerance) -> str:
    spared = f", except under note {_listed(tolerance.except_under)}" * bool(tolerance.except_under)
    shares = (f"{kind} x{f'1/{n}' if n > 1 else 1}" for kind, n in tolerance.divides.items())
    sentences = {
        "Includes {}.": _listed(tolerance.includes),
        "Lacks {}.": _listed(tolerance.lacks),
        "Ignores note {}.": _listed(tolerance.ignores),
        "Ignores note {} in the head.": _listed(tolerance.ignores_in_head),
        "Ignores note {} outside the head.": _listed(tolerance.ignores_elsewhere),
        "No note gives it a {}.": _listed(
            ["multiplier"] * tolerance.plain + ["condition"] * tolerance.unimpaired
        ),
        f"At most {{}}{spared}.": _listed(shares),
        "Most injury: {}.": _listed(f"{kind} {most}" for kind, most in tolerance.most_injury.items()),
    }
    return " ".join(sentence.format(words) for sentence, words in sentences.items() if words) or "No effect."


def _listed(names: Iterable[object]) -> str:
    return ", ".join(spoken(str(name)) for name in names)
