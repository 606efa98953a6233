"""The injury of a blow that has landed, and the conditions that the notes of its location add."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor
from typing import NamedTuple

from msgspec.structs import replace

from woundledger.rules.dice import Dice
from woundledger.rules.facts import Fact
from woundledger.rules.gurps.actions import Hit
from woundledger.rules.gurps.armour import against, armour_at
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.facts import (
    ConditionGained,
    InjuryDealt,
    LimbAmputated,
    Shortfall,
    ThresholdsMissed,
)
from woundledger.rules.gurps.health import roll_health, toughness
from woundledger.rules.gurps.table_schema import Effect, Kind, Note, Threshold, threshold
from woundledger.rules.gurps.tables import Tables, regions
from woundledger.rules.values import Json


class Risk(NamedTuple):
    """An effect that this blow brings about if its injury is great enough."""

    note: int
    effect: Effect
    threshold: Threshold | None


class LandedBlow:
    def __init__(self, tables: Tables, body: Body, hit: Hit, location: str) -> None:
        self._tables, self._body, self._hit, self._location = tables, body, hit, location
        self._spot = spot = tables.locations[location]
        assert spot.part
        self._area, self._part = tables.areas[spot.area], tables.parts[spot.part]
        self._own_notes = sorted({*self._area.notes, *self._part.notes})
        self._notes = dict(self._notes_in_force())
        self._risks = list(self._risks_run())

    def injury(self) -> InjuryDealt:
        hit, armour = self._hit, self._armour()
        shields = {number: dr for number in self._own_notes if (dr := self._notes[number].natural_dr)}
        natural = sum(shields.values())
        dr = 0 if hit.ignores_dr else floor((armour + natural) / _exact(hit.armor_divisor))
        multiplier, note, on_limb = self._multiplier()
        injury = max(floor((hit.damage - dr) * _exact(multiplier)), 1) if hit.damage > dr else 0
        capped = min([injury, *self._limb_caps()])
        return InjuryDealt(
            attacker=hit.attacker,
            location=self._location,
            damage=hit.damage,
            damage_type=hit.damage_type,
            armour=armour,
            natural_dr=natural,
            natural_dr_note=min(shields, default=None),
            armor_divisor=hit.armor_divisor,
            ignores_dr=hit.ignores_dr,
            dr=dr,
            multiplier=multiplier,
            multiplier_note=note,
            on_limb=on_limb,
            injury=capped,
            excess=injury - capped,
        )

    def effects(self, injury: int, dice: Dice) -> Iterator[Fact]:
        """Each note is judged on its own, and gives a condition that this blow has not given yet."""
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

    def _notes_in_force(self) -> Iterator[tuple[int, Note]]:
        hit, notes = self._hit, self._tables.notes
        for number in self._own_notes:
            yield number, notes[number]
            reach = notes[number].reaches
            if reach and (hit.damage_type in reach.damage_types or (hit.missile and reach.missiles)):
                yield reach.note, notes[reach.note]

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

    def _armour(self) -> int:
        worn = self._hit.dr
        if worn is None:
            worn = armour_at(self._tables, self._body.stats.dr, self._spot)
        return against(worn or 0, self._hit.damage_type)

    def _multiplier(self) -> tuple[float, int | None, bool]:
        """With the note that sets it, and whether limbs do."""
        damage_type = self._hit.damage_type
        rows: dict[int | None, Json] = {n: note.multipliers for n, note in reversed(self._notes.items())}
        if self._area.limb and not self._tables.options.limb_impaling_bonus:
            rows[None] = self._tables.limbs.multipliers
        for note, row in rows.items():
            if (multiplier := row.get(damage_type, row.get("default"))) is not None:
                return float(multiplier), note, note is None
        return self._tables.multipliers[damage_type], None, False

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
                disables = regions(self._part.disables, self._spot.side) if self._part.disables else ()
                return replace(gained, disables=disables, max_move=self._part.max_move)
            case "broken_rib":
                return replace(gained, physical_skills=self._tables.afterwards.physical_skills)
            case "immobilized":
                minutes = dice.roll("minutes", self._tables.dice["minutes"])
                return replace(gained, seconds=minutes.total * 60, rolls=(minutes,))
        return gained


def _exact(number: float) -> Fraction:
    """As it was written: in binary 0.1 is a little over a tenth, so DR 3 divided by it would floor to 29."""
    return Fraction(str(number))
