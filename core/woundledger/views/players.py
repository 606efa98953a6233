"""The one place that decides what players may see. Flags, chat cards and the players' replay all use it.

They see no id, no true name or number of a foe, and nothing of a secret action.
"""

from hashlib import blake2s

from msgspec import Struct
from msgspec.structs import replace

from woundledger.ledger.combatant import AnyCombatant, known_without
from woundledger.ledger.journal import Journal
from woundledger.ledger.standing import as_amended
from woundledger.ledger.timeline import state_of
from woundledger.rules.display import Line, Region, Severity
from woundledger.rules.facts import ChoiceOpened, Offer
from woundledger.rules.values import Side


class SeenHurt(Struct, frozen=True, omit_defaults=True):
    location: str
    cost: str
    attacker: str | None
    """By the name that players know."""
    condition: str | None = None


class SeenCombatant(Struct, frozen=True):
    key: str
    name: str
    side: Side
    hp: int | None
    max_hp: int | None
    marks: dict[Region, Severity]
    summary: list[str]
    hurts: list[SeenHurt]


class SeenChoice(Struct, frozen=True):
    key: str
    target: str
    """By the name that players know."""
    location: str | None
    offers: list[Offer]


def key(journal: Journal, name: str) -> str:
    """A stable stand-in for an id, which may well spell out a name."""
    return blake2s(name.encode(), key=journal.secret, digest_size=8, person=b"players").hexdigest()


def as_known(journal: Journal, combatant: AnyCombatant) -> AnyCombatant:
    """Under the name, alias and side that players have been told."""
    if not journal.index.secrets:
        return combatant
    return known_without(combatant, lambda action: is_secret(journal, action))


def known_as(journal: Journal, combatant: str) -> str:
    """Its alias today. A foe without one is only a number, since its name may be the surprise."""
    now = as_known(journal, state_of(journal, combatant))
    if now.alias or now.side == "party":
        return now.alias or now.name
    return f"Foe {journal.index.foes[combatant]}"


def is_secret(journal: Journal, action: str) -> bool:
    return action in journal.index.secrets and bool(as_amended(journal, journal.find(action)).get("secret"))


def is_foe(journal: Journal, combatant: AnyCombatant) -> bool:
    """Then or now: an ally who turns out to be a foe keeps its earlier numbers to itself too."""
    return any(as_known(journal, each).side == "foe" for each in (combatant, state_of(journal, combatant.id)))


def overheard(lines: list[Line], of_foe: bool) -> list[str]:
    return [text for line in lines if (text := line.discreet if of_foe else line.text)]


def seen_combatant(journal: Journal, combatant: AnyCombatant, as_of: int | None = None) -> SeenCombatant:
    combatant = as_known(journal, combatant)
    rules, foe = journal.rules(as_of), is_foe(journal, combatant)
    look = rules.look(seen_body(journal, combatant))
    hp, max_hp = (None, None) if foe else (combatant.body.hp, combatant.body.max_hp)
    hurts = [
        SeenHurt(hurt.location, cost, hurt.attacker and known_as(journal, hurt.attacker), hurt.condition)
        for hurt in look.hurts
        if (cost := hurt.cost.discreet if foe else hurt.cost.text)
    ]
    name, summary = known_as(journal, combatant.id), overheard(look.summary, foe)
    return SeenCombatant(
        key(journal, combatant.id), name, combatant.side, hp, max_hp, look.marks, summary, hurts
    )


def seen_body(journal: Journal, combatant: AnyCombatant) -> object:
    if not journal.index.secrets:
        return combatant.body
    return journal.rules().without(combatant.body, lambda action: is_secret(journal, action))


def seen_choice(journal: Journal, choice: ChoiceOpened) -> SeenChoice | None:
    """None for a choice that is the GM's alone: a foe's, nobody's, or a secret one."""
    if (
        not choice.chooser
        or is_foe(journal, state_of(journal, choice.chooser))
        or is_secret(journal, choice.action)
    ):
        return None
    # What the cap leaves would give away a foe's stat.
    foe = is_foe(journal, state_of(journal, choice.target))
    offers = [
        replace(offer, origin="", room=None if foe else offer.room) for offer in open_offers(journal, choice)
    ]
    if not offers:
        return None
    return SeenChoice(key(journal, choice.action), known_as(journal, choice.target), choice.location, offers)


def open_offers(journal: Journal, choice: ChoiceOpened) -> tuple[Offer, ...]:
    return tuple(offer for offer in choice.offers if not is_secret(journal, offer.origin))
