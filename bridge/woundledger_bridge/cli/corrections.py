"""The corrections: `choose`, `undo`, `redo`, `amend` and `rewind`."""

from collections.abc import Callable
from inspect import signature
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from woundledger import RefusalError
from woundledger.toolkit import Enroll, Json, as_name, nothing_to_do
from woundledger_bridge.cli import arguments
from woundledger_bridge.cli.actions import DeclaredOptions, hit_fields, taking
from woundledger_bridge.cli.arguments import given, reference
from woundledger_bridge.cli.options import CampaignName, Db, Expect, Keep, Preview, Reason, Rolls, Secret
from woundledger_bridge.cli.session import Session, open_session

_NAMING = ("target", "attacker")
_OF_A_HIT = DeclaredOptions(hit_fields)


def _correction(make: Callable[..., Json]) -> Any:
    """A subcommand that previews or records what `make` gives, and has the options of every correction."""

    @taking(*(each for each in signature(make).parameters.values() if each.name != "session"))
    def correct(
        preview: Preview = False,
        expect: Expect = None,
        reason: Reason = None,
        secret: Secret = False,
        db: Db = None,
        campaign: CampaignName = None,
        **typed: Any,
    ) -> None:
        with open_session(db, campaign, read_only=preview) as session:
            common = given(preview=preview, expect=expect, reason=reason, secret=secret)
            session.record(make(session=session, **typed) | common)

    correct.__doc__ = make.__doc__
    return correct


@_correction
def choose(
    session: Session,
    words: Annotated[
        list[str],
        Argument(metavar="[ENTRY] PENALTY", help="The entry is needed only if several offer that penalty."),
    ],
) -> Json:
    """Pick the penalty of an action that waits for one."""
    *named, penalty = words
    if len(named) > 1 or isinstance(reference(penalty), int):
        raise BadParameter("give a penalty, or an entry and a penalty, as in: choose 5 speed")
    action = reference(named[0]) if named else _only_choice(session, penalty)
    return given(type="choose", action=action, penalty=penalty)


@_correction
def undo(
    session: Session,
    entry: Annotated[
        str | None, Argument(metavar="ENTRY", help="Its number or id. By default, the newest that stands.")
    ] = None,
    keep: Keep = None,
) -> Json:
    """Take back any entry, however old."""
    return given(type="undo", action=entry and reference(entry), keep=_references(keep))


@_correction
def redo(
    session: Session,
    entry: Annotated[
        str | None, Argument(metavar="ENTRY", help="Its number or id. By default, the latest undone.")
    ] = None,
) -> Json:
    """Bring back what was undone or rewound, with the same dice."""
    return given(type="redo", action=entry and reference(entry))


@_correction
@taking(*_OF_A_HIT.parameters(negatable=True))
def amend(
    session: Session,
    entry: Annotated[str, Argument(metavar="ENTRY", help="Its number or id.")],
    fields: Annotated[
        list[str] | None,
        Argument(metavar="FIELD=VALUE", help="Any field of its command, as in type=hit. null removes one."),
    ] = None,
    target: Annotated[str | None, Option(metavar="WHO", help="Whom it really struck.")] = None,
    all_targets: Annotated[bool, Option("--all", help="For every target of the same area attack.")] = False,
    roll: Rolls = None,
    keep: Keep = None,
    **typed: Any,
) -> Json:
    """Change one fact of an entry. Its other dice stay."""
    changes = arguments.assignments(fields, verbatim=(*_NAMING, "name", "alias"))
    by_option = given(target=target, dice=arguments.dice(roll))
    by_option |= _OF_A_HIT.read(typed, session.ask("rules")["ruleset"])
    if twice := changes.keys() & by_option:
        raise BadParameter(f"{min(twice)} is given twice.")
    if not (changes := changes | by_option):
        raise BadParameter("say what changes, as in: amend 5 --damage 7, or to hide it: amend 5 secret=yes")
    damage = changes.pop("damage") if "damage" in by_option else None
    for field in _NAMING:
        if isinstance(changes.get(field), str):
            changes[field] = session.who(changes[field])
    rows = session.ask("history", action=reference(entry))["rows"]
    is_batch = bool(rows) and reference(entry) not in (rows[0]["number"], rows[0]["id"])
    if rows and not is_batch and rows[0]["type"] == "enroll":
        changes = _of_an_enrolment(changes, rows[0], fields or [])
    return given(
        type="amend",
        action=reference(entry),
        damage=damage,
        changes=changes,
        all_targets=all_targets or is_batch,
        keep=_references(keep),
    )


@_correction
def rewind(
    session: Session,
    entry: Annotated[str | None, Argument(metavar="ENTRY", help="The last entry that is to stand.")] = None,
    to_round: Annotated[
        int | None, Option("--round", metavar="N", help="To the start of this round.")
    ] = None,
) -> Json:
    """Take back everything since an entry or the start of a round. One redo restores it."""
    if (entry is None) == (to_round is None):
        raise BadParameter("give either an entry or --round.")
    return given(type="rewind", action=entry and reference(entry), round=to_round)


def _of_an_enrolment(changes: Json, row: Json, words: list[str]) -> Json:
    """A stat can be named by itself, as in `enroll`, and the other stats then stay. So can a part."""
    stats = {name: changes.pop(name) for name in list(changes) if name not in Enroll.__struct_fields__}
    if not row["undoable"] and isinstance(changes.get("stats"), dict):
        stats |= changes.pop("stats")
    recorded = changes.get("stats", row["command"].get("stats", {}))
    in_parts = {path.partition(".")[0] for word in words if "." in (path := word.lower().partition("=")[0])}
    for name in stats.keys() & in_parts:
        parts = recorded.get(name) or {}
        parts = (parts if isinstance(parts, dict) else {"default": parts}) | stats[name]
        stats[name] = {part: value for part, value in parts.items() if value is not None}
    if stats:
        changes["stats"] = recorded | stats
    return changes


def _references(words: list[str] | None) -> list[str | int] | None:
    return [reference(word) for word in words] if words else None


def _only_choice(session: Session, penalty: str) -> int:
    pending = session.ask("state")["pending"]
    if not pending:
        raise nothing_to_do("No pick is open.")
    offering = [each for each in pending if as_name(penalty) in each["options"]] or pending
    numbers = [session.number_of(each["action"]) for each in offering]
    if len(numbers) > 1:
        listed = ", ".join(map(str, numbers))
        raise RefusalError("which_choice", f"Several picks are open. Name one of these entries: {listed}.")
    return numbers[0]
