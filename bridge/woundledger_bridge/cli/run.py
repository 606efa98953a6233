"""`run`: a file of commands, one JSON object a line."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TextIO

from msgspec import convert
from typer import Argument, Exit, Option

from woundledger import RefusalError, WoundLedgerError
from woundledger.toolkit import History, Json, read, refusal
from woundledger_bridge.cli.encounters import print_encounters
from woundledger_bridge.cli.open_ledger import writing
from woundledger_bridge.cli.options import CampaignName, Db
from woundledger_bridge.cli.output import complain, print_json, warn
from woundledger_bridge.cli.print_entries import print_result, print_row
from woundledger_bridge.cli.print_state import print_state
from woundledger_bridge.cli.session import Session

LONGEST_LINE = 2**20
"""In characters. The bridge takes no larger frame."""


def run(
    file: Annotated[Path, Argument(metavar="FILE", help="JSON Lines, or - for standard input.")],
    as_json: Annotated[bool, Option("--json", help="Print each reply as a line of JSON.")] = False,
    keep_going: Annotated[bool, Option("--keep-going", help="Go on after a refusal.")] = False,
    seed: Annotated[int | None, Option(metavar="N", help="Make the ledger's own dice repeatable.")] = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Run a file of commands, one JSON object a line."""
    number, refused = 0, False
    stream = sys.stdin.buffer if file == Path("-") else file.open("rb")
    # Bytes that are not UTF-8 pass here, so that it is their own line that gets refused.
    source = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape")
    with source, writing(db, campaign, create=True, seed=seed) as send:
        for number, line in _lines(source):
            try:
                reply = send(_command(line))
            except WoundLedgerError as error:
                reply = refusal(None, error)
            if as_json:
                print_json(reply)
            elif reply.ok:
                _print_answer(read(line)["type"], reply.result, Session(send))
            if reply.error:
                complain(f"line {number}: {reply.error.message}")
                refused = True
                # To go on past a command that could not be stored would record the rest out of order.
                if not keep_going or reply.error.retry:
                    break
    if not number:
        warn("There was no command to run.")
    if refused:
        raise Exit(1)


def _lines(source: TextIO) -> Iterator[tuple[int, str]]:
    """Numbered as an editor does. Of a line that is too long, only the start is ever held."""
    for number, line in enumerate(iter(lambda: source.readline(LONGEST_LINE + 1), ""), 1):
        if line.strip():
            yield number, line
        while len(line) > LONGEST_LINE and not line.endswith("\n"):
            line = source.readline(LONGEST_LINE + 1)


def _command(line: str) -> Json:
    if len(line) > LONGEST_LINE:
        raise RefusalError("too_large", f"A line holds at most {LONGEST_LINE:,} characters.")
    try:
        return read(line.strip().encode())
    except UnicodeEncodeError:
        raise RefusalError("invalid_json", "Not UTF-8 text. Save the file as UTF-8.") from None
    except RefusalError as error:
        if error.code != "invalid_json":
            raise
        raise RefusalError(error.code, f"{error} Each line holds one whole command.") from None


def _print_answer(kind: str, result: Json, session: Session) -> None:
    match kind:
        case "state":
            print_state(result, session.number_of)
        case "history":
            for row in reversed(convert(result, History, str_keys=True).rows):
                print_row(row)
        case "encounters":
            print_encounters(result["encounters"])
        case _ if "number" in result:
            print_result(result)
        case _:
            print_json(result)
