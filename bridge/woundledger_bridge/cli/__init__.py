"""The `woundledger` command."""

import atexit
import errno
import gc
import os
import sys
from collections.abc import Sequence

import typer

from woundledger import WoundLedgerError
from woundledger_bridge.cli.app import build_app
from woundledger_bridge.cli.output import complain, prepare_streams

_CLOSED_PIPE = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
_BESIDE_PLAY = ("export", "backup", "verify")
"""These read a whole ledger, and leave the processor to a bridge that is serving it."""
_RUN_FOR_HOURS = ("serve", "app")


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0 done, 1 refused or failed, 2 wrong usage."""
    if arguments is None:
        arguments = sys.argv[1:]
        _prepare_process(is_brief=bool(arguments) and arguments[0] not in _RUN_FOR_HOURS)
        if arguments and arguments[0] in _BESIDE_PLAY and sys.platform != "win32":
            os.nice(10)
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
    except OSError as error:
        if error.filename:
            complain(f"{error.filename}: {error.strerror}.")
        elif error.errno != _CLOSED_PIPE:
            complain(f"{error.strerror or error}.")
        try:
            sys.stdout.flush()
        except OSError:  # Python flushes once more on its way out, and would complain a second time.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status or 0


def _prepare_process(*, is_brief: bool) -> None:
    # A sixth of a short call would go on searching imported modules for garbage, mostly at exit.
    gc.freeze()
    atexit.register(gc.freeze)
    if is_brief:  # Each full collection would walk all of a long campaign that has been read so far.
        gc.set_threshold(*gc.get_threshold()[:2], 1000)
    prepare_streams()
