"""A campaign's entries in order, with the index that finds them."""

from bisect import bisect_right
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, TypeVar

from woundledger.engine.adoptions import adopt
from woundledger.engine.checkpoints import Checkpoints, Trail
from woundledger.engine.events import (
    CampaignStarted,
    CommandRecorded,
    Entry,
    TablesAdopted,
)
from woundledger.engine.filing import Filer
from woundledger.engine.index import Index, Numbers, Place
from woundledger.engine.parse import command_types, not_started
from woundledger.errors import RefusalError, StorageError, unknown
from woundledger.rules.actions import Action
from woundledger.rules.facts import Event
from woundledger.rules.interface import AnyRuleSet

V = TypeVar("V")
Kind = Literal[
    "tables", "begin", "end", "round", "undo", "lapse", "jump", "inserted",
    "on_all", "foe", "party", "secret_arrival", "amended_arrival", "moved",
]  # fmt: skip
"""A lapse undoes or redoes a marker. A jump rewinds to another round. `on_all` is in the fight's order."""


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
        self.memo: dict[Hashable, Any] = defaultdict(OrderedDict)
        """By kind of question, the answers that hold until the next write."""
        self._caches: dict[Hashable, Any] = {}
        self._fetch = fetch
        self._rules: dict[tuple[int, ...], AnyRuleSet] = {}
        self._filer = Filer(self)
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
            self.on_erase(self._caches.clear)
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
            self._filer.file_event(entry, event)

    def load(self, entry: Entry) -> None:
        """Take in the next entry, as far as it is written."""
        self.memo.clear()
        self._filer.file_entry(entry)

    def on_erase(self, erase: Callable[[], object]) -> None:
        if self._erasers is not None:
            self._erasers.append(erase)
