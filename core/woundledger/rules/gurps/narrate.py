"""A GURPS fight in words, with its arithmetic and the note behind each result."""

from collections.abc import Iterator, Sequence

from woundledger.rules.display import Line, openly
from woundledger.rules.facts import Fact
from woundledger.rules.gurps.actions import duration
from woundledger.rules.gurps.appearance import said, time_left
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.facts import (
    ConditionEnded,
    ConditionGained,
    HealthRolled,
    HitLanded,
    HitPointsChanged,
    InjuryDealt,
    ThresholdsMissed,
    TimePassed,
    WoundMended,
)
from woundledger.rules.values import spoken


def narrate(facts: Sequence[Fact], before: Body, after: Body) -> Iterator[Line]:
    dealt = next((fact for fact in facts if isinstance(fact, InjuryDealt)), None)
    injury = dealt.injury if dealt else 0
    # A capped injury is told in one breath with the crippling that caps it.
    capping = _crippling(facts) if dealt and dealt.excess else None
    for fact in facts:
        match fact:
            case HitLanded():
                yield openly(_landing(fact))
            case InjuryDealt():
                yield _injury(fact, capping)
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
            case ConditionEnded(reason="treated"):
                yield openly(f"{said(fact.kind, fact.location)}: treated")
            case ConditionEnded(reason="expired"):
                yield openly(f"no longer {spoken(fact.kind)}")
            case TimePassed():
                yield from (openly(spoken(c.kind) + time_left(c)) for c in after.conditions if c.seconds)


def _crippling(facts: Sequence[Fact]) -> ConditionGained | None:
    return next((f for f in facts if isinstance(f, ConditionGained) and f.kind == "crippled"), None)


def _landing(landed: HitLanded) -> str:
    if not landed.rolls:
        return f"aimed ({landed.aim_penalty}): {spoken(landed.location)}"
    aimed = [f"aimed at {spoken(landed.aim)} ({landed.aim_penalty})"] if landed.aim else []
    rolled = [f"{roll.name} {roll.total}" for roll in landed.rolls]
    return f"{', '.join(aimed + rolled)}: {spoken(landed.location)}"


def _injury(dealt: InjuryDealt, capping: ConditionGained | None) -> Line:
    blow = f"{dealt.damage} {dealt.damage_type}"
    penetrating, uncapped = max(dealt.damage - dealt.dr, 0), dealt.injury + dealt.excess
    sums = f"{blow} - {_dr(dealt)} = {penetrating}"
    if not dealt.injury:
        return Line(f"{sums}: no injury", f"{blow}: no injury")
    if dealt.multiplier != 1 or dealt.on_limb:
        source = (
            f" (note {dealt.multiplier_note})"
            if dealt.multiplier_note
            else " (limb)"
            if dealt.on_limb
            else ""
        )
        least = "at least " if penetrating * dealt.multiplier < 1 else ""
        sums += f", x{dealt.multiplier:g}{source} = {least}{uncapped}"
    if capping:
        crippled = said(capping.kind, capping.location)
        capped = f"capped at {dealt.injury} (note {capping.note})"
        return Line(f"{sums}, {capped}: {crippled}", f"{blow}: {crippled} (note {capping.note})")
    return Line(f"{sums} injury", f"{blow}: wounded")


def _dr(dealt: InjuryDealt) -> str:
    if dealt.ignores_dr:
        return "DR 0 (ignored)"
    workings = str(dealt.armour)
    if dealt.natural_dr:
        workings += f" + {dealt.natural_dr} by note {dealt.natural_dr_note}"
    if dealt.armor_divisor != 1:
        workings += f"{',' if dealt.natural_dr else ''} divided by {dealt.armor_divisor:g}"
    return f"DR {dealt.dr}" if workings == str(dealt.dr) else f"DR {dealt.dr} ({workings})"


def _health_roll(rolled: HealthRolled, injury: int) -> Line:
    roll, met = rolled.rolls[0], rolled.threshold
    purpose = f"{spoken(roll.name)} roll" + ("" if roll.name == "recover" else f" (note {rolled.note})")
    cause = f"{injury} is {met.wording}, " if met and met.least > 1 else ""
    # An amputation follows straight on the crippling, which has named the note.
    lead = "" if roll.name == "amputation" else f"{cause}{purpose}: "
    verdict = _verdict(rolled)
    return Line(f"{lead}{_against(rolled)}: {verdict}", f"{purpose}: rolled {roll.total}: {verdict}")


def _against(rolled: HealthRolled) -> str:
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
    if gained.seconds:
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
