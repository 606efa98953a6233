"""The history a page at a time, newest first, at a cost that does not grow with the campaign."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import groupby, islice

from msgspec import Struct

from woundledger.ledger.commands import GetHistory
from woundledger.ledger.journal import Journal
from woundledger.ledger.standing import effects_of
from woundledger.ledger.undoing import subject_of
from woundledger.views.encounters import encounter_begun
from woundledger.views.rows import Row, row

LONGEST_SEARCH = 1000
"""How many entries one page looks through for a text, so that a search never holds up a table."""


class History(Struct, frozen=True):
    rows: list[Row]
    before: int | None
    """Ask again with this for the next page. None at the end. A page of a search can be short or empty."""
    encounters: dict[int, str]
    """The names of the encounters on this page."""


def history(journal: Journal, query: GetHistory) -> History:
    rows: list[Row] = []
    candidates = _candidates(journal, query)
    words, reached = (query.text or "").casefold().split(), None
    for reached in islice(candidates, LONGEST_SEARCH):
        entry = journal.entry(reached)
        if entry.type != "batch" and _mentions(found := row(journal, entry), words):
            rows.append(found)
            if len(rows) == query.limit:
                break
    begun = {each.encounter for each in rows if each.encounter}
    names = {number: encounter_begun(journal, number).name for number in begun}
    return History(rows, reached if next(candidates, None) else None, names)


def whole_history(journal: Journal, query: GetHistory, *, newest_first: bool = False) -> Iterator[Row]:
    """Every row that the query's filters let through, for a reader that holds up no table."""
    numbers = list(_candidates(journal, query))
    words = (query.text or "").casefold().split()
    for entry in map(journal.entry, numbers if newest_first else reversed(numbers)):
        if entry.type != "batch" and _mentions(found := row(journal, entry), words):
            yield found


def changed_since(journal: Journal, version: int) -> list[int]:
    """The entries that were recorded after a version, and the older ones whose rows those have changed."""
    numbers = set(range(version + 1, journal.version + 1))
    for entry in map(journal.entry, list(numbers)):
        for revised in entry.revisions.keys() - {entry.number}:
            subject = subject_of(journal, journal.entry(revised)).number
            numbers.update((revised, subject), effects_of(journal, [subject]))
    return sorted(numbers)


def _candidates(journal: Journal, query: GetHistory) -> Iterator[int]:
    before = query.before or journal.version + 1
    index = journal.index
    sources: list[Iterable[int]] = []
    if query.action is not None:
        entry = journal.find(query.action)
        sources.append(_downwards(sorted(entry.members() or (entry.number,)), before))
    if query.changed_since is not None:
        sources.append(_downwards(changed_since(journal, query.changed_since), before))
    if query.combatant is not None:
        journal.require_enrolled(query.combatant)
        shelves = [shelf.get(query.combatant, []) for shelf in (index.actions, index.attacks, index.reworks)]
        lists = (_downwards(numbers, before) for numbers in (*shelves, [index.enrolments[query.combatant]]))
        sources.append(number for number, _ in groupby(merge(*lists, reverse=True)))
    if not sources:
        return iter(range(min(before - 1, journal.version), 0, -1))
    in_all = groupby(merge(*sources, reverse=True))
    return (number for number, copies in in_all if len(list(copies)) == len(sources))


def _downwards(numbers: list[int], before: int) -> Iterator[int]:
    return (numbers[place] for place in range(bisect_left(numbers, before) - 1, -1, -1))


def _mentions(found: Row, words: list[str]) -> bool:
    said = (found.headline, *found.steps, found.type, found.by or "", found.command.get("reason") or "")
    text = " ".join(said).casefold()
    return all(word in text for word in words)
