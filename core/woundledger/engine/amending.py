"""Which entries an amendment changes, and how."""

from collections.abc import Iterator, Sequence

from woundledger.engine.apply_rules import check
from woundledger.engine.commands import SIGNATURE, Amend
from woundledger.engine.events import ActionAmended, Entry
from woundledger.engine.journal import Journal
from woundledger.engine.parse import command_types, parse
from woundledger.engine.revisions import as_amended, in_force, is_undone
from woundledger.engine.undoing import subject_of
from woundledger.errors import RefusalError, invalid, nothing_to_do, unknown
from woundledger.rules.actions import Action
from woundledger.rules.values import Json

FIXED_FIELDS = ("type", "id", "combatant", "observed", "before", "preview", "whole", "expect", *SIGNATURE)
ATTACKS = ("hit", "miss")
_OF_ONE_TARGET = ("target", "dice", "cause", "secret")


def amend(journal: Journal, command: Amend) -> list[ActionAmended]:
    entry = journal.find(command.action)
    entries = _whole_attack(journal, entry, command) if command.all_targets else [entry]
    wanted = {each.number: dict(command.changes) for each in entries if command.changes or command.linked}
    if command.damage is not None:
        # Each target may have resisted a part of it, so all move by the same difference.
        found = [_damage_of(journal, each) for each in entries]
        for holder, amount in found:
            amount = max(amount + command.damage - found[0][1], 0)
            change = {"hp": -amount} if holder.type == "adjust" else {"damage": amount}
            wanted[holder.number] = wanted.get(holder.number, {}) | change
    return [
        *(_amended(journal, journal.entry(number), changes) for number, changes in wanted.items()),
        *cut_loose(journal, command.keep, {each.number for each in entries}),
        *_amend_linked(journal, command, entries[0].number),
    ]


def cut_loose(journal: Journal, keep: Sequence[str | int], causes: set[int]) -> Iterator[ActionAmended]:
    causes = {subject_of(journal, journal.entry(number)).number for number in causes}
    for entry in map(journal.find, keep):
        command, _ = in_force(journal, entry)
        if not command.get("cause") or journal.find(command["cause"]).number not in causes:
            raise invalid(f"#{entry.number} cannot be kept: this correction does not touch its cause.")
        secrecy = {"secret": True} if command.get("secret") else {}
        yield ActionAmended(
            entry=entry.number, changes={"cause": None, "target": command["target"], **secrecy}
        )


def _amended(journal: Journal, entry: Entry, changes: Json) -> ActionAmended:
    fields = _amendable(journal, entry, changes.get("type"))
    if is_undone(journal, entry):
        raise nothing_to_do(f"#{entry.number} is undone: redo it before amending it.")
    for field in (each for each in changes if each not in fields):
        if "secret" not in fields:
            message = (
                f"Of #{entry.number} ({entry.type}), only these can be amended: {', '.join(sorted(fields))}."
            )
            raise RefusalError("not_correctable", message)
        if field == "type" and entry.type in ATTACKS:
            raise invalid("An amendment cannot change 'type' to anything but hit or miss.")
        if field in FIXED_FIELDS:
            raise invalid(f"An amendment cannot change {field!r}.")
        if "type" in fields and field in command_types(journal.ruleset)["hit"].__struct_encode_fields__:
            raise invalid(f"A miss has no {field}. To make it a hit, amend its type too.")
        raise unknown("field", field, fields)
    amended = parse(as_amended(journal, entry, then=changes), journal.ruleset)
    if isinstance(amended, Action):
        check(journal, amended, entry.number)
    return ActionAmended(entry=entry.number, changes=changes)


def _amendable(journal: Journal, entry: Entry, new_type: object) -> set[str]:
    types = command_types(journal.ruleset)
    if entry.type == "begin":
        return {"name", "alias", "revealed"}
    if journal.is_arrival(entry):
        return {"name", "alias", "side", "stats"}
    if not issubclass(types[entry.type], Action):
        raise RefusalError("not_correctable", f"#{entry.number} ({entry.type}) cannot be amended.")
    if entry.type not in ATTACKS or (tag := new_type or as_amended(journal, entry)["type"]) not in ATTACKS:
        return set(types[entry.type].__struct_encode_fields__).difference(FIXED_FIELDS)
    return {"type", *set(types[str(tag)].__struct_encode_fields__).difference(FIXED_FIELDS)}


def _whole_attack(journal: Journal, entry: Entry, command: Amend) -> list[Entry]:
    """The standing hits that one attacker dealt in one batch, or the misses that are to become hits.

    The one that is named comes first.
    """
    if own := command.changes.keys() & _OF_ONE_TARGET:
        raise invalid(f"Each target has its own {min(own)}, so that is amended one target at a time.")
    batch = journal.entry(entry.header.batch or entry.number)
    members = {each: in_force(journal, each) for each in map(journal.entry, (entry.number, *batch.members()))}
    tag = "miss" if command.changes.get("type") == "hit" else "hit"
    hits = {each: own for each, (own, stands) in members.items() if stands and own["type"] == tag}
    if not hits or (entry.type != "batch" and entry not in hits):
        raise invalid(f"#{entry.number} is no {tag} that stands, so it has no other targets.")
    attacker = next(iter(hits.values())).get("attacker")
    return [each for each, own in hits.items() if own.get("attacker") == attacker]


def _damage_of(journal: Journal, entry: Entry) -> tuple[Entry, int]:
    """The entry that records an action's damage, and the amount. A sheet reports it apart from its hit."""
    for each in (entry, *map(journal.entry, _linked_to(journal, entry.number))):
        command, stands = in_force(journal, each)
        if each is entry and "damage" in command:
            return entry, command["damage"] or 0
        if (
            each.type == "adjust"
            and (stands or each is entry)
            and command.get("hp") is not None
            and command["hp"] <= 0
        ):
            return each, -command["hp"]
    if entry.type not in ATTACKS:
        raise invalid(f"#{entry.number} ({entry.type}) has no damage to amend.")
    return entry, 0


def _amend_linked(journal: Journal, command: Amend, cause: int) -> Iterator[ActionAmended]:
    effects = _linked_to(journal, cause)
    for linked in command.linked:
        if (entry := journal.find(linked.action)).number not in effects:
            raise invalid(f"#{entry.number} is not linked to #{cause}.")
        yield _amended(journal, entry, linked.changes)
    if "secret" in command.changes and not command.changes["secret"]:
        # What came of a secret action may have been marked secret in its own right.
        for entry in map(journal.entry, effects):
            if as_amended(journal, entry).get("secret"):
                yield ActionAmended(entry=entry.number, changes={"secret": False})


def _linked_to(journal: Journal, cause: int) -> list[int]:
    """The entries that have it as their cause now, directly or by way of another."""
    linked: list[int] = []
    for entry in map(journal.entry, journal.index.effects.get(cause, ())):
        if (named := as_amended(journal, entry).get("cause")) and journal.find(named).number == cause:
            linked += [entry.number, *_linked_to(journal, entry.number)]
    return linked
