"""Opens the campaign that `--db` and `--campaign` name, for reading or for writing."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from woundledger import Campaign, Ledger, RefusalError, Reply, StorageError
from woundledger.toolkit import Sendable, unknown

Send = Callable[[Sendable], Reply]


def expand(path: str | Path) -> Path:
    """Windows shells leave a `~` as it is. Unlike `Path.expanduser`, this lets an unknown user pass."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def usual_ledger(*, create: bool = False) -> Path:
    """The one that is meant without `--db`. `create` makes its folder."""
    return user_data_path("woundledger", appauthor=False, ensure_exists=create) / "ledger.db"


def locate(db: str | None, *, create: bool = False) -> str:
    """The path or URL that `--db` means. Without `create`, a ledger must be there."""
    if db and "://" in db:
        return db
    path = expand(db) if db else usual_ledger(create=create)
    if not create and not path.exists():
        raise RefusalError("no_ledger", f"There is no ledger at {path}. Begin one with: woundledger start")
    return str(path.absolute())  # So that ":memory:" names a file too.


@contextmanager
def reading(db: str | None, campaign: str | None) -> Iterator[Campaign]:
    """A campaign that has started. Creates nothing, and works beside a running bridge."""
    with Ledger(locate(db), read_only=True) as ledger:
        yield _find(ledger, campaign, create=False)


@contextmanager
def writing(
    db: str | None, campaign: str | None, *, create: bool = False, seed: int | None = None
) -> Iterator[Send]:
    """Commands go through the bridge while one holds the ledger, so that its clients see them."""
    location = locate(db, create=create)
    with ExitStack() as stack:
        send: Send
        try:
            send = _find(stack.enter_context(Ledger(location, seed=seed)), campaign, create=create).send
        except StorageError as error:
            if error.code != "locked":
                raise
            from woundledger_bridge.server.client import connect

            with Ledger(location, read_only=True) as ledger:
                name = _find(ledger, campaign, create=create).name
            send = stack.enter_context(connect(location, name))
            if seed is not None:
                message = "--seed cannot work while the bridge rolls the dice. Stop it, or give another --db."
                raise RefusalError("seed_refused", message) from None
        yield send


def _find(ledger: Ledger, name: str | None, *, create: bool) -> Campaign:
    campaign = ledger.campaign(name)
    if create or campaign.ruleset:
        return campaign
    if known := ledger.campaigns():
        raise unknown("campaign", campaign.name, known)
    raise RefusalError("not_started", "The ledger is empty. Begin with: woundledger start")


def accepted(reply: Reply) -> Reply:
    if reply.error:
        raise RefusalError(reply.error.code, reply.error.message)
    return reply
