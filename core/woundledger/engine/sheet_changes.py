"""Works out the actions behind a change that a sheet has made, and guesses what caused them.

A game system tells only how its numbers moved. Each guess is stored as a plain `cause`, so the GM can
correct it like any other fact.
"""

from itertools import islice

from woundledger.engine.commands import LARGEST_BATCH, SIGNATURE
from woundledger.engine.decide import Inputs, next_id, record
from woundledger.engine.events import ActionTimed, Entry
from woundledger.engine.journal import Journal
from woundledger.engine.parse import parse
from woundledger.engine.revisions import in_force
from woundledger.errors import invalid, nothing_to_do
from woundledger.rules.actions import Action, Command, SheetChange, Targeted
from woundledger.rules.values import Json

RECENT_MS = 10 * 60 * 1000
JUST_NOW_MS = 15 * 1000
LONGEST_LOOK_BACK = 50
MARKERS = ("begin", "round", "turn", "end")


def record_as_meant(journal: Journal, fields: Json, command: Command, given: Inputs) -> Entry:
    """`record`, for a command as it was sent. Only a sender who says when it `happened` gets a guess."""
    if isinstance(command, SheetChange):
        fields = _explained(journal, fields, command)
        command = parse(fields, journal.ruleset)
    is_observed = isinstance(command, Targeted) and command.observed and command.before is None
    if not is_observed or "cause" in fields or command.happened is None:
        return record(journal, fields, command, given)

    fields = fields | {"id": command.id or next_id(journal)}
    if command.id in journal.index.numbers:  # Sent again: the first guess holds.
        cause = journal.find(command.id).header.command.get("cause")
    elif fields["type"] == "adjust":
        is_damage = fields.get("hp") is not None and fields["hp"] <= 0
        cause = _likely_hit(journal, fields) if is_damage else None
    elif isinstance(command, Action) and command.pays_for_healing:
        return _with_its_healing(journal, fields, command, given)
    else:
        cause = None
    fields |= {"cause": cause} if cause else {}
    return record(journal, fields, parse(fields, journal.ruleset), given)


def _explained(journal: Journal, fields: Json, change: SheetChange) -> Json:
    """One action, or a batch of them. It follows from the change alone, so a repeat comes out the same."""
    name = change.id or next_id(journal)
    actions = list(islice(journal.rules().explain(change), LARGEST_BATCH + 1))
    if not actions:
        raise nothing_to_do("That change of the sheet is nothing that the ledger keeps.")
    if len(actions) > LARGEST_BATCH:
        raise invalid(f"That change of the sheet would be more than {LARGEST_BATCH:,} actions.")
    for place, action in enumerate(actions):
        action |= {"id": f"{name}.{place}", "target": change.target}
        action |= {"secret": True} if change.secret else {}
        if isinstance(action.get("cause"), int):
            action["cause"] = f"{name}.{action['cause']}"
    whole = actions[0] if len(actions) == 1 else {"type": "batch", "commands": actions}
    return whole | {"id": name} | _signature(fields)


def _likely_hit(journal: Journal, damage: Json) -> str | None:
    """The oldest hit on that creature, in this turn and these last minutes, that has had no damage yet."""
    explained, likeliest = set(), None
    newest_first = (entry for entry in map(journal.entry, range(journal.version, 0, -1)) if entry.is_told)
    for entry in islice(newest_first, LONGEST_LOOK_BACK):
        if (entry.type in MARKERS and not entry.is_inserted) or _age(entry, damage) > RECENT_MS:
            break
        command, stands = in_force(journal, entry)
        if not stands or command.get("target") != damage["target"]:
            continue
        if entry.type == "adjust" and command.get("cause"):
            explained.add(journal.find(command["cause"]).number)
        if command["type"] == "hit" and "damage" not in command and entry.number not in explained:
            likeliest = entry.header.id
    return likeliest


def _with_its_healing(journal: Journal, fields: Json, action: Command, given: Inputs) -> Entry:
    """A sheet may heal first, and take the price in an update of its own. The two are then linked."""
    if (healing := _healing_just_before(journal, fields)) is None:
        return record(journal, fields, action, given)
    name = fields["id"]
    link = {"type": "amend", "id": f"{name}.link", "action": healing, "changes": {"cause": name}}
    both = {"type": "batch", "id": f"{name}.menu", "commands": [fields, link], **_signature(fields)}
    record(journal, both, parse(both, journal.ruleset), given)
    return journal.find(name)


def _healing_just_before(journal: Journal, action: Json) -> str | None:
    index = journal.index
    concerning = (each.get(action["target"]) for each in (index.actions, index.attacks, index.reworks))
    if not (newest := max((numbers[-1] for numbers in concerning if numbers), default=0)):
        return None
    last = journal.entry(newest)
    command, stands = in_force(journal, last)
    heals = last.type == "adjust" and (command.get("hp") or 0) > 0
    is_unexplained = command.get("observed") and not command.get("cause")
    is_it = stands and heals and is_unexplained and _age(last, action) <= JUST_NOW_MS
    return last.header.id if is_it else None


def _age(entry: Entry, action: Json) -> float:
    """How long before the action the entry happened at the table, in milliseconds."""
    times = (event.happened for event in entry.events if isinstance(event, ActionTimed))
    then = next(times, entry.header.at.timestamp() * 1000)
    return float(action["happened"] - then)


def _signature(fields: Json) -> Json:
    return {name: fields[name] for name in SIGNATURE if name in fields}
