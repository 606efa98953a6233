"""A GURPS fight in words, with its arithmetic and the note behind each result."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from woundledger.rules.display import Line, openly
from woundledger.rules.facts import Fact
from woundledger.rules.gurps.actions import duration
from woundledger.rules.gurps.appearance import said, time_left
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.facts import (
    BaseGameRolled,
    BlowPassedOn,
    ConditionCarriedOff,
    ConditionEnded,
    ConditionGained,
    HealthRolled,
    HitLanded,
    HitPointsChanged,
    InjuryDealt,
    InjuryModified,
    OutlookRolled,
    ShockChanged,
    ThresholdsMissed,
    TimePassed,
    WoundMended,
)
from woundledger.rules.gurps.table_schema import LOCAL
from woundledger.rules.values import counted, spoken

_PURPOSES = {"knockdown": "roll against knockdown", "conscious": "roll to stay conscious"}

F = TypeVar("F", bound=Fact)


def narrate(facts: Sequence[Fact], before: Body, after: Body) -> Iterator[Line]:
    dealt = _find(facts, InjuryDealt)
    injury = dealt.injury if dealt else 0
    # A capped injury is told in one breath with the crippling that caps it.
    capping = _crippling(facts) if dealt and dealt.excess else None
    for fact in _without_repeats(facts):
        match fact:
            case HitLanded():
                yield openly(_landing(fact, _find(facts, BlowPassedOn)))
            case InjuryDealt():
                yield from _injury(fact, _find(facts, InjuryModified) or InjuryModified(), capping)
            case HealthRolled():
                yield _health_roll(fact, injury)
            case ConditionGained() if fact is not capping:
                yield from _condition(fact, injury)
            case ThresholdsMissed():
                yield Line(_missed(fact, injury))
            case HitPointsChanged():
                yield Line(_hit_points(fact, before, after))
            case WoundMended():
                yield _mended(fact, after)
            case ConditionCarriedOff():
                yield openly(f"{said(fact.kind, fact.location)}: gone with it")
            case ConditionEnded(reason="treated"):
                yield openly(f"{said(fact.kind, fact.location)}: treated")
            case ConditionEnded(reason="expired"):
                part = f"{spoken(fact.location)} " * (fact.kind in LOCAL)
                yield openly(
                    "ribs mended" if fact.kind == "broken_rib" else f"{part}no longer {spoken(fact.kind)}"
                )
            case TimePassed():
                timed = after.conditions.where(lambda c: c.seconds and time_left(c))
                ticking = (c for c in timed if fact.seconds > 1 or c.kind == "immobilized")
                yield from dict.fromkeys(openly(said(c.kind, c.location) + time_left(c)) for c in ticking)
            case OutlookRolled():
                yield _outlook(fact)
            case BaseGameRolled():
                purpose, total = _PURPOSES.get(fact.rolls[0].name, "roll against death"), fact.rolls[0].total
                yield Line(
                    f"{purpose}: {_against(fact)}: {fact.outcome}",
                    f"{purpose}: rolled {total}: {fact.outcome}",
                )
            case ShockChanged() if shock := fact.coming or fact.felt:
                yield Line(f"shock -{shock} to DX and IQ {'next' if fact.coming else 'this'} turn")


def _find(facts: Sequence[Fact], kind: type[F]) -> F | None:
    return next((fact for fact in facts if isinstance(fact, kind)), None)


def _without_repeats(facts: Sequence[Fact]) -> Iterator[Fact]:
    """A hand that was crippled three times is mended, or lost, only once."""
    ended: set[Fact] = set()
    for fact in facts:
        if isinstance(fact, ConditionEnded | ConditionCarriedOff):
            if (ending := replace(fact, origin="")) in ended:
                continue
            ended.add(ending)
        yield fact


def _crippling(facts: Sequence[Fact]) -> ConditionGained | None:
    return next((f for f in facts if isinstance(f, ConditionGained) and f.kind == "crippled"), None)


def _landing(landed: HitLanded, passed_on: BlowPassedOn | None) -> str:
    where = spoken(landed.location)
    if passed_on:
        where = f"it has {'lost its' if passed_on.was_lost else 'no'} {spoken(passed_on.missing)}, so {where}"
    if not landed.rolls:
        return f"aimed ({landed.aim_penalty}): {where}" if landed.aim else f"a large area: {where}"
    aimed = [f"aimed at {spoken(landed.aim)} ({landed.aim_penalty})"] if landed.aim else []
    rolled = [f"{roll.name} {roll.total}" for roll in landed.rolls]
    return f"{', '.join(aimed + rolled)}: {where}"


def _injury(dealt: InjuryDealt, modified: InjuryModified, capping: ConditionGained | None) -> Iterator[Line]:
    if modified.damage:
        rolled, *steps = modified.damage
        yield openly(", ".join([f"{rolled.gives} rolled", *(f"{step.how} = {step.gives}" for step in steps)]))
    blow, sums = f"{dealt.damage} {dealt.damage_type}", _sums(dealt, modified)
    if not dealt.injury:
        yield Line(f"{sums}: no injury", f"{blow}: no injury")
    elif capping:
        crippled = said(capping.kind, capping.location)
        capped = f"capped at {dealt.injury} (note {capping.note})"
        yield Line(f"{sums}, {capped}: {crippled}", f"{blow}: {crippled} (note {capping.note})")
    else:
        capped = f", capped at {dealt.injury}" if dealt.excess else ""
        yield Line(f"{sums}{capped} injury", f"{blow}: {'wounded' if dealt.location else 'hurt'}")


def _sums(dealt: InjuryDealt, modified: InjuryModified) -> str:
    penetrating = max(dealt.damage - dealt.dr, 0)
    sums = f"{dealt.damage} {dealt.damage_type} - {_dr(dealt, modified)} = {penetrating}"
    noted = f"note {dealt.multiplier_note}" if dealt.multiplier_note else "limb" * dealt.on_limb
    source = modified.multiplier or noted
    if penetrating:
        factors = []
        if dealt.multiplier != 1 or dealt.on_limb or modified.multiplier:
            factors.append(_times(dealt.multiplier) + (f" ({source})" if source else ""))
        if modified.vulnerability != 1:
            factors.append(f"{_times(modified.vulnerability)} (vulnerability)")
        least = "at least " if penetrating * dealt.multiplier * modified.vulnerability < 1 else ""
        multiplied = modified.injury[0].gives if modified.injury else dealt.injury + dealt.excess
        sums += f", {', '.join(factors)} = {least}{multiplied}" if factors else ""
    return sums + "".join(f", {step.how} = {step.gives}" for step in modified.injury[1:])


def _times(multiplier: float) -> str:
    """A third has no short decimal."""
    short = f"{multiplier:g}"
    return f"x{short if float(short) == multiplier else Fraction(multiplier).limit_denominator(10_000)}"


def _dr(dealt: InjuryDealt, modified: InjuryModified) -> str:
    if dealt.ignores_dr:
        return "DR 0 (ignored)"
    workings = str(dealt.armour)
    if dealt.natural_dr:
        workings += f" + {dealt.natural_dr} by note {dealt.natural_dr_note}"
    if dealt.armor_divisor != 1:
        workings += f"{',' if dealt.natural_dr else ''} divided by {dealt.armor_divisor:g}"
    workings = ", ".join([workings] * (workings != str(dealt.dr) or not modified.armour) + [*modified.armour])
    return f"DR {dealt.dr}" if workings == str(dealt.dr) else f"DR {dealt.dr} ({workings})"


def _health_roll(rolled: HealthRolled, injury: int) -> Line:
    roll, met = rolled.rolls[0], rolled.threshold
    purpose = f"{spoken(roll.name)} roll" + ("" if roll.name == "recover" else f" (note {rolled.note})")
    cause = f"{injury} is {met.wording}, " if met and met.least > 1 else ""
    # An amputation follows straight on the crippling, which has named the note.
    lead = "" if roll.name == "amputation" else f"{cause}{purpose}: "
    verdict = _verdict(rolled)
    return Line(f"{lead}{_against(rolled)}: {verdict}", f"{purpose}: rolled {roll.total}: {verdict}")


def _outlook(rolled: OutlookRolled) -> Line:
    lasts = {"temporary": "until fully healed", "permanent": "for good"}.get(rolled.outlook)
    verdict = f"{rolled.kind} {lasts or 'for ' + counted(rolled.rolls[-1].total, 'month')}"
    total = rolled.rolls[0].total
    return Line(
        f"lasting roll: HT {rolled.ht}, rolled {total}: {verdict}", f"lasting roll: rolled {total}: {verdict}"
    )


def _against(rolled: HealthRolled | BaseGameRolled) -> str:
    total, needed = rolled.rolls[0].total, rolled.ht + rolled.modifier
    modified = f" {'+' if rolled.modifier > 0 else '-'} {abs(rolled.modifier)} = {needed}"
    sums = f"HT {rolled.ht}{modified if rolled.modifier else ''}, rolled {total}"
    if rolled.passed == (total <= needed):
        return sums
    return f"{sums}, which always {'succeeds' if rolled.passed else 'fails'}"


def _verdict(rolled: HealthRolled) -> str:
    condition, joint = said(rolled.at_stake, rolled.location), spoken(rolled.location)
    avoided = "no" if rolled.at_stake in ("crushed_throat", "broken_rib") else "not"
    passed, failed = {
        "amputation": ("not amputated", "amputated"),
        "choke": ("breathes", "chokes"),
        "recover": ("no longer stunned", "still stunned"),
        "fall": ("stays up", "falls prone"),
        "use": (f"the {joint} works", f"the {joint} fails"),
    }.get(rolled.rolls[0].name, (f"{avoided} {spoken(rolled.at_stake)}", condition))
    return passed if rolled.passed else failed


def _condition(gained: ConditionGained, injury: int) -> Iterator[Line]:
    condition = said(gained.kind, gained.location)
    if not gained.by_failed_roll:
        noted = f"{condition} (note {gained.note})"
        met = gained.threshold
        yield Line(f"{injury} is {met.wording} (note {gained.note}): {condition}" if met else noted, noted)
    if gained.seconds and gained.rolls:
        yield openly(f"{gained.rolls[0]}: {condition} for {duration(gained.seconds)}")


def _missed(missed: ThresholdsMissed, injury: int) -> str:
    needs = (f"{s.threshold.least} for {spoken(s.kind)} (note {s.note})" for s in missed.shortfalls)
    return f"{injury} is short of {', '.join(needs)}"


def _hit_points(fact: HitPointsChanged, before: Body, after: Body) -> str:
    asked = {
        "injury": "",
        "choking": "",
        "damage": "{} damage: ",
        "healing": "heals {}: ",
        "shift": "{:+} by hand: ",
        "set": "set to {}: ",
    }[fact.reason].format(fact.amount)
    return f"{asked}{f'{before.hp} to' if fact.hp else 'still'} {after.hp} hit points"


def _mended(mended: WoundMended, after: Body) -> Line:
    wound = f"{spoken(mended.location)} wound"
    if left := sum(each.injury for each in after.wounds if each.action == mended.origin):
        return Line(f"{wound} {left + mended.amount} to {left}")
    return openly(f"{wound} healed")
