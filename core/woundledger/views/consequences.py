"""What a correction does, in words, for the GM to read before or after confirming it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.corrections import reworked
from woundledger.engine.course import moment_after, moment_of
from woundledger.engine.events import ActionAmended, Entry, OutcomeRevised
from woundledger.engine.journal import Journal
from woundledger.engine.memo import until_next_write
from woundledger.engine.revisions import effects_of, in_force, is_undone, last_flip, outcomes
from woundledger.engine.secrecy import is_secret, revealed_until
from woundledger.engine.timeline import reach, state_of, walk
from woundledger.engine.undoing import subject_of
from woundledger.rules.facts import Fact
from woundledger.rules.interface import AnyRuleSet
from woundledger.views.changes import Change, changes
from woundledger.views.headlines import headline
from woundledger.views.names import encounter_name, label_of
from woundledger.views.narration import corrected_by, story
from woundledger.views.table_changes import table_changes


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
    now = correction.number
    return [
        change
        for combatant in reworked(correction)
        for change in changes(
            journal,
            journal.rules(now),
            now,
            state_of(journal, combatant, now - 1),
            state_of(journal, combatant, now),
        )
    ]


@until_next_write
def consequences(journal: Journal, correction: Entry) -> list[str]:
    grouped = (list(own) for _, own in groupby(changes_by(journal, correction), lambda c: c.combatant))
    sentences = [f"{own[0].name}: {', '.join(map(str, own))}." for own in grouped]
    for more in (_new_misses, _knock_ons, _other_changes, _corrections_reversed, _secrecy, _course):
        sentences += more(journal, correction)
    if not sentences and (amounts := list(_amounts_amended(journal, correction))):
        return [*amounts, "It comes to the same in the end."]
    return sentences or ["Nothing changes for anyone."]


def _amounts_amended(journal: Journal, correction: Entry) -> Iterator[str]:
    """The amended actions whose arithmetic changes, even if later healing evens that out."""
    now = correction.number
    for number, said in correction.revisions.items():
        if any(isinstance(each, ActionAmended) for each in said):
            entry = journal.entry(number)
            old, new = (story(journal, entry, as_of).steps() for as_of in (now - 1, now))
            if new and new != old:
                yield f"{_named(journal, entry, now)} now: {'; '.join(new)}."


def _new_misses(journal: Journal, correction: Entry) -> Iterator[str]:
    """A miss has no outcome to tell, and the headline still calls it a hit."""
    now = correction.number
    for each in correction.events:
        if isinstance(each, ActionAmended) and each.changes.get("type") == "miss":
            entry = journal.entry(each.entry)
            if in_force(journal, entry, now - 1)[0]["type"] == "hit":
                yield f"{_named(journal, entry, now - 1)} is now a miss."


def _other_changes(journal: Journal, correction: Entry) -> Iterator[str]:
    now, types = correction.number, defaultdict(set)
    for each in correction.events:
        if isinstance(each, OutcomeRevised):
            types[each.target].add(journal.entry(each.entry).type)
    for combatant, own in types.items():
        old, new = (state_of(journal, combatant, as_of).body for as_of in (now - 1, now))
        for change in journal.rules().other_changes(own, old, new):
            yield f"{label_of(journal, combatant, now)} {change}."


def _corrections_reversed(journal: Journal, correction: Entry) -> Iterator[str]:
    """The picks, edits, undos and redos that a rewind takes back, or that its redo brings back."""
    now = correction.number
    if correction.type != "rewind" and len(corrected_by(journal, correction)) == 1:
        return  # Its headline says so.
    for entry in corrected_by(journal, correction):
        subject, undone = subject_of(journal, entry), is_undone(journal, entry, now)
        flip, _ = last_flip(journal, entry, now - 1)
        if entry is not subject and (in_force(journal, subject, now)[1] or not undone):
            yield f"{_named(journal, entry, now)} is {'taken' if undone else 'brought'} back."
        elif entry is subject and correction.type == "rewind" and flip:
            fate = "is undone again" if undone else "stands again"
            earlier = f"The {journal.entry(flip).type} #{flip}"
            yield f"{earlier} is taken back: {_named(journal, entry, now)} {fate}."


def _secrecy(journal: Journal, correction: Entry) -> Iterator[str]:
    now = correction.number
    named = {subject_of(journal, journal.entry(number)).number for number in correction.revisions}
    for number in sorted(named | effects_of(journal, named)):
        secret = is_secret(journal, number, now)
        if number < now and secret != is_secret(journal, number, now - 1):
            fate = "secret: players will no longer see it" if secret else "public: players will see it"
            yield f"{_named(journal, journal.entry(number), now)} becomes {fate}."
        if moved := revealed_until(journal, number, now) - revealed_until(journal, number, now - 1):
            fate = "now shows" if moved > 0 else "no longer shows"
            yield f"The players' replay of {encounter_name(journal, number, now)} {fate} its hidden tokens."


def _course(journal: Journal, correction: Entry) -> Iterator[str]:
    """What becomes of the encounter, the round and the tables."""
    now = correction.number
    was, then = (moment_after(journal, as_of, as_of) for as_of in (now - 1, now))
    for entry in map(journal.entry, correction.revisions):
        if (entry := subject_of(journal, entry)).type == "begin":
            old, new = (encounter_name(journal, entry.number, as_of) for as_of in (now - 1, now))
            if is_undone(journal, entry, now):
                yield f"{old} is no longer an encounter. What happened in it stays."
            elif new != old:
                yield f"{old} is now called {new}."
            elif is_undone(journal, entry, now - 1) and entry.number != then.encounter:
                yield f"{new} is an encounter again."
        elif entry.type == "end" and was.encounter and not then.encounter:
            yield f"{encounter_name(journal, was.encounter, now)} is over."
    if then.encounter and then.encounter != was.encounter:
        yield f"{encounter_name(journal, then.encounter, now)} is under way, in round {then.round}."
    elif was.round and then.round and was.round != then.round and "round" not in correction.header.command:
        yield f"The fight goes from round {was.round} to round {then.round}."  # Else its headline says so.
    if journal.rules(now) is not journal.rules(now - 1):
        yield f"The tables change: {'; '.join(table_changes(journal, correction)).removesuffix('.')}."


def _named(journal: Journal, entry: Entry, as_of: int) -> str:
    subject = subject_of(journal, entry)
    action = f"#{subject.number} ({headline(journal, subject, as_of)})"
    kind = "pick" if entry.type == "choose" else "edit"
    return action if entry is subject else f"The {kind} #{entry.number} of {action}"


def _knock_ons(journal: Journal, correction: Entry) -> Iterator[str]:
    """The actions that now turn out otherwise, apart from the hit points that they move."""
    now = correction.number
    for revised in correction.events:
        if not isinstance(revised, OutcomeRevised):
            continue
        entry = journal.entry(revised.entry)
        command, stands = in_force(journal, entry, now)
        if not stands or command["type"] == "miss" or command.get("target", revised.target) != revised.target:
            continue
        old = outcomes(journal, entry, now - 1).get(revised.target, ())
        if _gist(old) != _gist(revised.facts):
            told = [each for each in story(journal, entry, now).passages if each.before.id == revised.target]
            said = "; ".join(line.text for each in told for line in each.lines)
            said = said or (headline(journal, entry, now) if revised.facts else "nothing to do")
            name = label_of(journal, revised.target, now)
            what = "enrolment" if command["type"] == "enroll" else command["type"]
            whose = f"The hit on {name}" if what == "hit" else f"{name}'s {what}"
            yield f"{whose} {_when(journal, entry, now)} now: {said.removesuffix('.')}."


def _gist(facts: tuple[Fact, ...]) -> list[Fact]:
    return [fact for fact in facts if not fact.is_arithmetic]


def doubtful_attacks(journal: Journal, correction: Entry) -> list[DoubtfulAttack]:
    now, index, found = correction.number, journal.index, []
    for attacker in reworked(correction):
        (first, last), ever = reach(journal, correction, attacker), index.attacks.get(attacker, [])
        numbers = ever[index.count_before(ever, first) : index.count_before(ever, last)]
        numbers = [number for number in numbers if number < now]
        then, since = (
            walk(journal, attacker, [*map(index.place, numbers)], as_of) for as_of in (now - 1, now)
        )
        made = _as_they_attacked(journal, attacker, numbers)
        for number, old, new, actual in zip(numbers, then, since, made, strict=True):
            if old.body is new.body:
                continue
            entry = journal.entry(number)
            if not (doubt := _doubt(journal.rules_for(entry, now), old, new, actual)):
                continue
            command, stands = in_force(journal, entry, now)
            if stands and command.get("attacker") == attacker:
                text = f"{headline(journal, entry, now)} {_when(journal, entry, now)}: {doubt}."
                found.append(DoubtfulAttack(entry.header.id, number, text))
    return sorted(found, key=lambda attack: index.place(attack.number))


def _doubt(rules: AnyRuleSet, old: AnyCombatant, new: AnyCombatant, actual: AnyCombatant) -> str:
    """What is amiss with an attack, by its attacker before the correction, after it, and as it was played."""
    was, now, played = (rules.vitality(each.body, each.side) for each in (old, new, actual))
    if now not in ("up", was, played):
        return f"its attacker would have been {now} by then"
    stood, has, had = (rules.hindrance(each.body) for each in (old, new, actual))
    return (
        "" if has in (stood, had) else f"made with {had or 'no penalty'}, and should have had {has or 'none'}"
    )


def _as_they_attacked(journal: Journal, attacker: str, attacks: list[int]) -> Iterator[AnyCombatant]:
    """The attacker as the table saw it at each attack. One pass serves all between two of its corrections."""
    reworks = journal.index.reworks.get(attacker, [])
    for _, run in groupby(attacks, key=lambda number: bisect_left(reworks, number)):
        numbers = list(run)
        yield from walk(journal, attacker, [*map(journal.index.place, numbers)], max(numbers))


def linked_entries(journal: Journal, correction: Entry) -> list[LinkedEntry]:
    now, found = correction.number, []
    named = {entry.number for entry in corrected_by(journal, correction)}
    causes = {subject_of(journal, journal.entry(number)).number for number in named}
    for number in sorted(effects_of(journal, causes) - named):
        if number > now:
            break
        entry = journal.entry(number)
        (old, stood), (new, stands) = in_force(journal, entry, now - 1), in_force(journal, entry, now)
        amended = (each for each in correction.revisions.get(number, ()) if isinstance(each, ActionAmended))
        kept = any("cause" in each.changes for each in amended)
        if kept or (stood, old["target"]) != (stands, new["target"]):
            text = ", ".join([headline(journal, entry, now - 1), *story(journal, entry, now - 1).steps()])
            found.append(LinkedEntry(entry.header.id, number, text, kept))
    return found


def _when(journal: Journal, entry: Entry, as_of: int) -> str:
    in_round = moment_of(journal, entry, as_of).round
    return f"in round {in_round} (#{entry.number})" if in_round else f"(#{entry.number})"
