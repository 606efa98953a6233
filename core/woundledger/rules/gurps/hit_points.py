"""Hit points, and what the base game has to say about losing them."""

from collections.abc import Iterable, Iterator

from woundledger.rules.actions import Adjustment, SheetChange
from woundledger.rules.facts import Fact
from woundledger.rules.gurps.body import Body
from woundledger.rules.gurps.facts import HitPointsChanged, Reason, RemindersGiven, WoundMended
from woundledger.rules.gurps.health import toughness
from woundledger.rules.gurps.table_schema import threshold
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.values import Json


def adjust(tables: Tables, body: Body, action: Adjustment) -> Iterator[Fact]:
    match action:
        case Adjustment(hp=int(amount)):
            yield from _heal(body, amount) if amount >= 0 else harm(tables, body, -amount, "damage")
        case Adjustment(shift=int(amount)):
            yield HitPointsChanged(reason="shift", amount=amount, hp=amount)
        case Adjustment(set=int(amount)):
            yield HitPointsChanged(reason="set", amount=amount, hp=amount - body.hp)


def explain(change: SheetChange) -> Iterator[Json]:
    """A sheet has no healing but an edit, so a rise counts as healing and mends wounds.

    The ledger heals only to the maximum: any more is a plain difference, as a loss is.
    """
    healed = max(0, min(change.after.hp, change.max_hp or change.after.hp) - change.before.hp)
    for field, amount in (("hp", healed), ("shift", change.observed.hp - healed)):
        if amount:
            yield {"type": "adjust", field: amount, "observed": {"hp": amount}}


def is_played_out(tables: Tables, body: Body) -> bool:
    """Whether the ledger makes the base game's rolls, and so need not remind anyone of them."""
    return tables.options.base_game == "4e" and body.stats.locations


def harm(tables: Tables, body: Body, amount: int, reason: Reason, also: Iterable[str] = ()) -> Iterator[Fact]:
    reminders: list[str] = []
    if amount:
        yield HitPointsChanged(reason=reason, amount=amount, hp=-amount)
    if amount and not is_played_out(tables, body):
        reminders += _after_a_blow(tables, body, amount) if reason == "injury" else ()
        reminders += _when_low(tables, body, body.hp - amount)
    if every := (*reminders, *also):
        yield RemindersGiven(reminders=every)


def _heal(body: Body, amount: int) -> Iterator[Fact]:
    regained = max(min(amount, body.max_hp - body.hp), 0)
    yield HitPointsChanged(reason="healing", amount=amount, hp=regained)
    yield from mend_wounds(body, regained)


def mend_wounds(body: Body, regained: int) -> Iterator[WoundMended]:
    for wound in body.wounds:
        if regained <= 0:
            return
        mended = min(regained, wound.injury)
        regained -= mended
        yield WoundMended(origin=wound.action, location=wound.location, amount=mended)


def _after_a_blow(tables: Tables, body: Body, injury: int) -> Iterator[str]:
    if body.stats.pain_threshold != "high":
        doubled = ", doubled by a low pain threshold" if body.stats.pain_threshold == "low" else ""
        yield f"Shock from {injury} injury{doubled}: it lowers DX and IQ next turn."
    major = threshold(tables.reminders.major_wound_over, body.max_hp, over=True)
    if injury >= major.least:
        yield f"Major wound ({injury} is {major.wording}): check for knockdown and stun."


def _when_low(tables: Tables, body: Body, hp: int) -> Iterator[str]:
    if hp <= -toughness(tables, body):
        yield f"Low hit points ({hp}): check for death, and roll HT each turn to stay conscious."
    elif hp <= 0:
        yield f"Low hit points ({hp}): roll HT each turn to stay conscious."
    elif hp <= tables.reminders.low_hit_points:
        yield f"Low hit points ({hp}): Move and Dodge are halved."
