"""The lean form of updates, whose size does not depend on how long the campaign is."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

from msgspec import Struct

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.engine.memo import until_next_write
from woundledger.engine.revisions import in_force
from woundledger.engine.sightings import NEVER, first_sightings
from woundledger.engine.timeline import present
from woundledger.engine.without_secrets import in_shadow
from woundledger.rules.display import CombatantState
from woundledger.rules.facts import ChoiceOpened
from woundledger.rules.values import Json
from woundledger.views.history import changed_since
from woundledger.views.in_play import changed_by, in_play, named_by
from woundledger.views.looks import abridged
from woundledger.views.names import known_as, label
from woundledger.views.patches import ListPatch, list_patch, patch
from woundledger.views.players import SeenChoice, SeenCombatant, seen_choice, seen_combatant
from woundledger.views.rows import Row
from woundledger.views.state import Pending, State, as_pending, open_choices, place_of, publish
from woundledger.views.updates import PlayersView, rows_of

MOST_CHOICES = 24
"""Of the open choices, a lean client has the newest. An older one comes up as those are answered."""


class LeanPlayersView(Struct, frozen=True):
    combatants: dict[str, Json]
    choices: dict[str, SeenChoice]
    """Those that are new or different, by action."""
    open: list[str]
    """The actions of all that the client now has, oldest first."""


class LeanUpdate(Struct, frozen=True, tag="update"):
    version: int
    checksum: str
    combatants: dict[str, Json]
    """The fields that changed, with a `ListPatch` for a list. All of them for one that the client lacks."""
    retired: list[str]
    pending: ListPatch
    players: LeanPlayersView
    rows: list[Row]


class _Held(NamedTuple):
    state: CombatantState
    seen: SeenCombatant


class _OpenChoices:
    """All of them in order, kept up a combatant at a time."""

    def __init__(self, journal: Journal, combatants: Iterable[AnyCombatant]) -> None:
        self._journal, self._place = journal, partial(place_of, journal)
        self._all = open_choices(journal, combatants)
        self._by_target: dict[str, list[ChoiceOpened]] = {}
        for choice in self._all:
            self._by_target.setdefault(choice.target, []).append(choice)

    def renew(self, target: str, now: AnyCombatant | None) -> None:
        old, new = self._by_target.pop(target, []), open_choices(self._journal, [now] if now else [])
        kept = len(old) if new[: len(old)] == old else 0
        for choice in old[kept:]:
            del self._all[bisect_left(self._all, self._place(choice), key=self._place)]
        for choice in new[kept:]:
            insort(self._all, choice, key=self._place)
        if new:
            self._by_target[target] = new

    def newest(self) -> list[ChoiceOpened]:
        return self._all[-MOST_CHOICES:]


class Follower:
    """What one lean client holds. It only ever gains creatures, until they retire."""

    def __init__(self, journal: Journal, seen: int | None = None) -> None:
        """It begins with those in play, and those that have changed since the version `seen`."""
        self._journal = journal
        self._version = journal.version
        self._known_as = self._names()
        self._gather_choices()
        self._held: dict[str, _Held] = {}
        self._pending: list[Pending] = []
        self._choices: dict[str, SeenChoice] = {}
        self._shown: list[ChoiceOpened] = []
        missed = set() if seen is None else self._stirred(self._entries(seen), seen)
        self.retired = sorted(missed - present(journal).keys())
        """Those that have left since `seen`."""
        self._send(in_play(journal) | missed, "", [])

    @property
    def is_partial(self) -> bool:
        return len(self._held) < len(present(self._journal))

    def state(self) -> State:
        return State({each: held.state for each, held in self._held.items()}, self._pending)

    def players_view(self) -> PlayersView:
        return PlayersView({each: held.seen for each, held in self._held.items()}, self._choices)

    def follow(self, combatants: Iterable[str] | None, checksum: str) -> LeanUpdate:
        """Bring these in, or everyone. An id that is not in the state is passed over."""
        everyone = present(self._journal).keys()
        wanted = everyone if combatants is None else filter(everyone.__contains__, combatants)
        return self._send({each for each in wanted if each not in self._held}, checksum, [])

    def update(self, checksum: str) -> LeanUpdate:
        """What has changed since the last one."""
        journal, since = self._journal, self._version
        entries, everyone = self._entries(since), present(journal)
        self._version, stirred = journal.version, self._stirred(entries, since)
        if any(entry.type == "tables" for entry in entries):
            self._gather_choices()
        for each in stirred:
            now = everyone.get(each)
            self._true.renew(each, now)
            self._shadowed.renew(each, now and in_shadow(journal, now))
        named = (each for entry in entries if entry.number > since for each in named_by(journal, entry))
        stirred.update(each for each in named if each in everyone and each not in self._held)
        if _may_rename(journal, entries, since):
            self._known_as, self._shown = self._names(), []
            stirred |= self._held.keys()
        return self._send(stirred, checksum, _rows_since(journal, since))

    def _gather_choices(self) -> None:
        journal, everyone = self._journal, present(self._journal).values()
        self._true = _OpenChoices(journal, everyone)
        # Apart from the true ones, and from who is held, so that no secret moves a player's choices.
        self._shadowed = _OpenChoices(journal, (in_shadow(journal, each) for each in everyone))

    def _names(self) -> Callable[[str], str]:
        return cache(partial(known_as, self._journal))

    def _entries(self, since: int) -> list[Entry]:
        return [self._journal.entry(number) for number in changed_since(self._journal, since)]

    def _stirred(self, entries: list[Entry], since: int) -> set[str]:
        """Those whose state may have changed, for the GM or for players."""
        journal = self._journal
        stirred = {each for entry in entries if entry.number > since for each in changed_by(entry)}
        # An action that changes nothing may change something as players know it.
        commands = (in_force(journal, entry)[0] for entry in entries)
        stirred.update(filter(None, (each.get("target") or each.get("combatant") for each in commands)))
        if journal.index.secrets and any(
            each.type == "tables" or journal.is_on_all(each) for each in entries
        ):
            for each in present(journal).values():
                shadow = in_shadow(journal, each)
                if shadow is not each and shadow != in_shadow(journal, each, as_of=since):
                    stirred.add(each.id)
        return stirred

    def _send(self, combatants: set[str], checksum: str, rows: list[Row]) -> LeanUpdate:
        journal, everyone = self._journal, present(self._journal)
        true, shadowed = self._true.newest(), self._shadowed.newest()
        in_choices = {each for choice in (*true, *shadowed) for each in (choice.target, choice.chooser)}
        lacking = {each for each in in_choices if each and each in everyone and each not in self._held}
        states, views, retired = {}, {}, []
        for each in sorted(combatants | lacking, key=journal.index.enrolments.__getitem__):
            if each not in everyone:
                self._held.pop(each, None)
                retired.append(each)
                continue
            old_state, old_view = self._held.get(each, (None, None))
            new = self._held[each] = _Held(
                _published(journal, each),
                seen_combatant(journal, everyone[each], name_of=self._known_as, in_full=False),
            )
            states[each], views[each] = patch(old_state, new.state), patch(old_view, new.seen)
        pending, self._pending = self._pending, [*map(as_pending, true)]
        choices, self._choices = self._choices, self._seen_choices(shadowed)
        fresh = {action: each for action, each in self._choices.items() if choices.get(action) != each}
        return LeanUpdate(
            journal.version,
            checksum,
            _without_empty(states),
            retired,
            list_patch(pending, self._pending),
            LeanPlayersView(_without_empty(views), fresh, [*self._choices]),
            rows,
        )

    def _seen_choices(self, newest: list[ChoiceOpened]) -> dict[str, SeenChoice]:
        shown, self._shown, told = self._shown, newest, self._choices
        seen = (told.get(c.action) if c in shown else seen_choice(self._journal, c) for c in newest)
        return {choice.action: each for choice, each in zip(newest, seen, strict=True) if each}


@until_next_write
def _published(journal: Journal, combatant: str) -> CombatantState:
    """Remembered, like the rows, so that it is not worded again for the next follower."""
    rules, now = journal.rules(), present(journal)[combatant]
    return publish(rules, abridged(rules, now), label(journal, now))


@until_next_write
def _rows_since(journal: Journal, since: int) -> list[Row]:
    return rows_of(journal, map(journal.entry, changed_since(journal, since)))


def _may_rename(journal: Journal, entries: list[Entry], since: int) -> bool:
    """Whether those whom the entries leave alone may be called or shown otherwise now."""
    if any(entry.type in ("enroll", "tables") for entry in entries):
        return True
    # Players number the creatures that came in secret as they meet them, and a correction can unmeet one.
    return bool(met := first_sightings(journal)) and (
        entries[0].number <= since or any(since < version < NEVER for version in met.values())
    )


def _without_empty(patches: dict[str, Json]) -> dict[str, Json]:
    return {each: fields for each, fields in patches.items() if fields}
