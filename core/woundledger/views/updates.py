"""The updates that keep a client in step with a campaign."""

from collections.abc import Iterable

from msgspec import Struct

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.engine.timeline import present, state_of
from woundledger.engine.without_secrets import in_shadow
from woundledger.rules.display import CombatantState
from woundledger.views.history import changed_since
from woundledger.views.in_play import changed_by
from woundledger.views.names import label
from woundledger.views.players import SeenChoice, SeenCombatant, seen_choice, seen_combatant
from woundledger.views.rows import Row, row
from woundledger.views.state import Pending, open_choices, pending, publish


class PlayersView(Struct, frozen=True):
    """Keyed by true ids, for the GM's tab to hand out. Only the values may reach players."""

    combatants: dict[str, SeenCombatant]
    choices: dict[str, SeenChoice]
    """Every open choice that a player may answer, by its action."""


class Update(Struct, frozen=True, tag="update"):
    version: int
    checksum: str
    combatants: dict[str, CombatantState]
    """The whole new state of those that changed, and only those."""
    retired: list[str]
    pending: list[Pending]
    """Every open choice."""
    players: PlayersView
    rows: list[Row]
    """The new entries and those that they reworked, oldest first."""


def players_view(journal: Journal, combatants: Iterable[AnyCombatant]) -> PlayersView:
    choices = open_choices(journal, (in_shadow(journal, each) for each in present(journal).values()))
    return PlayersView(
        {each.id: seen_combatant(journal, each) for each in combatants},
        {choice.action: seen for choice in choices if (seen := seen_choice(journal, choice))},
    )


def rows_of(journal: Journal, entries: Iterable[Entry]) -> list[Row]:
    return [row(journal, entry) for entry in entries if entry.is_told]


def update(journal: Journal, since: int, checksum: str) -> Update:
    everyone = present(journal)
    entries = [journal.entry(number) for number in changed_since(journal, since)]
    rows = rows_of(journal, entries)
    touched = dict.fromkeys(each.command["target"] for each in rows if "target" in each.command)
    for entry in entries:
        touched |= dict.fromkeys(changed_by(entry))
    # New tables can change how anyone looks, and a new alias whom anyone was wounded by.
    if any(
        each.type == "tables" or (each.type == "enroll" and (each.undoable or each.number <= since))
        for each in rows
    ):
        touched |= dict.fromkeys(everyone)
    # The players' view of a creature can also change with a secret alone, or with whom they have met.
    if journal.index.secrets:
        on_all = any(map(journal.is_on_all, entries))
        arrivals = set(journal.of_kind("secret_arrival"))
        touched |= {each: None for each in everyone if on_all or journal.index.enrolments[each] in arrivals}
    here = [everyone[each] for each in touched if each in everyone]
    return Update(
        journal.version,
        checksum,
        _changed(journal, here, since),
        [each for each in touched if each not in everyone and _before(journal, each, since)],
        pending(journal, everyone.values()),
        players_view(journal, here),
        rows,
    )


def _changed(journal: Journal, combatants: list[AnyCombatant], since: int) -> dict[str, CombatantState]:
    changed = {}
    for now in combatants:
        before = _before(journal, now.id, since)
        was, is_now = label(journal, before, since) if before else None, label(journal, now)
        if before != now or was != is_now or journal.rules(since) is not journal.rules():
            published = publish(journal.rules(), now, is_now)
            if (
                not before
                or before.body.hp != now.body.hp
                or publish(journal.rules(since), before, was) != published
            ):
                changed[now.id] = published
    return changed


def _before(journal: Journal, combatant: str, since: int) -> AnyCombatant | None:
    if journal.index.enrolments[combatant] > since:
        return None
    before = state_of(journal, combatant, since)
    return None if before.retired else before
