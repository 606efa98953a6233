"""The amendments that would reveal an encounter's secret actions and hidden tokens, or a foe's true name.

Sent as one batch, they are undone in one step.
"""

from msgspec import Struct

from woundledger.engine.battlefield import Standing, moves_between
from woundledger.engine.commands import GetSecrets
from woundledger.engine.course import moment_of
from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.engine.revisions import as_amended, is_undone
from woundledger.engine.secrecy import as_known, is_secret, revealed_until
from woundledger.engine.timeline import state_of
from woundledger.rules.values import Json
from woundledger.views.encounters import Encounter
from woundledger.views.replay.scenes import find_encounter


class Secrets(Struct, frozen=True):
    amendments: list[Json]
    is_alias_amended: bool = False
    """Of a combatant: the GM has decided what players call it, whatever its enrolments said."""


def secrets_of(journal: Journal, query: GetSecrets) -> Secrets:
    if query.combatant is not None:
        return _true_name(journal, query.combatant)
    encounter = find_encounter(journal, query.encounter or "last")
    return Secrets([*_secret_actions(journal, encounter.number), *_hidden_tokens(journal, encounter)])


def _hidden_tokens(journal: Journal, encounter: Encounter) -> list[Json]:
    standing, known = Standing(), revealed_until(journal, encounter.number)
    for number in moves_between(journal, encounter.number, encounter.last):
        standing.follow(journal.entry(number))
        if number > known and any(place.hidden for place in standing.places.values()):
            return [_amendment(journal.entry(encounter.number), revealed=encounter.last)]
    return []


def _secret_actions(journal: Journal, encounter: int) -> list[Json]:
    later = map(journal.entry, sorted(number for number in journal.index.secrets if number > encounter))
    found = [
        entry
        for entry in later
        if moment_of(journal, entry).encounter == encounter and _is_revealable(journal, entry)
    ]
    # Revealing an action reveals what came of it.
    causes = {entry.number for entry in found}
    return [_amendment(each, secret=False) for each in found if _cause(journal, each) not in causes]


def _cause(journal: Journal, entry: Entry) -> int | None:
    cause = as_amended(journal, entry).get("cause")
    return journal.find(cause).number if cause else None


def _is_revealable(journal: Journal, entry: Entry) -> bool:
    """A first enrolment needs no revealing: players meet a creature in its first public action."""
    stands = journal.is_action(entry) and not journal.is_arrival(entry) and not is_undone(journal, entry)
    return stands and bool(as_amended(journal, entry).get("secret"))


def _true_name(journal: Journal, combatant: str) -> Secrets:
    journal.require_enrolled(combatant)
    state = state_of(journal, combatant)
    first, *later = (journal.find(each.action) for each in state.introductions)
    # Each of these set the alias for a time, and a replay shows any time.
    naming = [first, *(each for each in later if "alias" in as_amended(journal, each))]
    last = next(each for each in reversed(naming) if each is first or not is_secret(journal, each.number))
    is_amended = as_amended(journal, last).get("alias") != last.header.command.get("alias")
    known = as_known(journal, state)
    if (known.alias or (known.side == "party" and known.name)) == state.name:
        return Secrets([], is_amended)
    return Secrets([_amendment(each, alias=state.name) for each in naming], is_amended)


def _amendment(entry: Entry, **changes: object) -> Json:
    return {"type": "amend", "action": entry.number, "changes": changes}
