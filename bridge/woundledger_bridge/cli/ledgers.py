"""From `--db` and `--campaign` to a campaign that can be read, or that takes commands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from woundledger import Campaign, Ledger, RefusalError, Reply
from woundledger.errors import unknown
from woundledger.ledger.parse import Sendable

Send = Callable[[Sendable], Reply]


def locate(db: str | None, *, create: bool = False) -> str:
    """The path or URL that `--db` means. Without `create`, a ledger must be there."""
    if db and "://" in db:
        return db
    if db:
        path = Path(db).expanduser()
    else:
        path = user_data_path("woundledger", appauthor=False, ensure_exists=create) / "ledger.db"
    if not create and not path.exists():
        raise RefusalError("no_ledger", f"There is no ledger at {path}. Begin one with: woundledger start")
    return str(path)


@contextmanager
def reading(db: str | None, campaign: str | None) -> Iterator[Campaign]:
    """A campaign that has started. Creates nothing, and works beside a running bridge."""
    with Ledger(locate(db), read_only=True) as ledger:
        found = ledger.campaign(campaign)
        if found.ruleset is None:
            if known := ledger.campaigns():
                raise unknown("campaign", found.name, known)
            raise RefusalError("not_started", "The ledger is empty. Begin with: woundledger start")
        yield found


@contextmanager
def writing(
    db: str | None, campaign: str | None, *, create: bool = False, seed: int | None = None
) -> Iterator[Send]:
    """Commands go through the bridge while one holds the ledger, so that its clients see them."""
    with Ledger(locate(db, create=create), seed=seed) as ledger:
        yield ledger.campaign(campaign).send


def accepted(reply: Reply) -> Reply:
    if reply.error:
        raise RefusalError(reply.error.code, reply.error.message)
    return reply
