"""A ledger in the schema `woundledger` of a PostgreSQL database. Imported only when one is asked for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256
from threading import RLock
from typing import Any, TypeVar

import psycopg
from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row, tuple_row
from psycopg.types.composite import register_composite

from woundledger.engine.events import FORMAT
from woundledger.errors import DamageError, StorageError
from woundledger.store.database import METADATA_TABLE, Database, conflict, newer_format, no_ledger

T = TypeVar("T")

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


class PostgresDatabase(Database):
    """A claim is an advisory lock of the very session that writes, so no write can outlive its claim."""

    def __init__(self, url: str, *, read_only: bool = False) -> None:
        self._store = _Datastore(url, read_only=read_only)
        self.location = self._store.location
        try:
            if not self._has_ledger():
                if read_only:
                    raise no_ledger(self.location)
                self._create()
            self._recorder = PostgresAggregateRecorder(self._store)
            self._was_older = self._format() < FORMAT
        except BaseException:
            self.close()
            raise

    def claim(self, campaign: str) -> None:
        self._query("SELECT 1")  # Only use shows that a session has ended, and its locks with it.
        self._store.persist(partial(self._store.hold, campaign))

    def release(self, campaign: str) -> None:
        self._store.let_go(campaign)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._store.transaction(commit=True):
            yield

    def check_pages(self) -> None:
        """The server checks each page that it reads."""

    def close(self) -> None:
        self._store.close()

    def _select(self, campaign: str, first: int, count: int) -> Sequence[StoredEvent]:
        return self._store.persist(partial(super()._select, campaign, first, count))

    def _insert(self, campaign: str, events: Sequence[StoredEvent]) -> None:
        # Trying again doubles nothing: had the first try landed, the second is a conflict.
        def insert() -> None:
            self._store.hold(campaign)
            self._recorder.insert_events(events)

        self._store.persist(insert)

    def _query(self, statement: str, *values: object) -> Sequence[Sequence[Any]]:
        def query() -> Sequence[Sequence[Any]]:
            with self._store.get_connection() as connection:
                cursor = connection.cursor(row_factory=tuple_row).execute(
                    statement.replace("?", "%s"), values
                )
                return cursor.fetchall() if cursor.description else []

        return self._store.persist(query)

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

    def _raise_format(self) -> None:
        if self._was_older:  # Each time, since a transaction around an earlier write may have been undone.
            self._query("UPDATE ledger_format SET version = ? WHERE version < ?", FORMAT, FORMAT)

    def _create(self) -> None:
        with self.transaction():
            self._query("SELECT pg_advisory_xact_lock(?)", _lock_key(""))  # Bridges may start together.
            if self._has_ledger():
                return
            # An administrator may have made the schema for a role that may not create one.
            if not self._query("SELECT 1 FROM pg_namespace WHERE nspname = ?", SCHEMA):
                self._query(f"CREATE SCHEMA {SCHEMA}")
            PostgresAggregateRecorder(self._store).create_table()
            self._query(METADATA_TABLE.format(bytes="BYTEA"))
            self._query(f"CREATE TABLE ledger_format AS SELECT {FORMAT} AS version")


class _Datastore(PostgresDatastore):
    """One session of ours, in place of the library's pool, which would drop locks and hide why it failed."""

    def __init__(self, url: str, *, read_only: bool) -> None:
        super().__init__("", "", "", "", "", schema=SCHEMA, originator_id_type="text")
        self._mutex = RLock()
        self._connection: psycopg.Connection[DictRow] | None = None
        self._settings = SESSION | {"default_transaction_read_only": "on"} if read_only else SESSION
        self._backend: dict[str, Any] | None = None
        self._held: set[str] = set()
        self._uses = 0
        self._closed = False
        self._address = _parse(url)
        user, host, port, name = (self._address.get(part, "") for part in ("user", "host", "port", "dbname"))
        self.location = f"postgresql://{user and f'{user}@'}{host}{port and f':{port}'}/{name}"

    def persist(self, step: Callable[[], T]) -> T:
        """Once more on a new session if the old one turns out to have ended, as after a restart."""
        with self._mutex:
            session = self._connection
            try:
                return step()
            except StorageError:
                if not session or not session.broken or session is not self._connection or self._uses:
                    raise
            return step()

    def hold(self, campaign: str) -> None:
        with self.get_connection() as connection:
            if campaign not in self._held and not self._try_lock(connection, campaign):
                raise StorageError(
                    "locked", f"Another bridge is serving the campaign {campaign!r} from {self.location}."
                )
            self._held.add(campaign)

    def let_go(self, campaign: str) -> None:
        with self._mutex, suppress(psycopg.Error):  # A session that has ended holds nothing.
            if self._connection and campaign in self._held:
                self._held.remove(campaign)
                self._connection.execute("SELECT pg_advisory_unlock(%s)", [_lock_key(campaign)])

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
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

    def close(self) -> None:
        with self._mutex:
            self._closed = True
            for campaign in list(self._held):  # At once: the server takes a moment to end a session.
                self.let_go(campaign)
            if self._connection:
                self._connection.close()

    def _begin_session(self) -> psycopg.Connection[DictRow]:
        options: dict[str, Any] = CONNECTION_DEFAULTS | self._address
        connection = psycopg.connect(**options, autocommit=True, row_factory=dict_row)
        try:
            for name, value in self._settings.items():
                connection.execute("SELECT set_config(%s, %s, false)", [name, value])
            connection.execute(
                "SELECT set_config(name, 'on', false) FROM pg_settings"
                " WHERE name = 'synchronous_commit' AND setting = 'off'"
            )
            self._succeed_old_session(connection)
            for adapter in self.psycopg_type_adapters.values():
                register_composite(adapter, connection)
            self._held = {campaign for campaign in self._held if self._try_lock(connection, campaign)}
        except BaseException:
            connection.close()
            raise
        return connection

    def _succeed_old_session(self, connection: psycopg.Connection[DictRow]) -> None:
        """After a broken link the server may keep our last session, with its locks and a commit under way."""
        if self._backend:
            connection.execute(
                "SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity"
                " WHERE pid = %(pid)s AND backend_start = %(backend_start)s",
                self._backend,
            )
        self._backend = connection.execute(
            "SELECT pid, backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid()"
        ).fetchone()

    @staticmethod
    def _try_lock(connection: psycopg.Connection[DictRow], campaign: str) -> bool:
        row = connection.execute("SELECT pg_try_advisory_lock(%s) AS ours", [_lock_key(campaign)]).fetchone()
        return bool(row and row["ours"])

    def _explain(self, error: psycopg.Error) -> StorageError:
        cause = (
            str(error).strip().partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip(" .")
        )
        match error:
            case errors.UniqueViolation():
                return conflict(self.location)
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


def _lock_key(campaign: str) -> int:
    return int.from_bytes(sha256(f"{SCHEMA} {campaign}".encode()).digest()[:8], signed=True)
