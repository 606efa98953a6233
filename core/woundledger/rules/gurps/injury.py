"""The injury of a blow that has landed, and the conditions that the notes of its location add."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor
from typing import NamedTuple

from msgspec.structs import replace

from woundledger.rules.dice import Dice
from woundledger.rules.facts import Fact
from woundledger.rules.gurps.actions import Hit
from woundledger.rules.gurps.anatomy import Spot
from woundledger.rules.gurps.blow import IGNORES_DR, blunt_trauma, damage_steps, exact, protection
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.creature import Creature
from woundledger.rules.gurps.facts import (
    ConditionGained,
    InjuryDealt,
    InjuryModified,
    LimbAmputated,
    Shortfall,
    Step,
    ThresholdsMissed,
)
from woundledger.rules.gurps.health import roll_health, toughness
from woundledger.rules.gurps.table_schema import Effect, Kind, Note, Threshold, threshold
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.values import Json, as_name, spoken


class Risk(NamedTuple):
    """An effect that this blow brings about if its injury is great enough."""

    note: int
    effect: Effect
    threshold: Threshold | None


class Wounding(NamedTuple):
    """A multiplier, and what sets it: a note, the row for limbs, or something else."""

    times: Fraction
    note: int | None = None
    on_limb: bool = False
    reason: str = ""


class LandedBlow:
    def __init__(self, tables: Tables, body: Body, creature: Creature, hit: Hit, spot: Spot) -> None:
        assert spot.part
        self._tables, self._body, self._creature, self._hit, self._spot = tables, body, creature, hit, spot
        self._location, self._tolerances = spot.name, creature.tolerances
        self._area, self._part = creature.anatomy.layouts[spot.area].area, creature.anatomy.parts[spot.part]
        self._own_notes = sorted({*self._area.notes, *self._part.notes})
        self._notes = {number: note for number, note in self._notes_reached() if not self._ignores(number)}
        self._risks = list(self._risks_run())

    @property
    def notes(self) -> list[int]:
        """Those that can do anything to this creature."""
        return [] if any(each.plain for each in self._tolerances.values()) else list(self._notes)

    def injury(self) -> tuple[InjuryDealt, InjuryModified]:
        hit, stats, tables = self._hit, self._body.stats, self._tables
        steps = damage_steps(hit)
        damage = steps[-1].gives
        shields = {number: dr for number in self._own_notes if (dr := tables.notes[number].natural_dr)}
        natural = sum(shields.values())
        met = protection(self._creature, stats, hit, self._spot, natural, tables.creatures.rulings.least_dr)
        wounding, vulnerability = self._wounding(), self._vulnerability()
        times = wounding.times * exact(vulnerability)
        multiplied = max(floor((damage - met.dr) * times), 1) if damage > met.dr else 0
        reduced = [Step("", multiplied), *self._reductions(multiplied, damage)]
        capped = min([reduced[-1].gives, *self._limb_caps()])
        dealt = InjuryDealt(
            attacker=hit.attacker,
            location=self._location if stats.locations else "",
            damage=damage,
            damage_type=hit.damage_type,
            armour=met.armour,
            natural_dr=natural,
            natural_dr_note=min(shields, default=None),
            armor_divisor=hit.armor_divisor if met.divisor == IGNORES_DR else met.divisor,
            ignores_dr=met.divisor == IGNORES_DR,
            dr=met.dr,
            multiplier=float(wounding.times),
            multiplier_note=wounding.note,
            on_limb=wounding.on_limb,
            injury=capped,
            excess=reduced[-1].gives - capped,
        )
        return dealt, InjuryModified(
            damage=tuple(steps) if steps[1:] else (),
            armour=met.reasons,
            multiplier=wounding.reason,
            vulnerability=vulnerability,
            injury=tuple(reduced) if reduced[1:] else (),
        )

    def effects(self, injury: int, dice: Dice) -> Iterator[Fact]:
        """Each note is judged on its own, and gives a condition that this blow has not given yet."""
        if any(tolerance.unimpaired for tolerance in self._tolerances.values()):
            return
        given: set[Kind] = set()
        shortfalls = []
        if any(r.effect.condition == "crippled" and self._is_met(r, injury) for r in self._risks):
            given.add("impaired")
        for risk in self._risks:
            kind = risk.effect.condition
            if kind in given:
                continue
            if self._is_met(risk, injury):
                facts = list(self._suffer(risk, injury, dice))
                given.update(fact.kind for fact in facts if isinstance(fact, ConditionGained))
                yield from facts
            elif injury and risk.threshold:
                shortfalls.append(Shortfall(kind, risk.note, risk.threshold))
        if missed := tuple(shortfall for shortfall in shortfalls if shortfall.kind not in given):
            yield ThresholdsMissed(shortfalls=missed)

    def _notes_reached(self) -> Iterator[tuple[int, Note]]:
        hit, notes = self._hit, self._tables.notes
        for number in self._own_notes:
            yield number, notes[number]
            reach = notes[number].reaches
            if reach and (hit.damage_type in reach.damage_types or (hit.missile and reach.missiles)):
                yield reach.note, notes[reach.note]

    def _ignores(self, note: int) -> bool:
        in_head = self._part.figure in ("head", "neck")
        return any(
            note in each.ignores + (each.ignores_in_head if in_head else each.ignores_elsewhere)
            for each in self._tolerances.values()
        )

    def _risks_run(self) -> Iterator[Risk]:
        base = toughness(self._tables, self._body)
        for number, note in self._notes.items():
            for effect in note.effects:
                if self._applies(number, effect):
                    limit, over = effect.limit, effect.over is not None
                    yield Risk(number, effect, None if limit is None else threshold(limit, base, over=over))

    def _applies(self, note: int, effect: Effect) -> bool:
        if effect.listed_only and note not in self._part.notes:
            return False
        if effect.males_only and not self._body.stats.male:
            return False
        any_type = not effect.damage_types or self._spot.area in effect.any_type_in
        return any_type or self._hit.damage_type in effect.damage_types

    def _is_met(self, risk: Risk, injury: int) -> bool:
        if risk.threshold:
            return injury >= risk.threshold.least
        return injury > 0 or not self._tables.options.knockout_needs_injury

    def _wounding(self) -> Wounding:
        hit = self._hit
        found = self._by_location()
        for name, tolerance in self._tolerances.items():
            divisor, is_spared = (
                tolerance.divides.get(hit.damage_type),
                self._notes.keys() & tolerance.except_under,
            )
            if divisor and not is_spared and Fraction(1, divisor) < found.times:
                found = Wounding(Fraction(1, divisor), reason=spoken(name))
        if hit.wounding is not None:
            found = Wounding(exact(hit.wounding), reason="as given")
        if extra := hit.extra_wounding:
            found = Wounding(found.times + exact(extra), reason=f"with {extra:g} extra")
        return found

    def _by_location(self) -> Wounding:
        damage_type, rulings = self._hit.damage_type, self._tables.creatures.rulings
        is_plain = any(tolerance.plain for tolerance in self._tolerances.values())
        notes = [n for n in reversed(self._notes) if n not in rulings.unmultiplied.get(damage_type, ())]
        rows: dict[int | None, Json] = {} if is_plain else {n: self._notes[n].multipliers for n in notes}
        for note in rows if self._hit.tight_beam and damage_type == "burn" else ():
            if times := rulings.tight_beam.get(str(note)):
                return Wounding(exact(times), reason="tight beam")
        if self._area.limb and not self._tables.options.limb_impaling_bonus:
            rows[None] = self._tables.limbs.multipliers
        for note, row in rows.items():
            if (times := row.get(damage_type, row.get("default"))) is not None:
                return Wounding(exact(times), note, note is None)
        return Wounding(exact(self._tables.multipliers[damage_type]))

    def _vulnerability(self) -> float:
        hit, stats = self._hit, self._body.stats
        own = stats.weaknesses.get(as_name(hit.source or ""), stats.vulnerability.get(hit.damage_type, 1))
        return own if hit.vulnerability is None else hit.vulnerability

    def _reductions(self, injury: int, damage: int) -> Iterator[Step]:
        hit, stats = self._hit, self._body.stats
        if injury and stats.damage_reduction > 1:
            injury = max(floor(injury / exact(stats.damage_reduction)), 1)
            yield Step(f"divided by {stats.damage_reduction:g} (damage reduction)", injury)
        for name, tolerance in self._tolerances.items():
            most = tolerance.most_injury.get(hit.damage_type, tolerance.most_injury.get("default", injury))
            if most < injury:
                yield Step(f"limited ({spoken(name)})", injury := most)
        if not injury and (trauma := blunt_trauma(self._creature, stats, hit, self._spot, damage)):
            yield Step("blunt trauma", trauma)

    def _limb_caps(self) -> list[int]:
        crippling = (risk.threshold for risk in self._risks if risk.effect.condition == "crippled")
        return [max(each.least, 1) for each in crippling if each and self._area.limb]

    def _suffer(self, risk: Risk, injury: int, dice: Dice) -> Iterator[Fact]:
        note, effect, met = risk
        if effect.roll:
            by_pain = {"high": effect.high_pain, "low": effect.low_pain}.get(self._body.stats.pain_threshold)
            modifier = chosen.at(injury) if (chosen := by_pain or effect.modifier) else 0
            roll = roll_health(
                self._body,
                dice,
                effect.roll,
                effect.condition,
                self._location,
                note,
                modifier=modifier,
                threshold=met,
            )
            yield roll
            if roll.passed:
                return
        yield self._condition(risk, dice)
        severs = self._hit.severs or self._hit.damage_type in self._tables.limbs.severed_by
        if effect.condition == "crippled" and self._area.limb and severs:
            roll = roll_health(self._body, dice, "amputation", "amputated", self._location, note)
            yield roll
            if not roll.passed:
                yield LimbAmputated()

    def _condition(self, risk: Risk, dice: Dice) -> ConditionGained:
        gained = ConditionGained(
            attacker=self._hit.attacker,
            kind=risk.effect.condition,
            location=self._location,
            note=risk.note,
            threshold=risk.threshold,
            by_failed_roll=bool(risk.effect.roll),
        )
        match gained.kind:
            case "crippled":
                disables = self._creature.anatomy.disabled_with(self._spot)
                return replace(gained, disables=disables, max_move=self._part.max_move)
            case "broken_rib":
                return replace(gained, physical_skills=self._tables.afterwards.physical_skills)
            case "unconscious" if self._tables.has_aftermath:
                return replace(gained, seconds=self._tables.aftermath.unconscious_seconds)
            case "immobilized":
                minutes = dice.roll("minutes", self._tables.dice["minutes"])
                return replace(gained, seconds=minutes.total * 60, rolls=(minutes,))
        return gained
