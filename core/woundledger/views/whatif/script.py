"""`Script`: the standing actions of a campaign or an encounter, read once to be played under any rules."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from woundledger.engine.adoptions import adopt
from woundledger.engine.apply_rules import context_of, decide_on, target_of
from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.events import Entry, PenaltyChosen
from woundledger.engine.index import START, end_of
from woundledger.engine.journal import Journal
from woundledger.engine.late_damage import late_damage
from woundledger.engine.parse import read
from woundledger.engine.revisions import is_undone, outcomes, revisions
from woundledger.engine.rework import action_in_force
from woundledger.engine.timeline import state_at, step
from woundledger.errors import RefusalError
from woundledger.rules.actions import Action, Blow
from woundledger.rules.dice import check_dice
from woundledger.rules.interface import AnyRuleSet, Context
from woundledger.rules.values import Json
from woundledger.views.encounters import Encounter
from woundledger.views.replay.scenes import SceneRange, find_encounter


class Question(Struct, frozen=True, kw_only=True):
    """What it leaves out stays as the campaign had it at each action."""

    options: Json = {}
    tables: Json | None = None
    encounter: int | str | None = None
    """Its number, its name or `last`. It starts as it really did. By default, the whole campaign."""


class Cue(NamedTuple):
    """One entry, as it bears on one combatant."""

    entry: Entry
    target: str
    action: Action | None
    """None if it does not stand. Its sheet may still have been observed."""
    context: Context
    was: AnyCombatant
    """As it really was just before."""
    own: AnyRuleSet
    other: AnyRuleSet
    misfit: str = ""
    """Why the other tables would have refused it."""


class Script:
    def __init__(self, journal: Journal, question: Question) -> None:
        self.journal = journal
        options = read(question.options, [type(journal.rules())])
        change = {"tables": question.tables, "options": options}
        self._other = cache(partial(adopt, command=change))
        self.encounter: Encounter | None = None
        self._range, self._start = SceneRange(1, journal.version), START
        if question.encounter is not None:
            self.encounter = fight = find_encounter(journal, question.encounter)
            self._range, self._start = SceneRange(fight.number, fight.last), end_of(fight.number)
        self.own = journal.rules(at=end_of(self._range.last))
        """The rules at the end, as is `other`."""
        self.other = self._other(self.own)
        self.differs = False
        """Whether the rules have differed at any cue so far."""
        self.cast: dict[str, AnyCombatant] = {}
        """The party and everyone whom the cues have named so far, as they were at the start."""
        self.actual: dict[str, AnyCombatant] = {}
        """The same, as they really were after those cues."""
        for arrival in journal.of_kind("party"):
            if arrival < self._range.first:
                self._join(journal.entry(arrival).header.command["combatant"])

    def __len__(self) -> int:
        return self._range.last - self._range.first + 1

    def entries(self) -> Iterator[Entry]:
        return map(self.journal.entry, self._range.in_order(self.journal))

    def cues(self, entry: Entry) -> Iterator[Cue]:
        journal = self.journal
        if not journal.is_action(entry):
            return
        action, stands = action_in_force(journal, entry)
        target = target_of(action)
        for named in filter(None, (target, getattr(action, "attacker", None))):
            self._join(named)
        if journal.is_arrival(entry):
            return
        own = journal.rules_for(entry)
        other = self._other(own)
        self.differs = self.differs or (own.options, own.document) != (other.options, other.document)
        recorded = outcomes(journal, entry)
        struck = {target: None} if target else dict.fromkeys([*self.cast, *recorded])
        for combatant in dict.fromkeys([*struck, *([entry.observed.target] if entry.observed else ())]):
            self._join(combatant)
            was = self.actual[combatant]
            cue = Cue(entry, combatant, None, self._context(entry, action, combatant), was, own, other)
            yield self._standing(cue, action) if stands and combatant in struck else cue
            self.actual[combatant] = step(journal, was, entry, recorded.get(combatant, ()))

    def _join(self, combatant: str) -> None:
        if combatant not in self.cast:
            self.cast[combatant] = self.actual[combatant] = state_at(self.journal, combatant, self._start)

    def _context(self, entry: Entry, action: Action, target: str) -> Context:
        parties = filter(None, (target, getattr(action, "attacker", None)))
        foes = [each for each in parties if self.actual[each].side == "foe"]  # No rule changes a side.
        return context_of(self.journal, entry, action, target, self.journal.secret, foes.__contains__)

    def _standing(self, cue: Cue, action: Action) -> Cue:
        journal, context = self.journal, cue.context
        if isinstance(action, Blow) and (cue.own.waits_for_damage or cue.other.waits_for_damage):
            context = context._replace(late=late_damage(journal, cue.entry, cue.target))
        cue = cue._replace(action=action, context=context)
        return cue._replace(action=self._less_automatic_pick(cue, action), misfit=self._misfit(cue, action))

    def _less_automatic_pick(self, cue: Cue, action: Action) -> Action:
        """A pick that the rules made is theirs to make again, unless a correction has made it matter."""
        journal, entry = self.journal, cue.entry
        picks = [
            later
            for later, said in revisions(journal, entry)
            if (isinstance(said, PenaltyChosen) or "penalty" in getattr(said, "changes", ()))
            and (later is entry or not is_undone(journal, later))
        ]
        if picks != [entry] or not hasattr(action, "penalty"):
            return action
        unpicked = replace(action, penalty=None)
        try:
            facts = decide_on(cue.own, entry.header.id, unpicked, cue.was, cue.context)
        except RefusalError:
            return unpicked
        recorded = outcomes(journal, entry).get(cue.target, ())
        return unpicked if cue.own.pick_made(facts) == cue.own.pick_made(recorded) else action

    def _misfit(self, cue: Cue, action: Action) -> str:
        journal, entry = self.journal, cue.entry
        if cue.other.document == journal.rules_for(entry, entry.number).document:
            return ""  # It was checked against these when it was recorded.
        try:
            check_dice(getattr(action, "dice", {}), cue.other.dice)
            cue.other.check(cue.was.body, action)
        except RefusalError as refusal:
            return refusal.message
        return ""
