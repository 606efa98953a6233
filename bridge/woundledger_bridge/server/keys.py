"""`Keys`: one for each pairing that the GM has allowed. It opens one campaign, to one Foundry address."""

import secrets
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

import msgspec

from woundledger import RefusalError
from woundledger_bridge.server.private_files import write_private


class Key(msgspec.Struct, frozen=True):
    digest: str
    """The key itself is kept only by the browser that was given it."""
    campaign: str
    origin: str
    world: str
    user: str
    made: datetime


class Keys:
    def __init__(self, file: Path) -> None:
        self._file = file

    def all(self) -> list[Key]:
        try:
            return msgspec.json.decode(self._file.read_text("utf-8-sig"), type=list[Key])
        except FileNotFoundError:
            return []
        except (msgspec.DecodeError, UnicodeError):
            raise RefusalError("bad_file", f"{self._file} is damaged. Delete it, and pair again.") from None

    def find(self, token: str) -> Key | None:
        shown = _digest(token)
        return next((key for key in self.all() if key.digest == shown), None)

    def issue(self, campaign: str, origin: str, world: str, user: str) -> str:
        token = secrets.token_hex(24)
        self._save([*self.all(), Key(_digest(token), campaign, origin, world, user, datetime.now(UTC))])
        return token

    def revoke(self, digest: str) -> None:
        self._save([key for key in self.all() if key.digest != digest])

    def revoke_all(self) -> None:
        self._file.unlink(missing_ok=True)

    def _save(self, keys: list[Key]) -> None:
        write_private(self._file, msgspec.json.format(msgspec.json.encode(keys)))


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
