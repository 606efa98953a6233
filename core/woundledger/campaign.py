"""One campaign: commands in, replies and updates out."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from hashlib import sha256
from uuid import uuid4

from msgspec import json
from msgspec.structs import replace

from woundledger.engine.commands import (
    GetEncounters,
    GetHistory,
    GetRoster,
    GetSecrets,
    GetState,
    GetStats,
    GetWounds,
    Query,
)
from woundledger.engine.decide import Inputs, next_id, record
from woundledger.engine.parse import Sendable, parse, read
from woundledger.engine.sheet_changes import record_as_meant
from woundledger.engine.timeline import present
from woundledger.engine.undoing import last_of
from woundledger.errors import RefusalError, StorageError, WoundLedgerError
from woundledger.rules.actions import Command, Previewable
from woundledger.rules.values import Json
from woundledger.store.stored_journal import StoredJournal
from woundledger.views.encounters import encounters
from woundledger.views.history import history
from woundledger.views.medical_record import medical_record
from woundledger.views.patches import state_patch
from woundledger.views.results import CorrectionResult, Problem, Reply, refusal, result
from woundledger.views.secrets import secrets_of
from woundledger.views.state import State, roster, state, stats_read
from woundledger.views.updates import PlayersView, Update, players_view, update


class Campaign:
    """Get one from `Ledger.campaign`. It is for one thread at a time."""

    def __init__(
        self,
        name: str,
        stored: StoredJournal,
        *,
        seed: int | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.name = name
        self._stored = stored
        self.journal = stored.journal
        """For the views that ship with Wound Ledger. Not part of the stable API."""
        self._seeded = None if seed is None else sha256(str(seed).encode()).digest()
        self._clock = clock

    @property
    def version(self) -> int:
        """The number of the newest entry. It rises with each change."""
        return self.journal.version

    @property
    def uid(self) -> str | None:
        """Tells this campaign from any other of the same name. None until it has started, as is `ruleset`."""
        return started.uid if (started := self.journal.started) else None

    @property
    def ruleset(self) -> str | None:
        return started.ruleset if (started := self.journal.started) else None

    def checksum(self, version: int | None = None) -> str | None:
        """Of the whole history up to a version, by default the newest. None if there is no such version."""
        version = self.version if version is None else version
        return self._stored.stream.checksum(version) if 0 <= version <= self.version else None

    def state(self, at: str | int | None = None) -> State:
        """Now, or as the table saw it right after a command."""
        return state(self.journal, None if at is None else last_of(self.journal, at))

    def players_view(self) -> PlayersView:
        return players_view(self.journal, present(self.journal).values())

    def update(self, since: int) -> Update:
        """What changed after a version."""
        return update(self.journal, max(since, 0), self._stored.stream.checksum(self.version))

    def refresh(self) -> None:
        """Take in what another process has recorded: the writer, or another bridge during an outage."""
        self._stored.catch_up()

    def send(self, command: Sendable, *, lean: bool = False) -> Reply:
        """Record a command or answer a query, given as a mapping or as JSON. A refusal is a reply too.

        When an `ok` reply comes back, the command is on disk. With `lean`, a preview gives only what
        it would change.
        """
        fields: Json = {}
        try:
            ruleset = self.journal.ruleset
            fields = read(command, [ruleset] if ruleset else self.journal.rule_sets.values())
            try:
                return self._answer(fields, lean)
            except StorageError as error:
                if error.code != "conflict":
                    raise
                return self._answer(fields, lean)  # Decided anew, in the light of what was in the way.
        except WoundLedgerError as error:
            return refusal(fields.get("id"), error)

    def _answer(self, fields: Json, lean: bool) -> Reply:
        if self._stored.in_doubt:
            self.refresh()
        command = parse(fields, self.journal.ruleset)
        reply_id = command.id or next_id(self.journal)
        if isinstance(command, Query):
            return _accepted(reply_id, self._look_up(command))
        try:
            if isinstance(command, Previewable) and command.preview:
                return _accepted(reply_id, self._preview(fields, command, lean))
            return _accepted(reply_id, self._commit(fields, command))
        except RefusalError as error:
            if error.code != "preview_stale" or not isinstance(command, Previewable):
                raise
            preview = self._preview(fields, replace(command, expect=None), lean)
            return Reply(command.id, False, error=Problem(error.code, error.message, preview=preview))

    def _look_up(self, query: Query) -> object:
        match query:
            case GetState():
                return self.state(query.at)
            case GetHistory():
                return history(self.journal, query)
            case GetEncounters():
                return {"encounters": encounters(self.journal)}
            case GetRoster():
                return roster(self.journal)
            case GetWounds():
                return medical_record(self.journal, query.combatant, for_players=query.for_players)
            case GetSecrets():
                return secrets_of(self.journal, query)
            case GetStats():
                return stats_read(self.journal.rules(), query.stats)
        return self.journal.rules().lexicon()

    def _preview(self, fields: Json, command: Previewable, lean: bool) -> Json | CorrectionResult:
        with self._stored.stream.holding(), self.journal.draft():
            entry = record(self.journal, fields, command, self._inputs())
            if lean and not command.whole:
                return result(self.journal, entry, changes=state_patch(self.journal, entry))
            return result(self.journal, entry, state=state(self.journal))

    def _commit(self, fields: Json, command: Command) -> object:
        if self._stored.read_only:
            raise RefusalError("read_only", "The ledger was opened for reading only.")
        with self._stored.stream.holding(), self.journal.draft() as draft:
            outcome = result(self.journal, record_as_meant(self.journal, fields, command, self._inputs()))
            if draft:
                self._stored.commit(draft.values())
        self._stored.save_when_due()
        return outcome

    def _inputs(self) -> Inputs:
        secret = self._seeded or self.journal.secret or secrets.token_bytes(32)
        return Inputs(self._clock(), self.uid or str(uuid4()), secret)


def _accepted(reply_id: str, outcome: object) -> Reply:
    # Plain JSON, exactly as it reads through the bridge, and the caller's own to change.
    return Reply(reply_id, True, json.decode(json.encode(outcome)))
