"""What a correction does, in words, for the GM to read before or after confirming it."""

from bisect import bisect_left
from collections.abc import Iterator

from msgspec import Struct

from woundledger.ledger.corrections import reworked
from woundledger.ledger.events import ActionAmended, Entry, OutcomeRevised
from woundledger.ledger.journal import Journal
from woundledger.ledger.memo import until_next_write
from woundledger.ledger.standing import effects_of, in_force, outcomes
from woundledger.ledger.timeline import state_of, walk
from woundledger.ledger.undoing import subject_of
from woundledger.rules.facts import Fact
from woundledger.views.changes import Change, changes
from woundledger.views.narration import corrected_by, headline, story


class DoubtfulAttack(Struct, frozen=True):
    """Made under a penalty that the correction changes. Whether it would have hit is the GM's call."""

    action: str
    number: int
    text: str


class LinkedEntry(Struct, frozen=True):
    """A hit-point entry that goes with its cause, unless the correction's `keep` names it."""

    action: str
    number: int
    text: str
    kept: bool


@until_next_write
def changes_by(journal: Journal, correction: Entry) -> list[Change]:
    rules, now = journal.rules(correction.number), correction.number
    return [
        change
        for combatant in reworked(correction)
        for change in changes(rules, state_of(journal, combatant, now - 1), state_of(journal, combatant, now))
    ]


@until_next_write
def consequences(journal: Journal, correction: Entry) -> list[str]:
    by_combatant: dict[str, list[Change]] = {}
    for change in changes_by(journal, correction):
        by_combatant.setdefault(change.combatant, []).append(change)
    sentences = [f"{own[0].name}: {', '.join(map(str, own))}." for own in by_combatant.values()]
    return sentences + list(_knock_ons(journal, correction)) or ["Nothing changes for anyone."]


def _knock_ons(journal: Journal, correction: Entry) -> Iterator[str]:
    """The actions that now turn out otherwise, apart from the hit points that they move."""
    now = correction.number
    for revised in correction.events:
        if not isinstance(revised, OutcomeRevised):
            continue
        entry = journal.entry(revised.entry)
        command, stands = in_force(journal, entry, now)
        if not stands or command.get("target", revised.target) != revised.target:
            continue
        old = outcomes(journal, entry, now - 1).get(revised.target, ())
        if _gist(old) != _gist(revised.facts):
            told = [each for each in story(journal, entry, now).passages if each.before.id == revised.target]
            said = "; ".join(line.text for each in told for line in each.lines)
            name = state_of(journal, revised.target, now).name
            whose = f"The hit on {name}" if entry.type == "hit" else f"{name}'s {entry.type}"
            yield f"{whose} {_when(entry)} now: {said or 'nothing to do'}."


def _gist(facts: tuple[Fact, ...]) -> list[Fact]:
    return [fact for fact in facts if not fact.is_arithmetic]


def doubtful_attacks(journal: Journal, correction: Entry) -> list[DoubtfulAttack]:
    now, found = correction.number, []
    first = min(correction.revisions)
    for attacker in reworked(correction):
        ever = journal.index.attacks.get(attacker, [])
        numbers = ever[bisect_left(ever, first) : bisect_left(ever, now)]
        then, since = walk(journal, attacker, numbers, now - 1), walk(journal, attacker, numbers, now)
        for number, old, new in zip(numbers, then, since, strict=True):
            rules = journal.rules(number)
            if old.body is new.body or (had := rules.hindrance(old.body)) == (
                has := rules.hindrance(new.body)
            ):
                continue
            entry = journal.entry(number)
            command, stands = in_force(journal, entry, now)
            if stands and command.get("attacker") == attacker:
                text = (
                    f"{headline(journal, entry, now)} {_when(entry)}: "
                    f"made with {had or 'no penalty'}, and should have had {has or 'none'}."
                )
                found.append(DoubtfulAttack(entry.header.id, number, text))
    return sorted(found, key=lambda attack: attack.number)


def linked_entries(journal: Journal, correction: Entry) -> list[LinkedEntry]:
    now, found = correction.number, []
    named = {entry.number for entry in corrected_by(journal, correction)}
    causes = {subject_of(journal, journal.entry(number)).number for number in named}
    for number in sorted(effects_of(journal, causes) - named):
        if number > now:
            break
        entry = journal.entry(number)
        (old, stood), (new, stands) = in_force(journal, entry, now - 1), in_force(journal, entry, now)
        kept = any(isinstance(revision, ActionAmended) for revision in correction.revisions.get(number, ()))
        if kept or (stood, old["target"]) != (stands, new["target"]):
            text = ", ".join([headline(journal, entry, now - 1), *story(journal, entry, now - 1).steps()])
            found.append(LinkedEntry(entry.header.id, number, text, kept))
    return found


def _when(entry: Entry) -> str:
    in_round = f"in round {entry.header.round} " if entry.header.round else ""
    return f"{in_round}(#{entry.number})"
