"""How a campaign or an encounter would have ended under other rules, with the dice that it had."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from woundledger.engine.apply_rules import decide_on
from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.course import moment_of
from woundledger.engine.journal import Journal
from woundledger.engine.revisions import outcomes
from woundledger.engine.timeline import step
from woundledger.errors import RefusalError
from woundledger.rules.display import Vitality
from woundledger.rules.facts import Fact
from woundledger.rules.interface import AnyRuleSet
from woundledger.rules.values import Side, counted
from woundledger.views.headlines import headline
from woundledger.views.looks import look_at
from woundledger.views.names import label
from woundledger.views.narration import passage
from woundledger.views.state import State, as_pending, place_of, publish
from woundledger.views.table_changes import rule_changes
from woundledger.views.whatif.script import Cue, Question, Script

MOST_NAMED = 8
"""How many creatures the short form tells of. The party comes first."""


class Fate(Struct, frozen=True):
    hp: int | None
    vitality: Vitality
    summary: list[str]
    """Its wounds, as its token lists them."""
    open_picks: int

    def parts(self) -> list[str]:
        return [
            *[self.vitality] * (self.vitality != "up"),
            *[f"{self.hp} hit points"] * (self.hp is not None),
            *(self.summary or ["no wounds"]),
            *[counted(self.open_picks, "open pick")] * bool(self.open_picks),
        ]

    def __str__(self) -> str:
        return "; ".join(self.parts())


class Ending(Struct, frozen=True):
    combatant: str
    name: str
    side: Side
    did: Fate
    would: Fate


class Parting(Struct, frozen=True):
    """The first action that would have left someone otherwise."""

    action: str
    number: int
    round: int | None
    headline: str
    did: list[str]
    would: list[str]


class WhatIf(Struct, frozen=True, kw_only=True):
    """For the GM alone: it includes secret actions."""

    subject: str
    """The encounter's name, or "the campaign"."""
    changes: list[str]
    """How the other rules differ from those in force at the end."""
    endings: list[Ending]
    """Of the party, and then of everyone else who took part."""
    parting: Parting | None
    left_out: list[str]
    """The actions that the other tables would have refused, and why."""
    sentences: list[str]
    """The short form of all the above."""
    state: State
    """The end under the other rules."""


def what_if(
    journal: Journal, question: Question, progress: Callable[[int, int], None] = lambda done, total: None
) -> WhatIf:
    script = Script(journal, question)
    played: dict[str, AnyCombatant] = {}
    parting, left_out = None, {}
    for done, entry in enumerate(script.entries(), 1):
        for cue in script.cues(entry):
            before = played.get(cue.target) or script.cast[cue.target]
            facts = _facts(cue, before)
            played[cue.target] = after = step(journal, before, entry, facts)
            parting = parting or _parting(journal, cue, before, facts, after)
            if cue.misfit:
                left_out[entry.number] = f"#{entry.number} ({headline(journal, entry)}): {cue.misfit}"
        progress(done, len(script))
    everyone = [*(script.cast | played).values()]
    endings = sorted((_ending(script, each) for each in everyone), key=lambda each: each.side != "party")
    subject = script.encounter.name if script.encounter else "the campaign"
    return WhatIf(
        subject=subject,
        changes=rule_changes(script.own, script.other),
        endings=endings,
        parting=parting,
        left_out=[*left_out.values()],
        sentences=[*_sentences(subject, endings, parting, len(left_out))],
        state=_state(script, [each for each in everyone if not each.retired]),
    )


def _facts(cue: Cue, before: AnyCombatant) -> tuple[Fact, ...]:
    if cue.action is None or cue.misfit:
        return ()
    try:
        return decide_on(cue.other, cue.entry.header.id, cue.action, before, cue.context)
    except RefusalError:
        return ()  # Had it been sent into this state, it would have been refused, and done nothing.


def _parting(
    journal: Journal, cue: Cue, before: AnyCombatant, facts: tuple[Fact, ...], after: AnyCombatant
) -> Parting | None:
    entry = cue.entry
    recorded = outcomes(journal, entry).get(cue.target, ())
    if facts == recorded:
        return None
    did = passage(cue.own, recorded, cue.was)
    # Both as the same rules show them, or a cap that reads otherwise would part them at any action.
    if _fate(cue.own, did.after) == _fate(cue.own, after):
        return None
    steps = ([line.text for line in each.lines] for each in (did, passage(cue.other, facts, before)))
    title, in_round = headline(journal, entry), moment_of(journal, entry).round
    return Parting(entry.header.id, entry.number, in_round, title, *(each or ["nothing"] for each in steps))


def _ending(script: Script, would: AnyCombatant) -> Ending:
    did = script.actual[would.id]
    name = label(script.journal, did)
    return Ending(did.id, name, did.side, _fate(script.own, did), _fate(script.other, would))


def _fate(rules: AnyRuleSet, combatant: AnyCombatant) -> Fate:
    body, side = combatant.body, combatant.side
    summary = [line.text for line in look_at(rules, body).summary]
    picks = 0 if rules.is_past_caring(body, side) else len(combatant.pending)
    return Fate(body.hp, rules.vitality(body, side), summary, picks)


def _state(script: Script, present: list[AnyCombatant]) -> State:
    journal, rules = script.journal, script.other
    living = (each for each in present if not rules.is_past_caring(each.body, each.side))
    choices = sorted((c for each in living for c in each.pending), key=lambda c: place_of(journal, c))
    combatants = {each.id: publish(rules, each, label(journal, each)) for each in present}
    return State(combatants, [*map(as_pending, choices)])


def _sentences(subject: str, endings: list[Ending], parting: Parting | None, left_out: int) -> Iterator[str]:
    changed = [each for each in endings if each.did != each.would]
    how = f"otherwise for {counted(len(changed), 'creature')}" if changed else "just as it did"
    yield f"With the same dice, {subject} would have ended {how}."
    for each in changed[:MOST_NAMED]:
        yield f"{each.name} ended with: {each.did}. Under these rules: {each.would}."
    if parting:
        when = f" in round {parting.round}" if parting.round else ""
        yield (
            f"They first part at #{parting.number} ({parting.headline}){when}. "
            f"It went: {'; '.join(parting.did)}. It would have gone: {'; '.join(parting.would)}."
        )
    if left_out:
        yield f"These tables would have refused {counted(left_out, 'action')}, which counted for nothing."
