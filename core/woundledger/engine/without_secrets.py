"""Each combatant's shadow: the state that it would be in had its secret actions never happened.

Leaving a secret wound out of the picture is not enough, since it also fills caps, takes picks and calls for
rolls. So from a combatant's first secret action on, the rules are run again over its public actions alone,
and over their corrections in turn. None of this is stored: secrecy can change, and with it all the past.
"""

from bisect import bisect_left, bisect_right, insort
from typing import NamedTuple

from msgspec.structs import replace

from woundledger.engine.apply_rules import apply_rules, target_of
from woundledger.engine.combatant import AnyCombatant, evolve
from woundledger.engine.events import ActionAmended, Entry, PenaltyChosen
from woundledger.engine.index import Index, Place, end_of
from woundledger.engine.journal import Journal
from woundledger.engine.revisions import in_force, is_undone, revisions
from woundledger.engine.rework import action_in_force
from woundledger.engine.secrecy import is_secret, recast_at
from woundledger.engine.shadow_reach import (
    corrections_to,
    first_reached,
    is_veiled,
    last_changed,
    last_touched,
    secrets_corrected,
    veiled_actions,
)
from woundledger.engine.timeline import state_at
from woundledger.engine.undoing import subject_of
from woundledger.errors import RefusalError
from woundledger.rules.actions import Action
from woundledger.rules.facts import Fact


class Step(NamedTuple):
    """What an action does to a shadow, from a version of the ledger on."""

    version: int
    before: AnyCombatant
    facts: tuple[Fact, ...]
    after: AnyCombatant


class Shadow:
    """One combatant's. It has no steps until the first action that players know otherwise than the GM."""

    def __init__(self, combatant: str, index: Index) -> None:
        self.combatant = combatant
        self._index = index
        self.version = 0
        """How far it has been worked out."""
        self.numbers: list[int] = []
        """Of the actions that have steps, in the order of the fight."""
        self.steps: dict[int, list[Step]] = {}
        self.first_secret: int | None = None

    def step(self, number: int, version: int) -> Step | None:
        return next((each for each in reversed(self.steps.get(number, ())) if each.version <= version), None)

    def at(self, cut: Place, version: int) -> AnyCombatant | None:
        for place in range(self._index.count_before(self.numbers, cut) - 1, -1, -1):
            if step := self.step(self.numbers[place], version):
                return step.after
        return None

    def note(self, number: int, step: Step) -> None:
        if number not in self.steps:
            insort(self.numbers, number, key=self._index.place)
        steps = self.steps.setdefault(number, [])
        if not steps or steps[-1][1:] != step[1:]:
            steps.append(step)

    def forget(self, first: int) -> None:
        """Go back to just before a version."""
        self.version = min(self.version, first - 1)
        kept = {number: [step for step in own if step.version < first] for number, own in self.steps.items()}
        self.steps = {number: own for number, own in kept.items() if own}
        self.numbers = sorted(self.steps, key=self._index.place)
        self.first_secret = self.first_secret if self.first_secret in self.steps else None


class Shadows:
    """Only a cache, filled as it is asked. Get it from `shadows`."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._version = self._last_correction = journal.version - 1
        self._shadows: dict[str, Shadow] = {}
        self._picks: dict[int, str | None] = {}
        """The picks that the rules would have made by themselves, by action."""
        self._refused: set[int] = set()

    def catch_up(self) -> None:
        """Take note of new corrections. One of a secret action can change all that has come after it."""
        journal = self._journal
        for entry in map(journal.entry, range(self._version + 1, journal.version + 1)):
            if entry.revisions.keys() - {entry.number}:
                self._last_correction = entry.number
                if corrected := secrets_corrected(journal, entry):
                    self._forget(min(corrected))
        self._version = journal.version - journal.is_drafted(journal.version)  # That may not be whole yet.

    def _forget(self, first: int) -> None:
        for shadow in self._shadows.values():
            shadow.forget(first)
        self._picks = {number: pick for number, pick in self._picks.items() if number < first}
        self._refused = {number for number in self._refused if number < first}

    def of(self, combatant: str, version: int | None = None) -> Shadow:
        """Worked out at least as far as a version, by default the newest."""
        if not (shadow := self._shadows.get(combatant)):
            shadow = self._shadows[combatant] = Shadow(combatant, self._journal.index)
        version = self._journal.version if version is None else version
        if shadow.version < version:
            for moment, first in sorted(self._moments(shadow, version).items()):
                shadow.version = moment
                self._play(shadow, first, moment)
            shadow.version = version
        return shadow

    def up_to(self, combatant: str, number: int, version: int) -> Shadow:
        """Enough to tell it up to an entry, as of a version. An old foe is spared the time since."""
        if number < version:
            version = min(version, max(number, last_touched(self._journal, combatant)))
        return self.of(combatant, version)

    def would_be_refused(self, entry: Entry) -> bool:
        """Whether an action or a pick makes sense only with a secret, as treating a secret wound does."""
        # Picks and refusals are settled once, on whoever was the target then.
        command, _ = in_force(self._journal, subject_of(self._journal, entry), entry.number)
        if target := command.get("target"):
            self.of(target, entry.number)
        return entry.number in self._refused

    def _actions(self, shadow: Shadow, cut: Place, version: int) -> list[int]:
        """From a place on, in the order of the fight, as far as they had been recorded by a version."""
        index = self._journal.index
        shelves = index.actions.get(shadow.combatant, []), self._journal.of_kind("on_all")
        parts = (
            own[index.count_before(own, cut) : index.count_before(own, end_of(version))] for own in shelves
        )
        return sorted({number for part in parts for number in part if number <= version}, key=index.place)

    def _moments(self, shadow: Shadow, version: int) -> dict[int, Place]:
        """The versions that the shadow has yet to pass, each with the first place that it may change."""
        journal, index, inserted = self._journal, self._journal.index, self._journal.of_kind("inserted")
        since = shadow.version
        if not shadow.numbers:
            veiled = (*veiled_actions(journal, shadow.combatant), *veiled_actions(journal, None))
            since = min((number for number in veiled if number > since), default=version + 1) - 1
        if since >= version:
            return {}
        late = inserted[bisect_right(inserted, since) : bisect_right(inserted, version)]
        new = self._actions(shadow, min([end_of(since), *map(index.place, late)]), version)
        moments = {number: first_reached(journal, number) for number in new if number > since}
        if self._last_correction > since:
            said = corrections_to(journal, shadow.combatant)
            for later, first in said[bisect_left(said, (since + 1,)) : bisect_left(said, (version + 1,))]:
                moments[later] = min(first, moments.get(later, first))
        return moments

    def _play(self, shadow: Shadow, cut: Place, version: int) -> None:
        journal, index, newest = self._journal, self._journal.index, self._journal.entry(version)
        starts = [*map(index.place, shadow.numbers[:1])]
        if journal.is_action(newest) and is_veiled(journal, version) and cut <= index.place(version):
            starts.append(first_reached(journal, version))
        if not starts:
            return
        cut = max(cut, min(starts))
        if newest.type == "choose" and shadow.first_secret and not self._is_open(shadow, newest):
            self._refused.add(version)
        state = shadow.at(cut, version) or state_at(journal, shadow.combatant, cut, version)
        last = last_changed(journal, newest)
        for entry in map(journal.entry, self._actions(shadow, cut, version)):
            old = shadow.step(entry.number, version)
            if old and index.place(entry.number) > last and old.before == state:
                return
            if is_secret(journal, entry.number):
                shadow.first_secret = shadow.first_secret or entry.number
                # Whoever is brought back in secret can still be hit in the open.
                returns = entry.type == "enroll" and not is_undone(journal, entry, version)
                step = Step(version, state, (), replace(state, retired=False) if returns else state)
            else:
                facts = self._apply(shadow, entry, state, version)
                step = Step(version, state, facts, evolve(type(journal.rules()), state, facts))
            shadow.note(entry.number, step)
            state = step.after

    def _is_open(self, shadow: Shadow, choose: Entry) -> bool:
        journal, now = self._journal, choose.number
        subject, state = subject_of(journal, choose), shadow.at(end_of(now), now - 1)
        if not state or in_force(journal, subject, now)[0]["target"] != shadow.combatant:
            return True  # It is for another shadow to say.
        choices = (choice for choice in state.pending if choice.action == subject.header.id)
        return any(o.penalty == choose.header.command["penalty"] for each in choices for o in each.offers)

    def _apply(self, shadow: Shadow, entry: Entry, before: AnyCombatant, version: int) -> tuple[Fact, ...]:
        journal, number = self._journal, entry.number
        recast = recast_at(journal, entry)
        action, stands = action_in_force(journal, entry, max(version, recast))
        if not stands or target_of(action) not in (shadow.combatant, None):
            return ()
        is_new = version == number and bool(shadow.first_secret) and not recast
        if is_new:
            self._picks[number] = None
        elif self.would_be_refused(entry):
            return ()
        # One that had no step when it was recorded did in the shadow what it did in truth.
        truth = () if version == number else entry.facts.get(shadow.combatant, ())
        first = step.facts if (step := shadow.step(number, number)) else truth
        try:
            action = action if recast else self._with_known_pick(entry, action, version)
            facts = apply_rules(journal, entry, action, before, journal.secret, first, version)
        except RefusalError:
            if is_new and target_of(action):
                self._refused.add(number)
            return ()
        if is_new and not getattr(action, "penalty", None):
            self._picks[number] = journal.rules_for(entry, version).pick_made(facts)
        return facts

    def _with_known_pick(self, entry: Entry, action: Action, version: int) -> Action:
        """Without a pick that was made, by the rules or the GM, only because of a secret."""
        if not hasattr(action, "penalty"):
            return action
        penalty = entry.header.command.get("penalty") or self._picks.get(entry.number)
        for later, revision in revisions(self._journal, entry, version):
            match revision:
                case PenaltyChosen() if later is entry:
                    penalty = penalty if entry.number in self._picks else revision.penalty
                case _ if is_undone(self._journal, later, version):
                    pass
                case PenaltyChosen() if not self.would_be_refused(later):
                    penalty = revision.penalty
                case ActionAmended():
                    penalty = revision.changes.get("penalty", penalty)
        return replace(action, penalty=penalty)


def shadows(journal: Journal) -> Shadows | None:
    """None for a campaign that has never had a secret."""
    if not journal.index.secrets:
        return None
    known = journal.cache(Shadows)
    known.catch_up()
    return known


def in_shadow(
    journal: Journal, state: AnyCombatant, cut: Place | None = None, as_of: int | None = None
) -> AnyCombatant:
    """A true state as players know it. By default it is the newest; else say at which place it is."""
    if not (known := shadows(journal)):
        return state
    version = journal.version if as_of is None else as_of
    cut = cut or end_of(version)
    return known.up_to(state.id, cut[0], version).at(cut, version) or state
