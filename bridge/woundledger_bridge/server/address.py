"""Where the bridge listens, and what can go wrong with that."""

import errno
import socket
import ssl
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple, NoReturn

from woundledger import RefusalError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8744


class Address(NamedTuple):
    host: str = LOOPBACK
    port: int = DEFAULT_PORT
    tls: ssl.SSLContext | None = None

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host.lower() == "localhost"

    @property
    def is_everywhere(self) -> bool:
        return self.host in ("", "0.0.0.0", "::")

    @property
    def url(self) -> str:
        host = {"": LOOPBACK, "0.0.0.0": LOOPBACK, "::": "::1"}.get(self.host, self.host)
        return f"{'wss' if self.tls else 'ws'}://{f'[{host}]' if ':' in host else host}:{self.port}/"

    def unusable(self, error: OSError | UnicodeError) -> RefusalError:
        if isinstance(error, socket.gaierror | UnicodeError):
            reason = f"There is no host {self.host!r}. Give an address of this computer with --host."
        elif error.errno == errno.EADDRINUSE:
            reason = (
                f"Port {self.port} is in use, perhaps by another bridge. Stop that, or give another --port."
            )
        elif error.errno == errno.EACCES:
            reason = f"You are not permitted to use port {self.port}. Give another --port."
        else:
            reason = f"Cannot listen on {self.host!r}, port {self.port}: {error.strerror or error}."
        return RefusalError("cannot_listen", reason)


def load_certificate(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    files = f"{certificate} and {key}" if key else str(certificate)

    def locked() -> NoReturn:
        raise RefusalError("bad_certificate", f"The key in {key or certificate} must have no passphrase.")

    try:
        context.load_cert_chain(certificate, key, password=locked)
    except ssl.SSLError:
        raise RefusalError(
            "bad_certificate", f"Found no certificate with its own private key, in PEM form, in {files}."
        ) from None
    except OSError as error:
        raise RefusalError("bad_certificate", f"Cannot read {files}: {error.strerror}.") from None
    return context
