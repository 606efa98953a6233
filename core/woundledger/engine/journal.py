"""A campaign's entries in order, with the index that finds them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal, TypeVar

from woundledger.engine.adoptions import adopt
from woundledger.engine.checkpoints import Checkpoints, Trail
from woundledger.engine.events import (
    ActionAmended,
    ActionRedone,
    ActionUndone,
    CampaignStarted,
    CombatantEnrolled,
    CommandRecorded,
    EncounterBegun,
    EncounterEnded,
    Entry,
    OutcomeRevised,
    Revision,
    ReworkSettled,
    RoundBegun,
    TablesAdopted,
)
from woundledger.engine.index import LAST, Index, Numbers, Place
from woundledger.engine.parse import command_types, not_started
from woundledger.errors import RefusalError, StorageError, unknown
from woundledger.rules.actions import Action
from woundledger.rules.facts import Event, Fact
from woundledger.rules.interface import AnyRuleSet
from woundledger.rules.values import Json

K = TypeVar("K")
V = TypeVar("V")
Kind = Literal[
    "tables", "begin", "end", "round", "undo", "lapse", "jump", "inserted",
    "on_all", "foe", "party", "secret_arrival", "amended_arrival",
]  # fmt: skip
"""A lapse undoes or redoes a marker. A jump rewinds to another round. `on_all` is in the fight's order."""

MARKERS = ("begin", "round", "end", "tables")


class Journal:
    """Holds numbers, not entries: `fetch` brings an entry from wherever they are kept."""

    def __init__(
        self,
        rule_sets: Mapping[str, type[AnyRuleSet]],
        fetch: Callable[[int], Entry],
        index: Index | None = None,
        trails: dict[str, Trail] | None = None,
    ) -> None:
        self.rule_sets = rule_sets
        self.index = index or Index()
        self.checkpoints = Checkpoints(trails or {})
        self.memo: dict[Hashable, Any] = {}
        """Answers that hold until the next write."""
        self._caches: dict[Hashable, Any] = {}
        self._fetch = fetch
        self._rules: dict[tuple[int, ...], AnyRuleSet] = {}
        self._dropped: dict[str, Trail] = {}
        """The checkpoints that the newest entry has cost, to the end of each trail."""
        self._started: CampaignStarted | None = None
        self._ruleset: type[AnyRuleSet] | None = None
        self._draft: dict[int, Entry] = {}
        self._erasers: list[Callable[[], object]] | None = None

    @property
    def version(self) -> int:
        return self.index.version

    @property
    def started(self) -> CampaignStarted | None:
        if self._started is None and (adoptions := self.of_kind("tables")):
            self._started = self.entry(adoptions[0]).event(CampaignStarted)
        return self._started

    @property
    def ruleset(self) -> type[AnyRuleSet] | None:
        if self._ruleset is None and (started := self.started):
            if started.ruleset not in self.rule_sets:
                lack = f"The rule set {started.ruleset!r} is not installed. Install its package, or upgrade."
                raise StorageError("newer_format", lack)
            self._ruleset = self.rule_sets[started.ruleset]
        return self._ruleset

    @property
    def secret(self) -> bytes:
        return self.started.secret if self.started else b""

    def rules(self, as_of: int | None = None, at: Place | None = None) -> AnyRuleSet:
        """The rule set with the tables in force, now or at a version: by default at the end of the fight."""
        adoptions = self._adoptions(at[0] if at else as_of, as_of)
        return self._rules.get(adoptions) or self._rules_after(adoptions)

    def rules_for(self, entry: Entry, as_of: int | None = None) -> AnyRuleSet:
        return self.rules(as_of, self.index.place(entry.number))

    def _adoptions(self, last: int | None, as_of: int | None) -> tuple[int, ...]:
        index = self.index
        if not (numbers := index.kinds.get("tables")):
            raise not_started()
        if last is not None and last < numbers[-1]:
            numbers = numbers[: max(bisect_right(numbers, last), 1)]
        return tuple((n for n in numbers if not index.has_lapsed(n, as_of)) if index.lapses else numbers)

    def _rules_after(self, adoptions: tuple[int, ...]) -> AnyRuleSet:
        if adoptions not in self._rules:
            last = self.entry(adoptions[-1])
            if adoptions == self._adoptions(last.number, last.number):
                assert self.ruleset
                adopted = last.event(TablesAdopted)
                self._rules[adoptions] = self.ruleset(adopted.tables, adopted.options)
            else:  # What it left out is no longer what it was then.
                self._rules[adoptions] = adopt(self._rules_after(adoptions[:-1]), last.header.command)
        return self._rules[adoptions]

    def entry(self, number: int) -> Entry:
        return self._draft.get(number) or self._fetch(number)

    def find(self, reference: str | int) -> Entry:
        if isinstance(reference, str) and reference in self.index.numbers:
            return self.entry(self.index.numbers[reference])
        if isinstance(reference, int) and 1 <= reference <= self.version:
            return self.entry(reference)
        raise RefusalError("unknown_action", f"No action {reference!r} is recorded.")

    def require_enrolled(self, combatant: str) -> None:
        if combatant not in self.index.enrolments:
            raise unknown("combatant", combatant, self.index.enrolments)

    def of_kind(self, kind: Kind) -> Numbers:
        return self.index.kinds.get(kind, [])

    def is_action(self, entry: Entry) -> bool:
        return issubclass(command_types(self.ruleset)[entry.type], Action)

    def is_on_all(self, entry: Entry) -> bool:
        """Whether it is an action on everyone."""
        return self.is_action(entry) and not entry.header.command.keys() & {"target", "combatant"}

    def is_arrival(self, entry: Entry) -> bool:
        """Whether it is a first enrolment."""
        return self.index.enrolments.get(entry.header.command.get("combatant", "")) == entry.number

    def plain_name(self, begin: int) -> str:
        """What an encounter is called if it is given no name."""
        earlier = (each for each in self.of_kind("begin") if each < begin)
        return f"Encounter {sum(not self.index.has_lapsed(each, begin) for each in earlier) + 1}"

    def is_drafted(self, number: int) -> bool:
        return number in self._draft

    @contextmanager
    def draft(self) -> Iterator[dict[int, Entry]]:
        """What is written inside is erased on the way out, unless `keep` was called."""
        self._erasers = []
        try:
            yield self._draft
        finally:
            if self._erasers:
                self.index.version -= len(self._draft)
                self._started = self._ruleset = None
                self.memo.clear()
                self._rules = {n: rules for n, rules in self._rules.items() if n[-1] <= self.version}
                for erase in reversed(self._erasers):
                    erase()
            self._draft, self._erasers = {}, None

    def keep(self) -> None:
        self._erasers = None

    def cache(self, kind: Callable[["Journal"], V]) -> V:
        """The one of its kind. It keeps itself up to date, and may rest on any entry but a drafted newest."""
        if len(self._draft) > 1:
            self._on_erase(self._caches.clear)
        if kind not in self._caches:
            self._caches[kind] = kind(self)
        found: V = self._caches[kind]
        return found

    def open(self, header: CommandRecorded) -> Entry:
        """Begin the next entry of the draft."""
        entry = self._draft[header.number] = Entry(header)
        self.load(entry)
        return entry

    def write(self, entry: Entry, *events: Event) -> None:
        self.memo.clear()
        for event in events:
            entry.add(event)
            self._file_event(entry, event)

    def load(self, entry: Entry) -> None:
        """Take in the next entry, as far as it is written."""
        header = entry.header
        self.index.version = entry.number
        self.memo.clear()
        self._dropped = {}
        if entry.is_inserted:
            *ahead, _ = self.index.place(self.find(header.command["before"]).number)
            self._set(self.index.places, entry.number, (*ahead, entry.number, LAST))
            self._file(self.index.kinds, "inserted", entry.number)
        self._set(self.index.numbers, header.id, entry.number)
        if header.secret:
            self._file_secret(entry.number)
        if self.is_action(entry):
            target = header.command.get("target") or header.command.get("combatant")
            if target is None:
                self._file(self.index.kinds, "on_all", entry.number, in_order=True)
            elif target in self.index.enrolments:
                self._file_on(target, entry.number)
            self._file_links(entry.number, header.command)
        elif entry.type in ("undo", "rewind"):
            self._file(self.index.kinds, "undo", entry.number)
        for event in entry.events:
            self._file_event(entry, event)

    def _file_event(self, entry: Entry, event: Event) -> None:
        match event:
            case CombatantEnrolled() if event.target not in self.index.enrolments:
                self._set(self.index.enrolments, event.target, entry.number)
                self._forget(event.target, 0, 0)
                self._file_arrival(entry, event)
            case Fact():
                self._file_on(event.target, entry.number)
            case Revision() if event.entry != entry.number:
                self._file_revision(entry, event)
            case ReworkSettled():
                self._settle(event)
            case TablesAdopted():
                self._file(self.index.kinds, "tables", entry.number)
            case EncounterBegun():
                self._file(self.index.kinds, "begin", entry.number)
                self._file(self.index.encounter_names, event.name, entry.number)
                self._file(self.index.encounter_aliases, event.alias, entry.number)
            case EncounterEnded():
                self._file(self.index.kinds, "end", entry.number)
            case RoundBegun():
                self._file(self.index.kinds, "round", entry.number)

    def _file_revision(self, entry: Entry, revision: Revision) -> None:
        self._file(self.index.revisions, revision.entry, entry.number)
        match revision:
            case OutcomeRevised():
                self._file(self.index.reworks, revision.target, entry.number)
                if revision.entry == self.index.enrolments[revision.target]:
                    self._file_amended_arrival(self.entry(revision.entry), *revision.facts)
                else:
                    self._file_on(revision.target, revision.entry)
            case ActionUndone() | ActionRedone() if self.entry(revision.entry).type in MARKERS:
                self._file_marker_flip(entry, revision)
            case ActionAmended() if self.entry(revision.entry).type == "begin":
                for field, shelf in (
                    ("name", self.index.encounter_names),
                    ("alias", self.index.encounter_aliases),
                ):
                    if field in revision.changes:
                        self._file(
                            shelf, revision.changes[field] or self.plain_name(revision.entry), revision.entry
                        )
            case ActionAmended():
                self._file_links(revision.entry, revision.changes)
                if revision.changes.get("secret"):
                    self._file_secret(revision.entry)

    def _file_amended_arrival(self, arrival: Entry, enrolled: CombatantEnrolled) -> None:
        self._forget(enrolled.target, 0, len(self.index.actions.get(enrolled.target, ())))
        self._file_arrival(arrival, enrolled)
        self._file(self.index.kinds, "amended_arrival", arrival.number)

    def _file_marker_flip(self, entry: Entry, flip: Revision) -> None:
        # A round that a rewind takes back has still been played, so what happened in it stays in it.
        is_lapse = entry.type == "undo" or flip.entry in self.index.lapses
        if is_lapse and isinstance(flip, ActionUndone) != self.index.has_lapsed(flip.entry):
            self._file(self.index.lapses, flip.entry, entry.number)
            self._file(self.index.kinds, "lapse", entry.number)
        else:
            self._file(self.index.kinds, "jump", entry.number)

    def _file_links(self, number: int, fields: Json) -> None:
        if attacker := fields.get("attacker"):
            self._file(self.index.attacks, attacker, number, in_order=True)
        if fields.keys() & {"side", "name", "alias"}:
            self._file_identity(self.entry(number).header.command["combatant"], fields)
        if cause := fields.get("cause"):
            self._file(self.index.effects, cause := self.find(cause).number, number)
            if cause in self.index.secrets:
                self._file_secret(number)

    def _file_identity(self, combatant: str, fields: Json) -> None:
        if fields.get("side") == "foe" and combatant not in self.index.foes:
            self._set(self.index.foes, combatant, self.version)
            self._file(self.index.kinds, "foe", self.version)
        if enrolled := self.index.enrolments.get(combatant):
            if fields.get("side") == "party":
                self._file(self.index.kinds, "party", enrolled)
            for name in filter(None, (fields.get("name"), fields.get("alias"))):
                self._file(self.index.later_names, name, enrolled)

    def _file_arrival(self, entry: Entry, enrolled: CombatantEnrolled) -> None:
        name = enrolled.name or enrolled.target
        self._file(self.index.names, name, entry.number)
        if public := enrolled.alias or (enrolled.side != "foe" and name):
            self._file(self.index.public_names, public, entry.number)
        if enrolled.side != "foe":
            self._file(self.index.kinds, "party", entry.number)
        if entry.header.secret:
            self._file(self.index.kinds, "secret_arrival", entry.number)

    def _file_secret(self, number: int) -> None:
        self._file(self.index.secrets, number, self.version)
        for effect in self.index.effects.get(number, ()):
            self._file_secret(effect)

    def _file_on(self, combatant: str, number: int) -> None:
        count = len(self.index.actions.get(combatant, ()))
        self._forget(combatant, self._file(self.index.actions, combatant, number, in_order=True) + 1, count)
        if number == self.version and number in self.index.places:
            self._file(self.index.reworks, combatant, number)

    def _forget(self, combatant: str, position: int, newest: int) -> None:
        dropped = self.checkpoints.forget(combatant, position)
        self._on_erase(partial(self.checkpoints.restore, combatant, position, dropped))
        if combatant not in self._dropped:
            self._dropped[combatant] = dropped + [None] * (newest + 1 - position - len(dropped))

    def _settle(self, settled: ReworkSettled) -> None:
        """The checkpoints from there on still hold."""
        actions = self.index.actions.get(settled.target, [])
        count = len(actions) + 1 - self.index.count_before(actions, self.index.place(settled.before))
        kept = self._dropped[settled.target][-count:]
        self.checkpoints.restore(settled.target, len(actions) + 1 - len(kept), kept)

    def _file(self, shelf: dict[K, Numbers], key: K, number: int, *, in_order: bool = False) -> int:
        if key not in shelf:
            self._set(shelf, key, [])
        numbers, index = shelf[key], self.index
        place = index.count_before(numbers, index.place(number)) if in_order else bisect_left(numbers, number)
        if place == len(numbers) or numbers[place] != number:
            numbers.insert(place, number)
            self._on_erase(partial(numbers.pop, place))
        return place

    def _set(self, shelf: dict[K, V], key: K, value: V) -> None:
        shelf[key] = value
        self._on_erase(partial(shelf.pop, key))

    def _on_erase(self, erase: Callable[[], object]) -> None:
        if self._erasers is not None:
            self._erasers.append(erase)
