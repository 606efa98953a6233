"""What the ledger holds at a moment, asked afresh each time and not carried along as a replay does."""

from msgspec.structs import replace

from woundledger.engine.index import end_of
from woundledger.engine.timeline import state_at
from woundledger.engine.without_secrets import in_shadow
from woundledger.views.players import seen_combatant
from woundledger.views.replay import Status
from woundledger.views.state import publish


def play(fight, campaign):
    """In several encounters, so that corrections reach back from one into another."""
    for place, command in enumerate(fight.commands(campaign)):
        campaign.send(command)
        if place > 4 and fight.chance.random() < 0.05:
            campaign.send({"type": fight.chance.choice(["begin", "end"])})


def held_at(journal, number, view, for_players=False):
    """A standing for each combatant. One who is not yet enrolled may be awaited, or drawn in early."""
    for combatant, enrolled in journal.index.enrolments.items():
        as_of, cut = (number, end_of(number)) if view == "table" else (None, journal.index.after(number))
        state = state_at(journal, combatant, cut, as_of)
        held = publish(journal.rules(as_of, cut), state)
        shown = seen_combatant(journal, state, cut, as_of) if for_players else held
        # Players know nothing of a secret retirement.
        known = in_shadow(journal, state, cut, as_of) if for_players else state
        status = Status(
            name=shown.name,
            presence="gone" if known.retired else "here",
            hp=shown.hp,
            max_hp=shown.max_hp,
            temp_hp=0 if for_players and shown.hp is None else getattr(held, "temp_hp", 0),
            vitality=shown.vitality,
            figure=shown.figure,
            marks=shown.marks,
            summary=shown.summary,
        )
        yield status
        if enrolled > cut[0] or number in journal.index.places:
            yield replace(status, presence="awaited")
