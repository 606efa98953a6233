"""The `woundledger` command."""

import io
import os
import sys
from collections.abc import Sequence

import typer

from woundledger import WoundLedgerError
from woundledger_bridge.cli.app import build_app
from woundledger_bridge.cli.output import complain


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0 done, 1 refused or failed, 2 wrong usage."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, the output has a code page that cannot spell every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = build_app(arguments)(arguments or ["--help"], prog_name="woundledger", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        complain(" ".join(error.format_message().split()))
        return error.exit_code
    except WoundLedgerError as error:
        complain(error.message)
        return 1
    except typer.Abort:
        return 1
    except BrokenPipeError:
        # Python flushes once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        return 1
    return status or 0
