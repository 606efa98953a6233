"""The app's log. It goes to a file, since there may be no terminal, and the page shows its end."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

from platformdirs import user_log_path

from woundledger import WoundLedgerError

log = logging.getLogger(__name__)

LARGEST_BYTES = 2**20
LINES_SHOWN = 500


def path() -> Path:
    return user_log_path("woundledger", appauthor=False) / "woundledger.log"


@contextmanager
def recording() -> Iterator[None]:
    path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handler = RotatingFileHandler(
        path(), maxBytes=LARGEST_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace"
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    for name in ("woundledger", "woundledger_bridge"):
        logging.getLogger(name).setLevel(logging.INFO)
    logging.root.addHandler(handler)
    try:
        yield
    except Exception as error:
        if not isinstance(error, WoundLedgerError):
            log.exception("Wound Ledger failed.")
        elif error.code != "locked":  # That is only a second copy, which goes on to show the page.
            log.error("%s", error)
        raise
    finally:
        logging.root.removeHandler(handler)
        handler.close()


def tail() -> str:
    return "\n".join(path().read_text("utf-8", "replace").splitlines()[-LINES_SHOWN:])
