"""What players may know of one entry."""

from msgspec import Struct
from msgspec.structs import replace

from woundledger.ledger.events import Entry
from woundledger.ledger.journal import Journal
from woundledger.ledger.judge import target_of
from woundledger.ledger.standing import in_force
from woundledger.rules.dice import Roll
from woundledger.rules.facts import ChoiceOpened
from woundledger.views.narration import Passage, Story, corrected_by, headline, is_correction, passage
from woundledger.views.players import is_foe, is_secret, key, open_offers, overheard, seen_body


class SeenRow(Struct, frozen=True, kw_only=True):
    key: str
    headline: str
    steps: list[str] = []
    dice: list[Roll] = []
    target: str | None = None
    """An opaque key, as is `attacker`."""
    attacker: str | None = None
    location: str | None = None
    critical: bool = False
    reminders: list[str] = []


def is_secret_entry(journal: Journal, entry: Entry) -> bool:
    """By today's secrecy, so that an action made secret later vanishes from the past as well."""
    if not journal.index.secrets:
        return False
    if in_force(journal, entry)[0].get("secret"):
        return True
    return is_correction(journal, entry) and all(
        is_secret_entry(journal, corrected) for corrected in corrected_by(journal, entry)
    )


def seen_row(journal: Journal, entry: Entry, told: Story, as_of: int | None = None) -> SeenRow | None:
    if is_secret_entry(journal, entry):
        return None
    own_key = key(journal, entry.header.id)
    title = headline(journal, entry, as_of, told.action, for_players=True)
    if told.action is None or told.is_on_all:
        # An action on everyone would name those who are hidden.
        return SeenRow(key=own_key, headline=title)
    target, attacker = target_of(told.action), getattr(told.action, "attacker", None)
    told = told._replace(passages=[unspoilt(journal, entry, each) for each in told.passages])
    of_foe = any(is_foe(journal, each.before) for each in told.passages)
    return SeenRow(
        key=own_key,
        headline=title,
        steps=[text for each in told.passages for text in overheard(each.lines, of_foe)],
        dice=told.dice(),
        target=target and key(journal, target),
        attacker=attacker and key(journal, attacker),
        location=told.result.get("location"),
        critical=told.result.get("critical", False),
        reminders=[] if of_foe else told.result.get("reminders", []),
    )


def unspoilt(journal: Journal, entry: Entry, told: Passage) -> Passage:
    """Told without the wounds of secret actions, which a running total or a later roll would betray."""
    body = seen_body(journal, told.before)
    if body == told.before.body:
        return told
    facts = [
        replace(fact, offers=open_offers(journal, fact)) if isinstance(fact, ChoiceOpened) else fact
        for fact in told.facts
        if not is_secret(journal, fact.origin)
    ]
    return passage(journal.rules(entry.number), facts, replace(told.before, body=body))
