"""A replay's audience, the GM or the players, which filters all that the replay says."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from woundledger.engine.apply_rules import target_of
from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.events import Entry
from woundledger.engine.index import Place, end_of
from woundledger.engine.journal import Journal
from woundledger.engine.secrecy import as_known, is_secret, recast_at
from woundledger.engine.sightings import first_sightings
from woundledger.engine.timeline import state_at, state_of
from woundledger.engine.without_secrets import in_shadow
from woundledger.rules.dice import Roll
from woundledger.rules.display import Line, Look
from woundledger.rules.interface import AnyRuleSet
from woundledger.views.consequences import consequences
from woundledger.views.encounters import Encounter
from woundledger.views.headlines import headline
from woundledger.views.in_play import party
from woundledger.views.looks import abridged
from woundledger.views.names import known_as, label
from woundledger.views.narration import Story, is_correction
from woundledger.views.player_rows import seen_story, seen_words
from woundledger.views.players import is_foe, is_unseen, key, seen_combatant, visible_text
from woundledger.views.replay.model import Member, Presence, Status
from woundledger.views.replay.scenes import SceneRange, subjects


class Telling(NamedTuple):
    headline: str
    steps: list[str]
    dice: list[Roll]
    reminders: list[str]


class GameMaster:
    is_gm = True

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._looks: dict[str, tuple[tuple[AnyRuleSet, object], Look]] = {}

    def look(self, combatant: AnyCombatant, rules: AnyRuleSet) -> Look:
        """The last one of each combatant is kept, since both views ask."""
        asked, look = self._looks.get(combatant.id, (None, None))
        if look is None or asked != (rules, combatant.body):
            look = rules.look(abridged(rules, combatant).body)
            self._looks[combatant.id] = (rules, combatant.body), look
        return look

    def sees(self, entry: Entry) -> bool:
        return True

    def sees_arrival(self, enrolment: Entry) -> bool:
        """Of someone who goes on to take a visible part."""
        return True

    def knows_numbers(self, combatant: AnyCombatant) -> bool:
        return True

    def hears(self, lines: list[Line], about: AnyCombatant) -> list[str]:
        return visible_text(lines, of_foe=not self.knows_numbers(about))

    def may_name(self, weapon: str, wielder: AnyCombatant) -> bool:
        return True

    def meets(self, combatant: str) -> int:
        """The version from which it is known to be there."""
        return self.journal.index.enrolments[combatant]

    def reads_at(self, action: Entry, as_of: int | None) -> int | None:
        """The version by which to word an action that is shown as of another."""
        return as_of

    def witnesses(self, entry: Entry, told: Story) -> Story:
        return told

    def has_left(self, combatant: AnyCombatant, cut: Place, as_of: int | None) -> bool:
        return combatant.retired

    def title(self, encounter: Encounter) -> str:
        return encounter.name

    def bystanders(self, scene_range: SceneRange) -> Iterable[str]:
        """Those to show although nothing happens to them: the party, and whoever is new."""
        journal, last = self.journal, scene_range.last
        entries = map(journal.entry, range(scene_range.first, last + 1))
        enrolled = (each.header.command["combatant"] for each in entries if each.type == "enroll")
        new = (each for each in enrolled if journal.index.enrolments[each] >= scene_range.first)
        return (each for each in (*party(journal, last), *new) if not state_of(journal, each, last).retired)

    def member(self, combatant: str, last: int) -> Member:
        state = state_at(self.journal, combatant, end_of(last))
        return Member(label(self.journal, state), state.side, key(self.journal, combatant))

    def status(self, combatant: AnyCombatant, presence: Presence, cut: Place, as_of: int | None) -> Status:
        rules, body = self.journal.rules(as_of, cut), combatant.body
        look = self.look(combatant, rules)
        return Status(
            name=label(self.journal, combatant, as_of),
            presence=presence,
            hp=body.hp,
            max_hp=body.max_hp,
            temp_hp=rules.tally(body).temp_hp,
            vitality=rules.vitality(body, combatant.side),
            figure=rules.figure(body),
            marks=look.marks,
            summary=[line.text for line in look.summary],
        )

    def tell(self, entry: Entry, told: Story, as_of: int | None, cast: Mapping[str, AnyCombatant]) -> Telling:
        if action := told.action:
            # The names are at hand. Looking them up at a past version would fold each combatant again.
            ids = {"target": target_of(action), "attacker": getattr(action, "attacker", None)}
            names = {role: id_ and label(self.journal, cast[id_], as_of) for role, id_ in ids.items()}
            title = action.headline().format_map(names)
            return Telling(title, told.steps(), told.dice(), told.result.get("reminders", []))
        steps = []
        if is_correction(self.journal, entry) or entry.is_inserted:
            reason = entry.header.command.get("reason")
            steps = [f"Reason: {reason}"] * bool(reason) + consequences(self.journal, entry)
        return Telling(headline(self.journal, entry, as_of), steps, [], [])


class Players(GameMaster):
    """Says only what the players' view has let through."""

    is_gm = False

    def sees(self, entry: Entry) -> bool:
        if is_unseen(self.journal, entry):
            return False
        # Enrolling or retiring, and putting either right, can name a creature that they never met.
        about = [entry]
        if is_correction(self.journal, entry):
            about = subjects(self.journal, entry, lambda each: not is_unseen(self.journal, each))
        return not about or any(each.type not in ("enroll", "retire") for each in about)

    def sees_arrival(self, enrolment: Entry) -> bool:
        return not is_secret(self.journal, enrolment.number)

    def knows_numbers(self, combatant: AnyCombatant) -> bool:
        return not is_foe(self.journal, combatant)

    def may_name(self, weapon: str, wielder: AnyCombatant) -> bool:
        """A "Vampire Bite" would unmask the pale stranger."""
        true_names = f"{wielder.name} {state_of(self.journal, wielder.id).name}"
        withheld = _words(true_names) - _words(known_as(self.journal, wielder.id))
        return not any(word.startswith(name) for word in _words(weapon) for name in withheld)

    def meets(self, combatant: str) -> int:
        enrolled = super().meets(combatant)
        return first_sightings(self.journal).get(enrolled, enrolled)

    def reads_at(self, action: Entry, as_of: int | None) -> int | None:
        return as_of and max(as_of, recast_at(self.journal, action))

    def witnesses(self, entry: Entry, told: Story) -> Story:
        return seen_story(self.journal, entry, told)

    def has_left(self, combatant: AnyCombatant, cut: Place, as_of: int | None) -> bool:
        return in_shadow(self.journal, combatant, cut, as_of).retired

    def title(self, encounter: Encounter) -> str:
        return encounter.alias if self.sees(self.journal.entry(encounter.number)) else "An encounter"

    def bystanders(self, scene_range: SceneRange) -> Iterable[str]:
        return ()

    def member(self, combatant: str, last: int) -> Member:
        known = as_known(self.journal, state_at(self.journal, combatant, end_of(last)))
        return Member(known_as(self.journal, combatant), known.side, key(self.journal, combatant))

    def status(self, combatant: AnyCombatant, presence: Presence, cut: Place, as_of: int | None) -> Status:
        seen = seen_combatant(self.journal, combatant, cut, as_of, in_full=False)
        return Status(
            name=seen.name,
            presence=presence,
            hp=seen.hp,
            max_hp=seen.max_hp,
            temp_hp=0 if seen.hp is None else self.journal.rules().tally(combatant.body).temp_hp,
            vitality=seen.vitality,
            figure=seen.figure,
            marks=seen.marks,
            summary=seen.summary,
        )

    def tell(self, entry: Entry, told: Story, as_of: int | None, cast: Mapping[str, AnyCombatant]) -> Telling:
        seen = seen_words(self.journal, entry, told, as_of)
        return Telling(seen.headline, seen.steps, seen.dice, seen.reminders)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]{3,}", text.casefold())) - {"the"}


Audience = GameMaster | Players
