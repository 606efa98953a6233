"""The one place that decides what players may see. Flags, chat cards and the players' replay all use it.

They see no id, no true name or number of a foe, and nothing of a secret action: apart from a hero's own
hit points, they see the fight of `engine/without_secrets.py`.
"""

from collections.abc import Callable
from functools import partial
from hashlib import blake2s

from msgspec import Struct
from msgspec.structs import replace

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.events import Entry
from woundledger.engine.index import Place
from woundledger.engine.journal import Journal
from woundledger.engine.secrecy import as_known, is_secret, only_changes_secrecy, recast_at
from woundledger.engine.timeline import state_of
from woundledger.engine.undoing import subject_of
from woundledger.engine.without_secrets import in_shadow, shadows
from woundledger.rules.display import Line, Region, Severity, Vitality
from woundledger.rules.facts import ChoiceOpened, Offer
from woundledger.rules.values import Side
from woundledger.views.looks import abridged, look_at
from woundledger.views.names import known_as
from woundledger.views.narration import corrected_by, is_correction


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
    vitality: Vitality
    figure: str
    marks: dict[Region, Severity]
    summary: list[str]
    hurts: list[SeenHurt]


class SeenChoice(Struct, frozen=True):
    key: str
    target: str
    """By the name that players know."""
    location: str | None
    offers: list[Offer]
    chooser: str
    """The key of the creature whose player picks."""


def key(journal: Journal, name: str) -> str:
    """A stable stand-in for an id, which may well spell out a name."""
    return blake2s(name.encode(), key=journal.secret, digest_size=8, person=b"players").hexdigest()


def is_unseen(journal: Journal, entry: Entry) -> bool:
    """Whether players know nothing of an entry: it is secret, or there would be none without a secret."""
    if is_secret(journal, entry.number) or only_changes_secrecy(entry):
        return True
    if (known := shadows(journal)) and known.would_be_refused(entry):
        return True
    return is_correction(journal, entry) and all(
        is_unseen(journal, corrected) or entry.number <= recast_at(journal, subject_of(journal, corrected))
        for corrected in corrected_by(journal, entry)
    )


def is_foe(journal: Journal, combatant: AnyCombatant) -> bool:
    """Then or now: an ally who turns out to be a foe keeps its earlier numbers to itself too."""
    return any(as_known(journal, each).side == "foe" for each in (combatant, state_of(journal, combatant.id)))


def visible_text(lines: list[Line], of_foe: bool) -> list[str]:
    return [text for line in lines if (text := line.discreet if of_foe else line.text)]


def seen_combatant(
    journal: Journal,
    combatant: AnyCombatant,
    cut: Place | None = None,
    as_of: int | None = None,
    name_of: Callable[[str], str] | None = None,
    *,
    in_full: bool = True,
) -> SeenCombatant:
    """Of the newest state, or of the one at a place, by today's outcomes or those of a version.

    `name_of` stands in for `known_as`, for a caller that remembers its answers.
    """
    name_of = name_of or partial(known_as, journal)
    shadow = in_shadow(journal, combatant, cut, as_of)
    combatant = as_known(journal, combatant)
    rules, foe = journal.rules(as_of, cut), is_foe(journal, combatant)
    shadow = shadow if in_full else abridged(rules, shadow)
    look, figure = look_at(rules, shadow.body), rules.figure(shadow.body)
    hp, max_hp = (None, None) if foe else (combatant.body.hp, combatant.body.max_hp)
    hurts = [
        SeenHurt(hurt.location, cost, hurt.attacker and name_of(hurt.attacker), hurt.condition)
        for hurt in look.hurts
        if (cost := hurt.cost.discreet if foe else hurt.cost.text)
    ]
    name, summary = name_of(combatant.id), visible_text(look.summary, foe)
    side, vitality = combatant.side, rules.vitality(shadow.body, combatant.side)
    return SeenCombatant(
        key(journal, combatant.id), name, side, hp, max_hp, vitality, figure, look.marks, summary, hurts
    )


def seen_choice(journal: Journal, choice: ChoiceOpened) -> SeenChoice | None:
    """Of a choice of a shadow. None for one that is the GM's alone: a foe's, or nobody's."""
    if not choice.chooser or is_foe(journal, state_of(journal, choice.chooser)):
        return None
    # What the cap leaves would give away a foe's stat.
    foe = is_foe(journal, state_of(journal, choice.target))
    offers = [replace(offer, origin="", room=None if foe else offer.room) for offer in choice.offers]
    target, chooser = known_as(journal, choice.target), key(journal, choice.chooser)
    return SeenChoice(key(journal, choice.action), target, choice.location, offers, chooser)
