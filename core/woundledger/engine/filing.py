"""Files each entry and event in the index, in a way that a draft can take back."""

from bisect import bisect_left
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from woundledger.engine.checkpoints import Trail
from woundledger.engine.events import (
    MARKERS,
    ActionAmended,
    ActionRedone,
    ActionUndone,
    CombatantEnrolled,
    EncounterBegun,
    EncounterEnded,
    Entry,
    OutcomeRevised,
    PlanDrawn,
    Revision,
    ReworkSettled,
    RoundBegun,
    TablesAdopted,
    TokensMoved,
)
from woundledger.engine.index import LAST, Numbers
from woundledger.rules.facts import Event, Fact
from woundledger.rules.values import Json

if TYPE_CHECKING:
    from woundledger.engine.journal import Journal

K = TypeVar("K")
V = TypeVar("V")


class Filer:
    def __init__(self, journal: "Journal") -> None:
        self._journal = journal
        self.index = journal.index
        self._dropped: dict[str, Trail] = {}
        """The checkpoints that the newest entry has cost, to the end of each trail."""

    def file_entry(self, entry: Entry) -> None:
        header = entry.header
        self.index.version = entry.number
        self._dropped = {}
        if entry.is_inserted:
            *ahead, _ = self.index.place(self._journal.find(header.command["before"]).number)
            self._set(self.index.places, entry.number, (*ahead, entry.number, LAST))
            self._file(self.index.kinds, "inserted", entry.number)
        self._set(self.index.numbers, header.id, entry.number)
        if header.secret:
            self._file_secret(entry.number)
        if self._journal.is_action(entry):
            target = header.command.get("target") or header.command.get("combatant")
            if target is None:
                self._file(self.index.kinds, "on_all", entry.number, in_order=True)
            elif target in self.index.enrolments:
                self._file_on(target, entry.number)
            self._file_links(entry.number, header.command)
        elif entry.type in ("undo", "rewind"):
            self._file(self.index.kinds, "undo", entry.number)
        for event in entry.events:
            self.file_event(entry, event)

    def file_event(self, entry: Entry, event: Event) -> None:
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
            case TokensMoved():
                self._file(self.index.kinds, "moved", entry.number)
            case PlanDrawn():
                self._file(self.index.plans, event.scene, entry.number)

    def _file_revision(self, entry: Entry, revision: Revision) -> None:
        self._file(self.index.revisions, revision.entry, entry.number)
        match revision:
            case OutcomeRevised():
                self._file(self.index.reworks, revision.target, entry.number)
                if revision.entry == self.index.enrolments[revision.target]:
                    self._file_amended_arrival(self._journal.entry(revision.entry), *revision.facts)
                else:
                    self._file_on(revision.target, revision.entry)
            case ActionUndone() | ActionRedone() if self._journal.entry(revision.entry).type in MARKERS:
                self._file_marker_flip(entry, revision)
            case ActionAmended() if self._journal.entry(revision.entry).type == "begin":
                for field, shelf in (
                    ("name", self.index.encounter_names),
                    ("alias", self.index.encounter_aliases),
                ):
                    if field in revision.changes:
                        self._file(
                            shelf,
                            revision.changes[field] or self._journal.plain_name(revision.entry),
                            revision.entry,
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
            self._file_identity(self._journal.entry(number).header.command["combatant"], fields)
        if cause := fields.get("cause"):
            self._file(self.index.effects, cause := self._journal.find(cause).number, number)
            if cause in self.index.secrets:
                self._file_secret(number)

    def _file_identity(self, combatant: str, fields: Json) -> None:
        if fields.get("side") == "foe" and combatant not in self.index.foes:
            self._set(self.index.foes, combatant, self.index.version)
            self._file(self.index.kinds, "foe", self.index.version)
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
        self._file(self.index.secrets, number, self.index.version)
        for effect in self.index.effects.get(number, ()):
            self._file_secret(effect)

    def _file_on(self, combatant: str, number: int) -> None:
        count = len(self.index.actions.get(combatant, ()))
        self._forget(combatant, self._file(self.index.actions, combatant, number, in_order=True) + 1, count)
        if number == self.index.version and number in self.index.places:
            self._file(self.index.reworks, combatant, number)

    def _forget(self, combatant: str, position: int, newest: int) -> None:
        dropped = self._journal.checkpoints.forget(combatant, position)
        self._journal.on_erase(partial(self._journal.checkpoints.restore, combatant, position, dropped))
        if combatant not in self._dropped:
            self._dropped[combatant] = dropped + [None] * (newest + 1 - position - len(dropped))

    def _settle(self, settled: ReworkSettled) -> None:
        """The checkpoints from there on still hold."""
        actions = self.index.actions.get(settled.target, [])
        count = len(actions) + 1 - self.index.count_before(actions, self.index.place(settled.before))
        kept = self._dropped[settled.target][-count:]
        self._journal.checkpoints.restore(settled.target, len(actions) + 1 - len(kept), kept)

    def _file(self, shelf: dict[K, Numbers], key: K, number: int, *, in_order: bool = False) -> int:
        if key not in shelf:
            self._set(shelf, key, [])
        numbers, index = shelf[key], self.index
        place = index.count_before(numbers, index.place(number)) if in_order else bisect_left(numbers, number)
        if place == len(numbers) or numbers[place] != number:
            numbers.insert(place, number)
            self._journal.on_erase(partial(numbers.pop, place))
        return place

    def _set(self, shelf: dict[K, V], key: K, value: V) -> None:
        shelf[key] = value
        self._journal.on_erase(partial(shelf.pop, key))
