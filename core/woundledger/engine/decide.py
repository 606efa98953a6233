"""Turns a command into the entry that records it."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from woundledger.engine.adoptions import adopt, adopted
from woundledger.engine.apply_rules import apply_rules, check, enrolment, target_of
from woundledger.engine.battlefield import news_of
from woundledger.engine.combatant import AnyCombatant, evolve
from woundledger.engine.commands import (
    SIGNATURE,
    AdoptTables,
    Batch,
    Begin,
    Correction,
    End,
    Enroll,
    Query,
    Redo,
    Rewind,
    Round,
    Start,
)
from woundledger.engine.corrections import correct
from woundledger.engine.course import moment_after
from woundledger.engine.events import (
    FORMAT,
    ActionTimed,
    BatchRecorded,
    CampaignStarted,
    CommandRecorded,
    EncounterBegun,
    EncounterEnded,
    Entry,
    PenaltyChosen,
    RoundBegun,
    SheetObserved,
)
from woundledger.engine.journal import Journal
from woundledger.engine.late_damage import is_awaited
from woundledger.engine.parse import not_started, parse
from woundledger.engine.rework import action_in_force, rework
from woundledger.engine.secrecy import is_secret
from woundledger.engine.timeline import present, state_before
from woundledger.engine.undoing import moment_restored
from woundledger.engine.without_secrets import in_shadow
from woundledger.errors import RefusalError, invalid, unknown
from woundledger.rules.actions import Action, Command, Previewable, SheetChange
from woundledger.rules.facts import Event, Fact
from woundledger.rules.values import Json, Tally


class Inputs(NamedTuple):
    """All that a decision takes from the outside world."""

    at: datetime
    uid: str
    """For the campaign, should this command start it."""
    secret: bytes
    """Seeds a new action's dice. A correction rolls by the one that the campaign started with."""


def record(
    journal: Journal, fields: Json, command: Command, given: Inputs, batch: Entry | None = None
) -> Entry:
    """Write the command into the journal's draft, or find the entry that has it already."""
    content = _unsigned(fields)
    if command.id in journal.index.numbers:
        return _repeated(journal, journal.find(command.id), content)
    if not isinstance(command, Start | Batch) and not journal.started:
        raise not_started()
    if isinstance(command, Action):
        if command.before is None:
            check(journal, command)
        else:
            _check_insertion(journal, command, journal.find(command.before))
    elif isinstance(command, Correction) and (named := getattr(command, "action", None)):
        journal.find(named)  # Once it is opened, a correction could find itself.
    entry = journal.open(_header(journal, content, command, given.at, batch))
    if command.map and not entry.is_inserted and not isinstance(command, Correction):
        journal.write(entry, *news_of(journal, entry, command.map))
    match command:
        case Action():
            if command.happened is not None:
                journal.write(entry, ActionTimed(happened=command.happened))
            if entry.is_inserted:
                check(journal, command, entry.number)
            _act(journal, entry, command, given.secret)
            if entry.is_inserted:
                correct(journal, entry, command)
            elif is_awaited(journal, entry):
                journal.write(entry, *rework(journal, {entry.number}))
        case Correction():
            correct(journal, entry, command)
        case Batch():
            timed = ({"happened": command.happened} | member for member in command.commands)
            members = [_record_member(journal, member, given, entry) for member in timed]
            journal.write(entry, BatchRecorded(members=tuple(member.number for member in members)))
        case _:
            journal.write(entry, *_campaign_events(journal, entry, command, given))
    return entry


def next_id(journal: Journal) -> str:
    """An id for a command that came without one."""
    made_up = f"auto-{journal.version + 1}"
    while made_up in journal.index.numbers:
        made_up += "+"
    return made_up


def _check_insertion(journal: Journal, action: Action, ahead_of: Entry) -> None:
    if isinstance(action, Enroll) and action.combatant not in journal.index.enrolments:
        raise invalid("A first enrolment takes no before: a combatant counts as present from the start.")
    if not journal.is_action(ahead_of) and ahead_of.type not in ("batch", "round", "end"):
        message = f"Nothing can be put before #{ahead_of.number} ({ahead_of.type}). Name an action."
        raise RefusalError("not_correctable", message)


def _repeated(journal: Journal, entry: Entry, content: Json) -> Entry:
    if journal.is_drafted(entry.number):
        raise invalid(f"Each command of a batch needs its own id, and {entry.header.id!r} is used twice.")
    if _content(entry.header.command) != _content(content):
        raise RefusalError(
            "id_reused", f"The id {entry.header.id!r} belongs to another command, #{entry.number}."
        )
    return entry


def _content(fields: Json) -> Json:
    content = _unsigned(fields) | {"id": None}
    if fields["type"] == "batch":
        content["commands"] = [_unsigned(member) for member in fields["commands"]]
    return content


def _unsigned(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if name not in SIGNATURE}


def _header(
    journal: Journal, content: Json, command: Command, at: datetime, batch: Entry | None
) -> CommandRecorded:
    number = journal.version + 1
    encounter, in_round = moment_after(journal, journal.version)
    if isinstance(command, Begin):
        encounter, in_round = number, 1
    elif isinstance(command, Round):
        in_round = command.round or (in_round or 0) + 1
    elif isinstance(command, Rewind | Redo):
        then = moment_restored(journal, command)
        in_round = then.round if then and then.encounter == encounter else in_round
    return CommandRecorded(
        format=FORMAT,
        number=number,
        id=command.id or next_id(journal),
        command=content,
        by=command.by or (batch.header.by if batch else None),
        at=at,
        secret=command.secret or bool(batch and batch.header.secret),
        batch=batch.number if batch else None,
        encounter=encounter,
        round=in_round,
        tables=next(reversed(journal.of_kind("tables")), None),
    )


def _record_member(journal: Journal, fields: Json, given: Inputs, batch: Entry) -> Entry:
    command = parse(fields, journal.ruleset)
    if isinstance(command, Batch | Query) or (isinstance(command, Previewable) and command.preview):
        raise invalid("A batch holds no batch, query or preview.")
    if isinstance(command, SheetChange):
        raise invalid("A batch holds no change of a sheet, since that may be a batch itself.")
    return record(journal, fields, command, given, batch)


def _act(journal: Journal, entry: Entry, action: Action, dice_secret: bytes) -> None:
    target = target_of(action)
    if target and action.observed:
        journal.write(entry, SheetObserved(target=target, change=action.observed))
    if isinstance(action, Enroll) and action.combatant not in journal.index.enrolments:
        enrolled = enrolment(journal.rules(), action, None)
        journal.write(entry, replace(enrolled, action=entry.header.id, target=action.combatant))
        return
    if getattr(action, "cause", None):
        # Its cause may have been undone or moved while it was on its way here.
        action, stands = action_in_force(journal, entry)
        target = target_of(action)
        if not stands:
            return
    for before in _struck(journal, entry, target):
        try:
            facts = apply_rules(journal, entry, action, before, dice_secret)
        except RefusalError as refusal:
            if refusal.code != "nothing_to_do" or not _matters_to_players(journal, entry, action, before):
                raise
            continue
        journal.write(entry, *facts)
        if isinstance(action, Enroll) and not action.observed:
            _observe_new_maximum(journal, entry, before, facts)
        if not getattr(action, "penalty", None) and (pick := journal.rules_for(entry).pick_made(facts)):
            journal.write(entry, PenaltyChosen(entry=entry.number, penalty=pick))


def _struck(journal: Journal, entry: Entry, target: str | None) -> list[AnyCombatant]:
    if target:
        return [state_before(journal, target, entry.number)]
    if not entry.is_inserted:
        return list(present(journal).values())
    then = (state_before(journal, each, entry.number) for each in journal.index.enrolments)
    return [each for each in then if not each.retired]


def _observe_new_maximum(journal: Journal, entry: Entry, before: AnyCombatant, facts: Iterable[Fact]) -> None:
    """What moved with the maximum moved on the sheet, and by this much whatever is corrected later."""
    was, now = before.body.hp, evolve(type(journal.rules()), before, facts).body.hp
    if was is not None and now != was:
        journal.write(entry, SheetObserved(target=before.id, change=Tally(now - was)))


def _matters_to_players(journal: Journal, entry: Entry, action: Action, target: AnyCombatant) -> bool:
    """A secret can leave players with a wound that the GM does not have, and it must be treatable."""
    known = in_shadow(journal, target, journal.index.place(entry.number), entry.number - 1)
    if known is target or is_secret(journal, entry.number):
        return False
    try:
        return bool(apply_rules(journal, entry, action, known, journal.secret, shadow_outcome=()))
    except RefusalError:
        return False


def _campaign_events(journal: Journal, entry: Entry, command: Command, given: Inputs) -> list[Event]:
    match command:
        case Start() if journal.started:
            raise RefusalError(
                "already_started", f"The campaign has started, with {journal.started.ruleset}."
            )
        case Start():
            if command.ruleset not in journal.rule_sets:
                raise unknown("rule set", command.ruleset, journal.rule_sets)
            rules = journal.rule_sets[command.ruleset](command.tables, command.options)
            started = CampaignStarted(uid=given.uid, ruleset=rules.name, secret=given.secret)
            return [started, adopted(rules)]
        case AdoptTables():
            return [adopted(adopt(journal.rules(), entry.header.command))]
        case Begin():
            plain = journal.plain_name(entry.number)
            return [
                EncounterBegun(name=command.name or plain, alias=command.alias or plain),
                RoundBegun(round=1),
            ]
        case Round():
            under_way = moment_after(journal, entry.number - 1).round == entry.header.round
            return [] if under_way else [RoundBegun(round=entry.header.round or 1)]
    assert isinstance(command, End)
    return [EncounterEnded()]
