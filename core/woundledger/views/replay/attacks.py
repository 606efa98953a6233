"""What an attack was made with and how it was rolled, as far as an audience may know."""

from collections.abc import Mapping

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.events import Entry
from woundledger.engine.revisions import in_force
from woundledger.rules.values import Json
from woundledger.views.replay.audience import Audience


def attack_told(
    audience: Audience, action: Entry, as_of: int | None, cast: Mapping[str, AnyCombatant]
) -> tuple[str | None, str | None]:
    """The weapon and the roll. Damage that has a cause was dealt with the weapon of that blow."""
    journal = audience.journal
    command, _ = in_force(journal, action, as_of)
    blow = in_force(journal, journal.find(command["cause"]), as_of)[0] if command.get("cause") else command
    attacker, weapon = cast.get(blow.get("attacker", "")), blow.get("with")
    if weapon and attacker and not audience.may_name(weapon, attacker):
        weapon = None
    if not (roll := command.get("attack")):
        return weapon, None
    # An attack by nobody is a trap's, whose numbers are the GM's.
    of_attacker = audience.knows_numbers(attacker) if attacker else audience.is_gm
    return weapon, _worded(roll, of_attacker, audience.knows_numbers(cast[command["target"]]))


def _worded(attack: Json, knows_attacker: bool, knows_target: bool) -> str | None:
    """The dice fall in the open, but a total tells a bonus, and `against` a defence or a skill."""
    roll, total, against = map(attack.get, ("roll", "total", "against"))
    if total is None or not knows_attacker:
        said = None if roll is None else f"rolled {roll}"
    else:
        said = f"{total}" if roll is None else f"{total} (rolled {roll})"
    # Even a hero's own skill is rolled with the penalties of the foe's size and cover.
    is_open = knows_attacker and knows_target and against is not None
    return f"{said} against {against}" if said and is_open else said
