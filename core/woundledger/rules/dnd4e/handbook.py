"""The 4e tables in force, in words."""

from collections.abc import Iterator

from woundledger.rules.display import Chart, Handbook
from woundledger.rules.dnd4e.tables import SAVE_DIE, Tables
from woundledger.rules.tables import span_text
from woundledger.rules.values import counted, spoken


def handbook(tables: Tables) -> Handbook:
    locations: list[tuple[str, ...]] = [
        (span_text(location.roll), spoken(name), _menu(tables.menu(name)))
        for name, location in tables.locations.items()
    ]
    charts = [Chart("Locations", (str(tables.location_die), "Location", "Penalties"), locations)]
    if groups := tables.groups:
        rows = [(spoken(name), ", ".join(map(spoken, stats))) for name, stats in groups.items()]
        charts.append(Chart("Penalties that lower several stats", ("Penalty", "Stats"), rows))
    return Handbook(charts, list(_rulings(tables)))


def hits_that_wound(tables: Tables) -> str:
    return {
        "any": "Any hit can wound, even one that does no damage.",
        "damage": "Only a hit that does damage can wound, even if temporary hit points take it all.",
        "bloodied": "Only a hit that leaves its target at half its hit points or fewer can wound.",
        "critical": "Only a critical hit can wound.",
    }[tables.options.wounds_on]


def what_a_surge_eases(tables: Tables) -> str:
    if (points := tables.options.surge_eases) > 1:
        return f"Each healing surge eases {points} points: of the picked penalty, then of the oldest wounds."
    return "Each healing surge eases one penalty by one point." if points else "Healing surges ease nothing."


def _menu(menu: dict[str, int]) -> str:
    return ", ".join(f"{spoken(penalty)} -{points}" for penalty, points in menu.items()) or "none"


def _rulings(tables: Tables) -> Iterator[str]:
    written, options = tables.document, tables.options
    yield hits_that_wound(tables)
    yield f"A hit wounds unless a {SAVE_DIE} and the save bonus reach {written.save_target}."
    yield f"A critical hit allows no save, and multiplies its penalty by {written.critical_multiplier}."
    yield "Aim is the GM's own call: there are no aimed attacks, and so no aim penalties."
    yield "A minion gets a location, and neither a save nor a wound."
    yield f"No stat loses more than its bonus divided by {written.cap_divisor}, rounded down."
    yield (
        'The cap of a defence follows its whole score (option defence_cap = "score", not "bonus").'
        if options.defence_cap == "score"
        else 'The bonus of a defence is its score less 10 (option defence_cap = "bonus", not "score").'
    )
    yield "A stat that was never given has no cap. Points beyond a cap are dropped."
    yield (
        "Foes pick by themselves, in the order of foe_preference (option foes_pick = true)."
        if options.foes_pick
        else "The GM picks for foes (option foes_pick = false)."
    )
    yield what_a_surge_eases(tables)
    if options.surge_eases:
        yield "A penalty is eased from its oldest wound, and a surge at full hit points eases it too."
        yield "A surge that one combatant spends on another eases wounds for each."
    if isinstance(points := options.rest_eases, str):
        yield "An extended rest ends every wound."
    elif points:
        yield f"An extended rest eases {counted(points, 'point')}, oldest first."
    else:
        yield "An extended rest eases nothing."
    yield "Healing without a surge and losing a surge ease nothing."
    yield "Initiative moves back up when its penalty eases, and nobody acts twice or loses a turn by it."
