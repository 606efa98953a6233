"""Who may come in: the token with the origins that have shown it, and the keys of single campaigns."""

import logging
import os
import re
import secrets
from hashlib import sha256
from hmac import compare_digest
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_config_path

from woundledger import RefusalError
from woundledger.toolkit import Json, conform
from woundledger_bridge.server.keys import Keys
from woundledger_bridge.server.messages import PROTOCOL, Hello
from woundledger_bridge.server.private_files import write_private

log = logging.getLogger(__name__)

TOKEN_VARIABLE = "WOUNDLEDGER_TOKEN"

_ADDRESS = re.compile(r"(https?)://([a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(:[0-9]{1,5})?([/?#].*)?")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class NotLetInError(RefusalError):
    """The connection closes after this refusal."""


class Pairing:
    """Its files are read at each hello, so a change takes effect in a bridge that is running."""

    def __init__(self, folder: Path, given_token: str | None = None) -> None:
        self.given_token = given_token
        self.run_key = secrets.token_urlsafe(32)
        """A second token, for the command line and the page. It is worthless once this process has ended."""
        self.keys = Keys(folder / "keys.json")
        self._token_file = folder / "token"
        self._origins_file = folder / "origins"

    @classmethod
    def of_user(cls) -> "Pairing":
        given = os.environ.get(TOKEN_VARIABLE, "").strip()
        return cls(user_config_path("woundledger", appauthor=False), given or None)

    def token(self) -> str:
        """Made on first use."""
        return self.given_token or _read(self._token_file).strip() or self._make_token()

    def replace_token(self) -> None:
        if self.given_token:
            raise RefusalError("token_given", f"{TOKEN_VARIABLE} overrides the stored token: change that.")
        self._make_token()
        self.forget_origins()
        self.keys.revoke_all()

    def check_files(self) -> None:
        """A spoilt file is better found at the start than at the first hello."""
        self.token()
        self.origins()
        self.keys.all()

    def accepts(self, token: str) -> bool:
        # Digests, since the comparison would give away the length of the token itself.
        return compare_digest(_digest(token), _digest(self.token())) or self.has_issued(token)

    def is_run_key(self, token: str) -> bool:
        return compare_digest(_digest(token), _digest(self.run_key))

    def has_issued(self, token: object) -> bool:
        """Such a key is too long to guess, unlike a token that someone may have chosen."""
        return isinstance(token, str) and (self.is_run_key(token) or self.keys.find(token) is not None)

    def origins(self) -> list[str]:
        """A faulty line is refused: to skip it could empty the list, and let the next page pair."""
        lines = enumerate(_read(self._origins_file).splitlines(), 1)
        return [
            require_origin(line, f"{self._origins_file}, line {n}: ") for n, line in lines if line.strip()
        ]

    def allow(self, address: str) -> None:
        listed = dict.fromkeys([*self.origins(), require_origin(address)])
        write_private(self._origins_file, "".join(f"{each}\n" for each in listed).encode())

    def forget_origins(self) -> None:
        self._origins_file.unlink(missing_ok=True)

    def admit(self, fields: Json, origin: str | None) -> Hello:
        """The token is judged first, so that a stranger learns nothing and leaves nothing behind."""
        if fields.get("type") != "hello":
            raise RefusalError("hello_required", 'The first message is "hello", with the token.')
        token = fields.get("token")
        if not isinstance(token, str) or not self.accepts(token):
            raise NotLetInError("wrong_token", "Wrong token. `woundledger token` prints the pairing string.")
        require_protocol(fields)
        hello = conform(fields, Hello, "hello")
        if key := self.keys.find(token):
            if (key.campaign, key.origin) != (hello.campaign, origin_of(origin or "")):
                raise NotLetInError("wrong_token", "This key is for another campaign or another address.")
        elif origin is not None:
            self.pair(origin)
        return hello

    def pair(self, origin: str) -> None:
        """The first page to show the token is remembered. Any other must be allowed by the user."""
        page = require_page(origin)
        if not (known := self.origins()):
            self.allow(page)
            log.info("Paired with %s.", page)
        elif page not in known:
            raise NotLetInError(
                "origin_refused",
                f"The bridge is not paired with {page}. If that is your Foundry, "
                f"run: woundledger token --allow-origin {page}",
            )

    def _make_token(self) -> str:
        token = secrets.token_hex(24)  # Letters and digits only, so that a double click selects all of it.
        write_private(self._token_file, f"{token}\n".encode())
        return token


def require_protocol(fields: Json) -> None:
    """Before the other fields are read, which another version of the protocol may name otherwise."""
    if fields.get("protocol", PROTOCOL) != PROTOCOL:
        raise NotLetInError(
            "unsupported_protocol",
            f"This bridge speaks protocol {PROTOCOL}. Use a module and a bridge of the same release.",
        )


def require_page(origin: str) -> str:
    if page := origin_of(origin):
        return page
    raise NotLetInError("origin_refused", f"Only http and https pages can pair, not {origin[:80]!r}.")


def origin_of(address: str) -> str | None:
    """As a browser would send it, from an address as a person would paste it."""
    if not (found := _ADDRESS.fullmatch(address.strip().lower())):
        return None
    scheme, host, port, _ = found.groups("")
    return f"{scheme}://{host}{'' if port == _DEFAULT_PORTS[scheme] else port}"


def require_origin(address: str, where: str = "") -> str:
    if origin := origin_of(address):
        return origin
    raise RefusalError(
        "invalid_origin", f"{where}{address[:80]!r} is no web address, such as http://localhost:30000."
    )


def pairing_string(url: str, token: str) -> str:
    return f"{url}#{quote(token, safe='')}"


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeError:
        raise RefusalError("bad_file", f"{path} is not UTF-8 text. Save it so, or delete it.") from None


def _digest(token: str) -> bytes:
    return sha256(token.encode()).digest()
