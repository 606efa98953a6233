"""Every wound and condition that a combatant ever had: who dealt it, where, and how it ended."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.course import moment_of
from woundledger.engine.events import Entry
from woundledger.engine.index import end_of
from woundledger.engine.journal import Journal
from woundledger.engine.parse import command_types
from woundledger.engine.revisions import as_amended, parties
from woundledger.engine.timeline import walk
from woundledger.engine.without_secrets import in_shadow
from woundledger.rules.display import Hurt, openly
from woundledger.rules.values import spoken
from woundledger.views.names import encounter_name, known_as, label_of
from woundledger.views.players import is_foe


class Scar(Struct, frozen=True):
    number: int | None
    """Of the entry that dealt it. Players get none."""
    location: str
    """Empty for a death."""
    what: str
    """As it was dealt."""
    attacker: str | None
    encounter: str | None
    round: int | None
    now: str | None
    """What is left of it, with when it will end if that is known. None once it has ended."""
    ended: str | None = None
    """How, and in which fight if in one."""


class MedicalRecord(Struct, frozen=True):
    name: str
    wounds: list[Scar]
    """Oldest first."""


def medical_record(journal: Journal, combatant: str, *, for_players: bool = False) -> MedicalRecord:
    """Players get the record that it would have without the secret actions."""
    journal.require_enrolled(combatant)
    # A wait may do something only as players know the fight.
    every = {*journal.index.actions.get(combatant, ()), *(journal.of_kind("on_all") if for_players else ())}
    own = (number for number in every if number > journal.index.enrolments[combatant])
    numbers = sorted(own, key=journal.index.place)
    stops = [*map(journal.index.place, numbers), end_of(journal.version)]
    states = list(walk(journal, combatant, stops))
    if for_players:
        states = [in_shadow(journal, state, stop) for state, stop in zip(states, stops, strict=True)]
    teller = _Teller(journal, for_players, is_discreet=for_players and is_foe(journal, states[-1]))
    scars: list[Scar] = []
    standing: dict[tuple[str, str | None], int] = {}
    for number, (before, after) in zip(numbers, pairwise(states), strict=True):
        if before.body is not after.body or before.side != after.side:
            entry, hurts = journal.entry(number), dict(_hurts(journal, after))
            for key in standing.keys() - hurts.keys():
                place = standing.pop(key)
                scars[place] = replace(scars[place], now=None, ended=teller.ending(entry))
            for key, hurt in hurts.items():
                if key not in standing:
                    standing[key] = len(scars)
                    scars.append(teller.scar(entry, hurt))
    for key, hurt in _hurts(journal, states[-1]):
        if key in standing:  # Else it was enrolled dead.
            scars[standing[key]] = replace(scars[standing[key]], now=teller.cost(hurt))
    return MedicalRecord(teller.name(combatant), scars)


def _hurts(journal: Journal, state: AnyCombatant) -> Iterator[tuple[tuple[str, str | None], Hurt]]:
    rules = journal.rules()
    yield from (((hurt.action, hurt.condition), hurt) for hurt in rules.look(state.body).hurts)
    if rules.vitality(state.body, state.side) == "dead":
        yield ("", "dead"), Hurt("", None, "", openly("dead"), "dead")


class _Teller:
    def __init__(self, journal: Journal, for_players: bool, *, is_discreet: bool) -> None:
        self._journal, self._for_players, self._is_discreet = journal, for_players, is_discreet

    def name(self, combatant: str) -> str:
        return (known_as if self._for_players else label_of)(self._journal, combatant)

    def cost(self, hurt: Hurt) -> str:
        return (hurt.cost.discreet or "wounded") if self._is_discreet else hurt.cost.text

    def scar(self, entry: Entry, hurt: Hurt) -> Scar:
        dealer = hurt.attacker or (None if hurt.location else parties(self._journal, entry)[0])
        return Scar(
            number=None if self._for_players else entry.number,
            location=hurt.location,
            what=spoken(hurt.condition) if hurt.condition else self.cost(hurt),
            attacker=dealer and self.name(dealer),
            encounter=self._encounter(entry),
            round=moment_of(self._journal, entry).round,
            now=self.cost(hurt),
        )

    def ending(self, entry: Entry) -> str:
        how: str = getattr(
            command_types(self._journal.ruleset)[as_amended(self._journal, entry)["type"]], "ending", "ended"
        )
        return f"{how} in {fight}" if (fight := self._encounter(entry)) else how

    def _encounter(self, entry: Entry) -> str | None:
        number = moment_of(self._journal, entry).encounter
        return encounter_name(self._journal, number, for_players=self._for_players) if number else None
