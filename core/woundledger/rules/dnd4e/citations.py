"""The house rule behind each fact, for a reader who asks why."""

from collections.abc import Iterator, Sequence

from woundledger.rules.display import Line, openly
from woundledger.rules.dnd4e.facts import HitLanded, SaveRolled, SurgeSpent, WoundCapped, WoundInflicted
from woundledger.rules.dnd4e.handbook import hits_that_wound, what_a_surge_eases
from woundledger.rules.dnd4e.narrate import is_harmless
from woundledger.rules.dnd4e.tables import Tables
from woundledger.rules.facts import Fact
from woundledger.rules.values import spoken


def cite(tables: Tables, facts: Sequence[Fact]) -> Iterator[Line]:
    for fact in facts:
        match fact:
            case HitLanded():
                yield _location(tables, fact)
                if fact.minion:
                    yield Line("A minion makes no save and takes no wound.")
                elif is_harmless(facts):
                    yield openly(hits_that_wound(tables))
                elif fact.critical:
                    times = tables.document.critical_multiplier
                    yield openly(f"A critical hit allows no save, and multiplies its penalty by {times}.")
            case SaveRolled():
                yield openly(f"A hit wounds unless a d20 and the save bonus reach {fact.needed}.")
            case WoundInflicted() | WoundCapped():
                if isinstance(fact, WoundInflicted):
                    yield openly(f"The attacker picks one of the penalties of the {spoken(fact.location)}.")
                if isinstance(fact, WoundCapped) or fact.dropped:
                    yield Line(f"No stat loses more than its bonus divided by {tables.document.cap_divisor}.")
            case SurgeSpent():
                yield openly(what_a_surge_eases(tables))


def _location(tables: Tables, hit: HitLanded) -> Line:
    if not hit.rolls:
        return openly("A called shot lands where it was aimed.")
    faces = [face for face, location in tables.location_at.items() if location == hit.location]
    span = f"{min(faces)} to {max(faces)}" if len(faces) > 1 else faces[0]
    chance = f"{len(faces)} in {tables.location_die.sides}"
    return openly(f"A hit lands on the {spoken(hit.location)} with a roll of {span}: {chance}.")
