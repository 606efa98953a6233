"""When players first met each creature that was enrolled in secret."""

from collections.abc import Iterable
from heapq import merge

from woundledger.engine.events import ActionAmended, ActionRedone, ActionUndone
from woundledger.engine.journal import Journal
from woundledger.engine.memo import until_next_write
from woundledger.engine.revisions import parties
from woundledger.engine.secrecy import public_since

NEVER = 2**63


@until_next_write
def first_sightings(journal: Journal) -> dict[int, int]:
    """By secret first enrolment: the version at which players met that creature, or NEVER."""
    return journal.cache(_Sightings).newest() if journal.of_kind("secret_arrival") else {}


class _Sightings:
    """Only a cache, so that a hit need not look at every foe that was ever hidden."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._version = journal, 0
        self._met: dict[int, int] = {}

    def newest(self) -> dict[int, int]:
        journal = self._journal
        met = self._met | {arrival: _first_sighting(journal, arrival) for arrival in self._in_doubt()}
        if not journal.is_drafted(journal.version):
            self._version, self._met = journal.version, met
        return met

    def _in_doubt(self) -> Iterable[int]:
        journal, hidden = self._journal, self._journal.of_kind("secret_arrival")
        if not self._met:
            return hidden
        doubtful = set(hidden[len(self._met) :])
        for entry in map(journal.entry, range(self._version + 1, journal.version + 1)):
            if any(isinstance(each, ActionAmended | ActionUndone | ActionRedone) for each in entry.events):
                return hidden
            named = filter(None, parties(journal, entry))
            doubtful |= self._met.keys() & {journal.index.enrolments[each] for each in named}
        return doubtful


def _first_sighting(journal: Journal, enrolment: int) -> int:
    combatant, index = journal.entry(enrolment).header.command["combatant"], journal.index
    met = NEVER
    for number in merge(
        *(index.by_number(shelf.get(combatant, [])) for shelf in (index.actions, index.attacks))
    ):
        if number >= met:
            break
        if (since := public_since(journal, number)) and combatant in parties(journal, journal.entry(number)):
            met = min(met, since)
    return met
