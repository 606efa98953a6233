"""Which entries are secret. Today's secrecy counts, so an action that is made secret leaves the past too."""

from woundledger.engine.combatant import AnyCombatant, known_without
from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.engine.revisions import as_amended, corrections_of, in_force, parties


def is_secret(journal: Journal, number: int, as_of: int | None = None) -> bool:
    if number not in journal.index.secrets:
        return False
    return bool(in_force(journal, journal.entry(number), as_of)[0].get("secret"))


def only_changes_secrecy(entry: Entry) -> bool:
    """An amendment that reveals or hides corrects nothing."""
    command = entry.header.command
    changed = [*command.get("changes", ())]
    return entry.type == "amend" and changed in (["secret"], ["revealed"]) and not command.get("linked")


def revealed_until(journal: Journal, encounter: int, as_of: int | None = None) -> int:
    """The last entry at which players may see its hidden tokens, or 0. Who hides later stays hidden."""
    return int(as_amended(journal, journal.entry(encounter), as_of).get("revealed", 0))


def public_since(journal: Journal, number: int) -> int | None:
    """The version since which players have been able to see an entry. None while it is secret."""
    if number not in journal.index.secrets:
        return number
    if is_secret(journal, number):
        return None
    later = corrections_of(journal, journal.entry(number))
    return max((each for each in later if is_secret(journal, number, each - 1)), default=number)


def recast_at(journal: Journal, entry: Entry) -> int:
    """The last version at which an action got another attacker or target while it was secret, or 0.

    Once it is revealed, players still learn nothing of what it said before that.
    """
    if entry.number not in journal.index.secrets:
        return 0
    recasts = (
        each
        for each in corrections_of(journal, entry)
        if is_secret(journal, entry.number, each - 1)
        and parties(journal, entry, each - 1) != parties(journal, entry, each)
    )
    return max(recasts, default=0)


def as_known(journal: Journal, combatant: AnyCombatant) -> AnyCombatant:
    """Under the name, alias and side that players have been told."""
    if not journal.index.secrets:
        return combatant
    return known_without(combatant, lambda action: is_secret(journal, journal.index.numbers[action]))
