"""The corrections: `choose`, `undo`, `redo`, `amend` and `rewind`."""

from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from woundledger import RefusalError
from woundledger.errors import nothing_to_do
from woundledger.rules.values import Json, as_name
from woundledger_bridge.cli import arguments
from woundledger_bridge.cli.actions import DeclaredOptions, hit_fields, taking
from woundledger_bridge.cli.arguments import given, reference
from woundledger_bridge.cli.options import CampaignName, Db, Rolls, Secret
from woundledger_bridge.cli.session import Session, open_session

Preview = Annotated[
    bool, Option("--preview", help="Say what would change, and record nothing.", rich_help_panel="Correction")
]
Expect = Annotated[
    str | None,
    Option(metavar="CODE", help="From a preview: refuse any other outcome.", rich_help_panel="Correction"),
]
Reason = Annotated[str | None, Option(metavar="TEXT", help="Why, for the log.", rich_help_panel="Correction")]
Keep = Annotated[
    list[str] | None,
    Option(metavar="ENTRY", help="A linked hit-point entry to leave as it is.", rich_help_panel="Correction"),
]

_NAMING = ("target", "attacker")
_OF_A_HIT = DeclaredOptions(hit_fields)


def choose(
    words: Annotated[
        list[str],
        Argument(metavar="[ENTRY] PENALTY", help="The entry is needed only if several offer that penalty."),
    ],
    preview: Preview = False,
    expect: Expect = None,
    reason: Reason = None,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Pick the penalty of an action that waits for one."""
    *named, penalty = words
    if len(named) > 1 or isinstance(reference(penalty), int):
        raise BadParameter("give a penalty, or an entry and a penalty, as in: choose 5 speed")
    with open_session(db, campaign, read_only=preview) as session:
        action = reference(named[0]) if named else _only_choice(session, penalty)
        _correct(
            session, given(type="choose", action=action, penalty=penalty), preview, expect, reason, secret
        )


def undo(
    entry: Annotated[
        str | None, Argument(metavar="ENTRY", help="Its number or id. By default, the newest that stands.")
    ] = None,
    preview: Preview = False,
    expect: Expect = None,
    reason: Reason = None,
    keep: Keep = None,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Take back any entry, however old."""
    command = given(type="undo", action=entry and reference(entry), keep=_references(keep))
    with open_session(db, campaign, read_only=preview) as session:
        _correct(session, command, preview, expect, reason, secret)


def redo(
    entry: Annotated[
        str | None, Argument(metavar="ENTRY", help="Its number or id. By default, the latest undone.")
    ] = None,
    preview: Preview = False,
    expect: Expect = None,
    reason: Reason = None,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Bring back what was undone or rewound, with the same dice."""
    with open_session(db, campaign, read_only=preview) as session:
        _correct(
            session, given(type="redo", action=entry and reference(entry)), preview, expect, reason, secret
        )


@taking(*_OF_A_HIT.parameters(negatable=True))
def amend(
    entry: Annotated[str, Argument(metavar="ENTRY", help="Its number or id.")],
    fields: Annotated[
        list[str] | None,
        Argument(metavar="FIELD=VALUE", help="Any field of its command, as in hp=-7. null removes one."),
    ] = None,
    target: Annotated[str | None, Option(metavar="WHO", help="Whom it really struck.")] = None,
    roll: Rolls = None,
    preview: Preview = False,
    expect: Expect = None,
    reason: Reason = None,
    keep: Keep = None,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
    **typed: Any,
) -> None:
    """Change one fact of an entry. Its other dice stay."""
    changes = arguments.assignments(fields, verbatim=(*_NAMING, "name", "alias"))
    with open_session(db, campaign, read_only=preview) as session:
        by_option = given(target=target, dice=arguments.dice(roll))
        by_option |= _OF_A_HIT.read(typed, session.ask("rules")["ruleset"])
        if twice := changes.keys() & by_option:
            raise BadParameter(f"{min(twice)} is given twice.")
        if not (changes := changes | by_option):
            raise BadParameter("say what changes, as in: amend 5 --damage 7")
        changes |= {
            field: session.who(changes[field]) for field in _NAMING if isinstance(changes.get(field), str)
        }
        command = given(type="amend", action=reference(entry), changes=changes, keep=_references(keep))
        _correct(session, command, preview, expect, reason, secret)


def rewind(
    entry: Annotated[str | None, Argument(metavar="ENTRY", help="The last entry that is to stand.")] = None,
    to_round: Annotated[
        int | None, Option("--round", metavar="N", help="To the start of this round.")
    ] = None,
    preview: Preview = False,
    expect: Expect = None,
    reason: Reason = None,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Take back everything since an entry or the start of a round. One redo restores it."""
    if (entry is None) == (to_round is None):
        raise BadParameter("give either an entry or --round.")
    command = given(type="rewind", action=entry and reference(entry), round=to_round)
    with open_session(db, campaign, read_only=preview) as session:
        _correct(session, command, preview, expect, reason, secret)


def _correct(
    session: Session, command: Json, preview: bool, expect: str | None, reason: str | None, secret: bool
) -> None:
    act = session.preview if preview else session.record
    act(command | given(expect=expect, reason=reason, secret=secret))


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
