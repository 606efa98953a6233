"""One entry in a few words, for the GM or for players."""

from woundledger.engine.amending import ATTACKS
from woundledger.engine.apply_rules import target_of
from woundledger.engine.course import moment_of
from woundledger.engine.events import ActionAmended, Entry
from woundledger.engine.journal import Journal
from woundledger.engine.revisions import in_force, is_undone, parties
from woundledger.engine.rework import action_in_force
from woundledger.engine.secrecy import only_changes_secrecy, recast_at
from woundledger.engine.undoing import subject_of
from woundledger.rules.actions import Action
from woundledger.rules.values import spoken
from woundledger.views.names import encounter_name, known_as, label_of
from woundledger.views.narration import corrected_by, is_correction
from woundledger.views.players import is_unseen

_FOR_PLAYERS = {
    ("undo", "action"): "Taken back: {}",
    ("undo", "amend"): "A correction is taken back: {}",
    ("undo", "several"): "Several actions are taken back",
    ("redo", "action"): "Brought back: {}",
    ("redo", "amend"): "A correction is brought back: {}",
    ("redo", "several"): "Several actions are brought back",
    ("amend", "action"): "Corrected: {}",
    ("amend", "several"): "An attack on several is corrected",
}


def headline(
    journal: Journal,
    entry: Entry,
    as_of: int | None = None,
    action: Action | None = None,
    *,
    for_players: bool = False,
) -> str:
    """`action` saves looking the entry's action up again, for a caller who has it."""

    def name(combatant: str | None) -> str | None:
        if combatant is None:
            return None
        return known_as(journal, combatant) if for_players else label_of(journal, combatant, as_of)

    if action or journal.is_action(entry):
        action = action or action_in_force(journal, entry, as_of)[0]
        attacker = getattr(action, "attacker", None)
        said = action.headline().format(target=name(target_of(action)), attacker=name(attacker))
        # A note is the GM's own, and may name anyone.
        return f"{said}: {note}" if (note := not for_players and getattr(action, "note", None)) else said
    if is_correction(journal, entry):
        return _seen_correction(journal, entry) if for_players else _correction(journal, entry)
    match entry.type:
        case "start":
            return f"The campaign starts, with the {entry.header.command['ruleset']} rules"
        case "begin":
            return f"{encounter_name(journal, entry.number, as_of, for_players=for_players)} begins"
        case "round" if is_undone(journal, entry, as_of):
            return f"Round {entry.header.round}"
        case "round":
            return f"Round {moment_of(journal, entry, as_of).round}"
        case "end":
            return "The encounter ends"
        case "tables":
            return "New tables or options are in force"
    return "Several commands together"


def _correction(journal: Journal, entry: Entry) -> str:
    command, corrected = entry.header.command, corrected_by(journal, entry)
    if command.get("all_targets"):
        corrected = _attacks_amended(journal, entry)
    verb = "Pick for" if entry.type == "choose" else entry.type.capitalize()
    if only_changes_secrecy(entry):
        if "revealed" in command["changes"]:
            verb = "Reveal" if command["changes"]["revealed"] else "Hide"
            return f"{verb} the hidden tokens of {encounter_name(journal, corrected[0].number, entry.number)}"
        verb = "Hide" if command["changes"]["secret"] else "Reveal"
    if entry.type == "rewind" or (len(corrected) > 1 and entry.type != "amend"):
        return f"{verb} {len(corrected)} {'entry' if len(corrected) == 1 else 'entries'}{_to_round(entry)}"
    about = headline(journal, corrected[0], entry.number - 1)
    picked = f": {spoken(command['penalty'])}" if entry.type == "choose" else ""
    others = f" and {len(corrected) - 1} more" if corrected[1:] else ""
    return f"{verb} #{corrected[0].number} ({about}){others}{picked}"


def _attacks_amended(journal: Journal, amendment: Entry) -> list[Entry]:
    """Damage that a sheet reported is amended in an entry of its own, which stands for its hit."""
    amended = (each.entry for each in amendment.events if isinstance(each, ActionAmended))
    causes = (
        in_force(journal, journal.entry(number), amendment.number - 1)[0].get("cause") or number
        for number in amended
    )
    return list(dict.fromkeys(map(journal.find, causes)))


def _seen_correction(journal: Journal, entry: Entry) -> str:
    """Players have no entry numbers to go by, so these are sentences."""
    if entry.type == "rewind":
        return f"The fight is rewound{_to_round(entry)}"
    if entry.type == "choose":
        attacker, target = parties(journal, subject := subject_of(journal, entry), entry.number)
        penalty, whom = spoken(entry.header.command["penalty"]), known_as(journal, str(target))
        if subject.type not in ATTACKS:
            return f"{whom} eases {penalty} with the {subject.type}"
        return (
            f"{known_as(journal, attacker) if attacker else 'The GM'} picks {penalty} for the hit on {whom}"
        )
    first, *others = (each for each in corrected_by(journal, entry) if not is_unseen(journal, each))
    if others:
        return _FOR_PLAYERS[entry.type, "several"]
    kind, about = ("amend", subject_of(journal, first)) if first.type == "amend" else ("action", first)
    as_of = max(entry.number - 1, recast_at(journal, about))
    return _FOR_PLAYERS[entry.type, kind].format(headline(journal, about, as_of, for_players=True))


def _to_round(rewind: Entry) -> str:
    wanted = rewind.header.command.get("round")
    return f" to the start of round {wanted}" if wanted else ""
