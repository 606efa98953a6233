"""The history a page at a time, newest first, at a cost that does not grow with the campaign."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import groupby, islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from woundledger.engine.commands import GetHistory
from woundledger.engine.course import moment_of, standing
from woundledger.engine.index import LAST, Place
from woundledger.engine.journal import Journal
from woundledger.engine.memo import until_next_write
from woundledger.engine.revisions import effects_of, in_force
from woundledger.engine.secrecy import is_secret
from woundledger.engine.undoing import subject_of
from woundledger.engine.without_secrets import shadows
from woundledger.views.names import encounter_name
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
        if entry.is_told and _mentions(found := row(journal, entry), words):
            rows.append(found)
            if len(rows) == query.limit:
                break
    begun = {each.encounter for each in rows if each.encounter}
    names = {number: encounter_name(journal, number) for number in begun}
    return History(rows, reached if next(candidates, None) else None, names)


def whole_history(
    journal: Journal, query: GetHistory, encounter: int | None = None, last: int | None = None
) -> Iterable[Row]:
    """In the fight's order, every row or the `last` few that the filters let through. It is not paged."""
    begins, first = standing(journal, "begin"), encounter or 0
    after = next(iter(begins[bisect_right(begins, first) :] if encounter else ()), journal.version + 1)
    added = journal.of_kind("inserted")[-1:]
    before = min(query.before or LAST, max([after, *(number + 1 for number in added)]))
    numbers = takewhile(lambda number: number >= first, _candidates(journal, replace(query, before=before)))
    entries = map(journal.entry, numbers if last else sorted(numbers, key=journal.index.place))
    told = (
        each for each in entries if each.is_told and encounter in (None, moment_of(journal, each).encounter)
    )
    words = (query.text or "").casefold().split()
    rows = (found for entry in told if _mentions(found := row(journal, entry), words))
    return sorted(islice(rows, last), key=lambda each: each.place) if last else rows


@until_next_write
def changed_since(journal: Journal, version: int) -> list[int]:
    """The entries that were recorded after a version, and the older ones whose rows those have changed."""
    numbers = set(range(version + 1, journal.version + 1))
    subjects: set[int] = set()
    for entry in map(journal.entry, list(numbers)):
        subjects.update([entry.number] * entry.is_inserted)
        for revised in entry.revisions.keys() - {entry.number}:
            numbers.add(revised)
            subjects.add(subject_of(journal, journal.entry(revised)).number)
    subjects |= effects_of(journal, subjects)
    return sorted({*numbers, *subjects, *_retold_for_players(journal, subjects, version)})


def _retold_for_players(journal: Journal, corrected: set[int], version: int) -> Iterator[int]:
    """The later entries that players must now be told otherwise, although they do what they did."""
    if not (known := shadows(journal)):
        return
    firsts: dict[str, Place] = {}
    unveiled: set[str] = set()
    index = journal.index
    for entry in map(journal.entry, sorted(corrected, key=index.place)):
        if entry.type == "tables" or journal.is_on_all(entry):
            firsts = dict.fromkeys(index.enrolments, index.place(entry.number)) | firsts
        commands = (in_force(journal, entry, as_of)[0] for as_of in (max(version, entry.number), None))
        for combatant in filter(None, (each.get("target", each.get("combatant")) for each in commands)):
            firsts.setdefault(combatant, index.place(entry.number))
            if is_secret(journal, entry.number) != is_secret(journal, entry.number, version):
                unveiled.add(combatant)
    for combatant, first in firsts.items():
        actions, shadow = journal.index.actions.get(combatant, []), known.of(combatant)
        for number in actions[index.count_before(actions, first) :]:
            old, new = shadow.step(number, version), shadow.step(number, journal.version)
            if combatant in unveiled or (old and old.facts) != (new and new.facts):
                yield from (number, *journal.index.revisions.get(number, ()))


def _candidates(journal: Journal, query: GetHistory) -> Iterator[int]:
    before = query.before or journal.version + 1
    index = journal.index
    sources: list[Iterable[int]] = []
    if query.action is not None:
        entry = journal.find(query.action)
        sources.append(_downwards(sorted(entry.members() or (entry.number,)), before))
    if query.changed_since is not None:
        sources.append(_downwards(changed_since(journal, query.changed_since), before))
    for word in (query.text or "").split():
        if number := _entry_named(word):
            later = index.revisions.get(number, [])
            sources.append(_downwards([number, *later] if number <= journal.version else [], before))
    if query.combatant is not None:
        journal.require_enrolled(query.combatant)
        shelves = [
            index.by_number(shelf.get(query.combatant, []))
            for shelf in (index.actions, index.attacks, index.reworks)
        ]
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
    return all(word in text or _entry_named(word) for word in words)


def _entry_named(word: str) -> int | None:
    """`#10` finds that entry and its corrections, and not #100."""
    return int(found[1]) if (found := re.fullmatch(r"#([0-9]{1,15})", word)) else None
