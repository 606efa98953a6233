"""The GURPS tables in force, in words."""

from collections.abc import Iterator, Sequence

from woundledger.rules.display import Chart, Handbook, Line, openly
from woundledger.rules.facts import Fact
from woundledger.rules.gurps.actions import duration
from woundledger.rules.gurps.creature_handbook import creature_charts, creature_rulings
from woundledger.rules.gurps.facts import (
    ConditionGained,
    HealthRolled,
    InjuryDealt,
    ThresholdsMissed,
)
from woundledger.rules.gurps.table_schema import Area, Effect, Modifier, Note, Part, wording
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.tables import span_text
from woundledger.rules.values import Json, spoken


def handbook(tables: Tables) -> Handbook:
    dice, limbs = tables.dice, tables.limbs
    areas = [_row(name, area, area.limb) for name, area in tables.areas.items()]
    charts = [Chart("Areas (* has a side)", (str(dice["area"]), "Area", "Aim", "Notes"), areas)]
    for area, layout in tables.humanoid.layouts.items():
        parts = {name: layout.parts[name] for name in layout.part_at.values()}
        rows = [_row(name, part, part.sided or tables.areas[area].limb) for name, part in parts.items()]
        charts.append(
            Chart(f"Parts of the {spoken(area)}", (str(dice["part"]), "Part", "Aim", "Notes"), rows)
        )
    on_limbs = {} if tables.options.limb_impaling_bonus else limbs.multipliers
    multipliers = [
        (name, f"x{times:g}", f"x{on_limbs.get(name, on_limbs.get('default', times)):g}")
        for name, times in tables.multipliers.items()
    ]
    charts.append(
        Chart("Multipliers, unless a note gives another", ("Type", "Most parts", "Limbs"), multipliers)
    )
    notes = [(str(number), note_text(tables, note)) for number, note in sorted(tables.notes.items())]
    charts.append(Chart("Notes", ("Note", "Rule"), notes))
    return Handbook(
        [*charts, *creature_charts(tables)],
        [*_rulings(tables), *_afterwards(tables), *creature_rulings(tables)],
    )


def cite(tables: Tables, facts: Sequence[Fact]) -> Iterator[Line]:
    """A missed threshold would bound a foe's injury, so it is cited to the GM alone."""
    in_plain_sight: dict[int, bool] = {}
    for fact in facts:
        match fact:
            case InjuryDealt():
                in_plain_sight |= {n: True for n in (fact.natural_dr_note, fact.multiplier_note) if n}
            case HealthRolled() if fact.rolls[0].name in _later_rolls(tables):
                yield openly(_later_rolls(tables)[fact.rolls[0].name])
            case ConditionGained(kind="prone") | ConditionGained(note=0):
                pass
            case HealthRolled() | ConditionGained():
                in_plain_sight[fact.note] = True
            case ThresholdsMissed():
                in_plain_sight = {each.note: False for each in fact.shortfalls} | in_plain_sight
    for number, is_open in sorted(in_plain_sight.items()):
        text = f"Note {number}: {note_text(tables, tables.notes[number])}"
        yield Line(text, text if is_open else None)


def note_text(tables: Tables, note: Note) -> str:
    sentences = [f"Natural DR {note.natural_dr}"] if note.natural_dr else []
    if note.multipliers:
        sentences.append(f"Injury {_multipliers(note.multipliers)}")
    sentences += (_effect(tables, effect) for effect in note.effects)
    if reach := note.reaches:
        blows = ", ".join([*reach.damage_types, *(["any missile"] if reach.missiles else [])])
        sentences.append(f"Note {reach.note} holds too, without its DR, for {blows or 'nothing'}")
    return " ".join(f"{sentence}." for sentence in sentences) or "No effect."


def _row(name: str, place: Area | Part, has_sides: bool) -> tuple[str, ...]:
    notes = ", ".join(map(str, place.notes))
    return span_text(place.roll), spoken(name) + ("*" if has_sides else ""), str(place.aim), notes


def _multipliers(multipliers: Json) -> str:
    by_size: dict[float, list[str]] = {}
    for name, times in multipliers.items():
        by_size.setdefault(times, []).append(name)
    rest = "the rest" if len(multipliers) > 1 else "every type"
    return "; ".join(
        f"x{n:g} for {', '.join(names).replace('default', rest)}" for n, names in by_size.items()
    )


def _effect(tables: Tables, effect: Effect) -> str:
    base = "max HP" if tables.options.thresholds == "max_hp" else "HT"
    if effect.limit is not None:
        when = f"Injury {wording(effect.limit, base, over=effect.over is not None)}"
    else:
        when = "Any injury" if tables.options.knockout_needs_injury else "Any hit"
    if effect.damage_types:
        anywhere = f", or of any type to the {' or '.join(effect.any_type_in)}" if effect.any_type_in else ""
        when += f" of type {' or '.join(effect.damage_types)}{anywhere}"
    if effect.males_only:
        when += " to a male"
    if effect.listed_only:
        when += " to a part that lists this note itself"
    outcome = spoken(effect.condition)
    if effect.condition == "immobilized":
        outcome += f" for {tables.dice['minutes']} minutes"
    if not effect.roll:
        return f"{when}: {outcome}"
    by_pain = {"high": effect.high_pain, "low": effect.low_pain}
    others = "; ".join(f"{level} pain threshold {_target(each)}" for level, each in by_pain.items() if each)
    return f"{when}: {outcome}, unless a roll succeeds against {_target(effect.modifier)}" + (
        f" ({others})" if others else ""
    )


def _target(modifier: Modifier | None) -> str:
    modifier = modifier or Modifier()
    target = f"HT{modifier.flat:+}" if modifier.flat else "HT"
    if modifier.per_injury:
        target += f" {modifier.per_injury:+} per point of injury"
    return target if modifier.at_most is None else f"{target}, and at most HT{modifier.at_most:+}"


def _later_rolls(tables: Tables) -> dict[str, str]:
    after, severing = tables.afterwards, " or ".join([*tables.limbs.severed_by, "severing"])
    return {
        "amputation": f"A {severing} blow that cripples part of a limb amputates it on a failed HT roll.",
        "choke": f"A crushed throat rolls HT once a turn, and a failure costs {after.choking_damage} HP.",
        "recover": "The stunned roll HT each turn unless unconscious. A success ends every stun.",
        "fall": f"Moving on crippled toes takes a roll against HT{after.fall_modifier:+} not to fall. "
        "Standing still is safe.",
        "use": "An action with an impaired joint takes an HT roll.",
    }


def _afterwards(tables: Tables) -> Iterator[str]:
    yield from _later_rolls(tables).values()
    yield f"Broken ribs give {tables.afterwards.physical_skills} to physical skills, however many there are."
    for name, part in tables.humanoid.parts.items():
        if part.max_move is not None:
            yield f"Crippled {spoken(name)} limit Move to {part.max_move}."
    aftermath, options = tables.aftermath, tables.options
    if tables.has_aftermath:
        yield f"The decapitated are dead, as is anyone at -{aftermath.dead_at} times maximum hit points."
        yield f"A wait of {duration(aftermath.stun_seconds)} ends stun, and the conscious stand up."
        yield f"The unconscious wake after {duration(aftermath.unconscious_seconds)}, if above 0 hit points."
    yield (
        "Healing lowers wounds, oldest first. A roll says how long crippling lasts (recovery = true)."
        if options.recovery
        else "Healing lowers wounds, oldest first, and ends no condition (option recovery = false)."
    )
    yield (
        'Shock, knockdown and death are played as in the 4th edition (option base_game = "4e").'
        if options.base_game == "4e"
        else 'Shock, knockdown and death are left to you (option base_game = "remind", not "4e").'
    )


def _rulings(tables: Tables) -> Iterator[str]:
    options = tables.options
    yield "A rolled arm or leg is the right one on an even area total. Any other side is a d6: even is right."
    yield "A part has its area's notes as well as its own. Its aim penalty replaces its area's."
    yield "Damage in a note means the injury of that one blow, after armour and multiplier."
    yield "The base game's blow-through limit is not applied."
    yield (
        'Thresholds are exact shares of maximum hit points (option thresholds = "max_hp", not "ht").'
        if options.thresholds == "max_hp"
        else 'Thresholds are exact shares of HT (option thresholds = "ht", not "max_hp").'
    )
    yield "Rolls are 3d6 against HT. 3 and 4 always succeed, and 17 and 18 always fail."
    yield (
        "A knockout roll needs some injury (option knockout_needs_injury = true)."
        if options.knockout_needs_injury
        else "A knockout roll is due even if armour stops the blow (option knockout_needs_injury = false)."
    )
    yield (
        "Limbs take the same multipliers as the torso (option limb_impaling_bonus = true)."
        if options.limb_impaling_bonus
        else "Limbs have their own multipliers, as in the base game (option limb_impaling_bonus = false)."
    )
    yield "A blow that cripples any part of an arm or leg does only as much injury as that takes."
    yield "Ears and shoulders have no such cap on injury, so a blow to either can kill."
    yield "Eyes and ears are lost one at a time. A combatant is male unless enrolled otherwise."
