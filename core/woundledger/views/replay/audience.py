"""Who is watching. All that a replay says of anyone passes through one of these two."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from woundledger.ledger.combatant import AnyCombatant
from woundledger.ledger.events import Entry
from woundledger.ledger.journal import Journal
from woundledger.ledger.judge import target_of
from woundledger.ledger.timeline import present, state_of
from woundledger.rules.dice import Roll
from woundledger.rules.display import Line, Look
from woundledger.rules.interface import AnyRuleSet
from woundledger.views.consequences import consequences
from woundledger.views.encounters import Encounter
from woundledger.views.narration import Passage, Story, headline, is_correction
from woundledger.views.players import as_known, is_foe, known_as, overheard, seen_combatant
from woundledger.views.replay.model import Member, Presence, Standing
from woundledger.views.replay.stretches import Stretch, subjects
from woundledger.views.seen_rows import is_secret_entry, seen_row, unspoilt


class Telling(NamedTuple):
    headline: str
    steps: list[str]
    dice: list[Roll]
    reminders: list[str]


class GameMaster:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._looks: dict[str, tuple[tuple[AnyRuleSet, object], Look]] = {}

    def look(self, combatant: AnyCombatant, number: int) -> Look:
        """The last one of each combatant is kept: it costs as much as it has wounds, and both views ask."""
        rules = self.journal.rules(number)
        asked, look = self._looks.get(combatant.id, (None, None))
        if look is None or asked != (rules, combatant.body):
            look = rules.look(combatant.body)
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
        return overheard(lines, of_foe=not self.knows_numbers(about))

    def witnesses(self, entry: Entry, told: Passage) -> Passage:
        return told

    def title(self, encounter: Encounter) -> str:
        return encounter.name

    def bystanders(self, stretch: Stretch) -> Iterable[str]:
        """Those to show although nothing happens to them: the party, and whoever is new."""
        enrolments = self.journal.index.enrolments
        for each in present(self.journal, stretch.last).values():
            if each.side == "party" or enrolments[each.id] >= stretch.first:
                yield each.id

    def member(self, combatant: str, as_of: int) -> Member:
        state = state_of(self.journal, combatant, as_of)
        return Member(state.name, state.side)

    def standing(self, combatant: AnyCombatant, presence: Presence, number: int) -> Standing:
        rules, body = self.journal.rules(number), combatant.body
        look = self.look(combatant, number)
        return Standing(
            name=combatant.name,
            presence=presence,
            hp=body.hp,
            max_hp=body.max_hp,
            temp_hp=rules.tally(body).temp_hp,
            marks=look.marks,
            summary=[line.text for line in look.summary],
        )

    def tell(self, entry: Entry, told: Story, as_of: int | None, cast: Mapping[str, AnyCombatant]) -> Telling:
        if action := told.action:
            # The names are at hand. Looking them up at a past version would fold each combatant again.
            ids = {"target": target_of(action), "attacker": getattr(action, "attacker", None)}
            names = {part: each and cast[each].name for part, each in ids.items()}
            return Telling(
                action.headline().format_map(names),
                told.steps(),
                told.dice(),
                told.result.get("reminders", []),
            )
        steps = []
        if is_correction(self.journal, entry):
            reason = entry.header.command.get("reason")
            steps = [f"Reason: {reason}"] * bool(reason) + consequences(self.journal, entry)
        return Telling(headline(self.journal, entry, as_of), steps, [], [])


class Players(GameMaster):
    """Says only what the players' view has let through."""

    def sees(self, entry: Entry) -> bool:
        if is_secret_entry(self.journal, entry):
            return False
        # Enrolling or retiring, and putting either right, can name a creature that they never met.
        about = subjects(self.journal, entry) if is_correction(self.journal, entry) else [entry]
        return not about or any(each.type not in ("enroll", "retire") for each in about)

    def sees_arrival(self, enrolment: Entry) -> bool:
        return not is_secret_entry(self.journal, enrolment)

    def knows_numbers(self, combatant: AnyCombatant) -> bool:
        return not is_foe(self.journal, combatant)

    def witnesses(self, entry: Entry, told: Passage) -> Passage:
        return unspoilt(self.journal, entry, told)

    def title(self, encounter: Encounter) -> str:
        return encounter.alias if self.sees(self.journal.entry(encounter.number)) else "An encounter"

    def bystanders(self, stretch: Stretch) -> Iterable[str]:
        return ()

    def member(self, combatant: str, as_of: int) -> Member:
        known = as_known(self.journal, state_of(self.journal, combatant, as_of))
        return Member(known_as(self.journal, combatant), known.side)

    def standing(self, combatant: AnyCombatant, presence: Presence, number: int) -> Standing:
        seen = seen_combatant(self.journal, combatant, number)
        return Standing(
            name=seen.name,
            presence=presence,
            hp=seen.hp,
            max_hp=seen.max_hp,
            temp_hp=0 if seen.hp is None else self.journal.rules(number).tally(combatant.body).temp_hp,
            marks=seen.marks,
            summary=seen.summary,
        )

    def tell(self, entry: Entry, told: Story, as_of: int | None, cast: Mapping[str, AnyCombatant]) -> Telling:
        seen = seen_row(self.journal, entry, told, as_of)
        assert seen
        return Telling(seen.headline, seen.steps, seen.dice, seen.reminders)


Audience = GameMaster | Players
