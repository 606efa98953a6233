"""A ledger in the schema `woundledger` of a PostgreSQL database. Imported only when one is asked for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import Any, TypeVar

import psycopg
from eventsourcing.persistence import StoredEvent
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from woundledger.engine.events import FORMAT
from woundledger.errors import DamageError, StorageError
from woundledger.store.database import ConflictError
from woundledger.store.sql import METADATA_TABLE, SqlDatabase, newer_format, no_ledger

T = TypeVar("T")
Session = psycopg.Connection[tuple[Any, ...]]

SCHEMA = "woundledger"
CONNECTION_DEFAULTS = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "application_name": "woundledger"}
"""The URL can override these."""
SESSION = {
    "search_path": SCHEMA,
    "lock_timeout": "2s",
    # So that the server notices a bridge whose machine has died, and frees its campaigns.
    "tcp_keepalives_idle": "30",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "3",
}
_EVENTS_TABLE = (
    "CREATE TABLE stored_events (originator_id TEXT, originator_version BIGINT, topic TEXT, state BYTEA,"
    " PRIMARY KEY (originator_id, originator_version))"
)
_INSERT = "INSERT INTO stored_events SELECT * FROM unnest(%s::text[], %s::bigint[], %s::text[], %b::bytea[])"


class PostgresDatabase(SqlDatabase):
    """A claim is an advisory lock of the very session that writes, so no write can outlive its claim."""

    def __init__(self, url: str, *, read_only: bool = False) -> None:
        self._address = _parse(url)
        user, host, port, name = (self._address.get(part, "") for part in ("user", "host", "port", "dbname"))
        super().__init__(f"postgresql://{user and f'{user}@'}{host}{port and f':{port}'}/{name}")
        self._connection: Session | None = None
        self._settings = SESSION | {"default_transaction_read_only": "on"} if read_only else SESSION
        self._backend: tuple[Any, ...] | None = None
        self._held: set[str] = set()
        self._uses = 0
        self._closed = False
        try:
            if not self._has_ledger():
                if read_only:
                    raise no_ledger(self.location)
                self._create()
            self._was_older = self._format() < FORMAT
        except BaseException:
            self.close()
            raise

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        # Trying again doubles nothing: had the first try landed, the second is a conflict.
        def insert(session: Session) -> None:
            for campaign in {str(event.originator_id) for event in stored_events}:
                self._hold(session, campaign)
            columns = ("originator_id", "originator_version", "topic", "state")
            session.execute(_INSERT, [[getattr(event, name) for event in stored_events] for name in columns])

        # So that older releases refuse it whole. Each time, since an earlier transaction may be undone.
        if self._was_older:
            self._query("UPDATE ledger_format SET version = ? WHERE version < ?", FORMAT, FORMAT)
        self._persist(insert)

    def claim(self, campaign: str) -> None:
        self._query("SELECT 1")  # Only use shows that a session has ended, and its locks with it.
        self._persist(lambda session: self._hold(session, campaign))

    def release(self, campaign: str) -> None:
        with self._mutex, suppress(psycopg.Error):  # A session that has ended holds nothing.
            if self._connection and campaign in self._held:
                self._held.remove(campaign)
                self._connection.execute("SELECT pg_advisory_unlock(%s)", [_lock_key(campaign)])

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._session() as session, session.transaction():
            yield

    def close(self) -> None:
        with self._mutex:
            self._closed = True
            for campaign in list(self._held):  # At once: the server takes a moment to end a session.
                self.release(campaign)
            if self._connection:
                self._connection.close()

    def _query(self, statement: str, *values: object) -> Sequence[Sequence[Any]]:
        cursor = self._persist(lambda session: session.execute(statement.replace("?", "%s"), values))
        return cursor.fetchall() if cursor.description else []

    def _has_ledger(self) -> bool:
        tables = {
            name for (name,) in self._query("SELECT tablename FROM pg_tables WHERE schemaname = ?", SCHEMA)
        }
        if tables and "ledger_format" not in tables:
            raise StorageError(
                "foreign_database", f"The schema {SCHEMA} in {self.location} is another program's."
            )
        if tables and (version := self._format()) > FORMAT:
            raise newer_format(self.location, version)
        return bool(tables)

    def _format(self) -> int:
        return int(self._query(f"SELECT MAX(version) FROM {SCHEMA}.ledger_format")[0][0])

    def _create(self) -> None:
        with self.transaction():
            self._query("SELECT pg_advisory_xact_lock(?)", _lock_key(""))  # Bridges may start together.
            if self._has_ledger():
                return
            # An administrator may have made the schema for a role that may not create one.
            if not self._query("SELECT 1 FROM pg_namespace WHERE nspname = ?", SCHEMA):
                self._query(f"CREATE SCHEMA {SCHEMA}")
            self._query(_EVENTS_TABLE)
            self._query(METADATA_TABLE.format(bytes="BYTEA"))
            self._query(f"CREATE TABLE ledger_format AS SELECT {FORMAT} AS version")

    def _persist(self, step: Callable[[Session], T]) -> T:
        """Once more on a new session if the old one turns out to have ended, as after a restart."""
        with self._mutex:
            old = self._connection
            try:
                with self._session() as session:
                    return step(session)
            except StorageError:
                if not old or not old.broken or old is not self._connection or self._uses:
                    raise
            with self._session() as session:
                return step(session)

    def _hold(self, session: Session, campaign: str) -> None:
        if campaign not in self._held and not _try_lock(session, campaign):
            raise StorageError(
                "locked", f"Another bridge is serving the campaign {campaign!r} from {self.location}."
            )
        self._held.add(campaign)

    @contextmanager
    def _session(self) -> Iterator[Session]:
        with self._mutex:
            self._uses += 1
            try:
                # Never in the middle of a transaction, whose first half would be lost.
                if not self._connection or (self._connection.broken and self._uses == 1 and not self._closed):
                    self._connection = self._begin_session()
                yield self._connection
            except psycopg.Error as error:
                raise self._explain(error) from None
            finally:
                self._uses -= 1

    def _begin_session(self) -> Session:
        options: dict[str, Any] = CONNECTION_DEFAULTS | self._address
        connection = psycopg.connect(**options, autocommit=True)
        try:
            for name, value in self._settings.items():
                connection.execute("SELECT set_config(%s, %s, false)", [name, value])
            connection.execute(
                "SELECT set_config(name, 'on', false) FROM pg_settings"
                " WHERE name = 'synchronous_commit' AND setting = 'off'"
            )
            self._succeed_old_session(connection)
            self._held = {campaign for campaign in self._held if _try_lock(connection, campaign)}
        except BaseException:
            connection.close()
            raise
        return connection

    def _succeed_old_session(self, connection: Session) -> None:
        """After a broken link the server may keep our last session, with its locks and a commit under way."""
        if self._backend:
            connection.execute(
                "SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity"
                " WHERE pid = %s AND backend_start = %s",
                self._backend,
            )
        self._backend = connection.execute(
            "SELECT pid, backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid()"
        ).fetchone()

    def _explain(self, error: psycopg.Error) -> StorageError:
        cause = (
            str(error).strip().partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip(" .")
        )
        match error:
            case errors.UniqueViolation():
                return ConflictError(self.location)
            case errors.DataCorrupted() | errors.IndexCorrupted():
                return DamageError(f"the server cannot read a page ({cause})")
            case errors.LockNotAvailable():
                return StorageError("busy", f"Another program has locked the tables in {self.location}.")
            case errors.DiskFull():
                return StorageError("disk_full", f"Cannot write to {self.location}: the disk is full.")
            case errors.ReadOnlySqlTransaction() | errors.InsufficientPrivilege():
                return StorageError("read_only", f"Cannot write to {self.location}: {cause}.")
            case psycopg.OperationalError() if not self._closed:
                return StorageError("unreachable", f"Cannot reach {self.location}: {cause}.")
        return StorageError("storage", f"Cannot use {self.location}: {cause}.")


def _parse(url: str) -> dict[str, Any]:
    # The driver's own complaints quote the URL, and a misread one has part of the password as its host.
    with suppress(psycopg.Error, UnicodeError):
        address = conninfo_to_dict(url)
        host, port, name = (str(address.get(part, "")) for part in ("host", "port", "dbname"))
        if "@" not in host + name and not port.strip("0123456789,"):
            return address
    raise StorageError(
        "bad_address",
        "That is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE."
        " In a password, write @ as %40, / as %2F and % as %25.",
    )


def _try_lock(session: Session, campaign: str) -> bool:
    return session.execute("SELECT pg_try_advisory_lock(%s)", [_lock_key(campaign)]).fetchone() == (True,)


def _lock_key(campaign: str) -> int:
    return int.from_bytes(sha256(f"{SCHEMA} {campaign}".encode()).digest()[:8], signed=True)
