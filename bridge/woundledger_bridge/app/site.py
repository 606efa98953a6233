"""What the app answers over plain HTTP: the page's files and the module. None of it is private.

All that is private goes over the page's websocket. So there is no cookie for another site to ride on.
"""

from functools import cache
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from woundledger_bridge import foundry
from woundledger_bridge.server.address import LOOPBACK

CONTROL_PATH = "/control"
PAGE = Path(__file__).with_name("page")

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".json": "application/json",
    ".zip": "application/zip",
}
_GUARDS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def is_addressed_to_us(request: Request, port: int) -> bool:
    """A site that points its own name at this computer still sends that name."""
    return request.headers.get_all("Host") in ([f"{LOOPBACK}:{port}"], [f"localhost:{port}"])


def is_from_another_site(request: Request) -> bool:
    return request.headers.get_all("Origin") not in ([], [f"http://{request.headers['Host']}"])


def release_at(port: int) -> foundry.Release:
    return foundry.Release(f"http://{LOOPBACK}:{port}/module.json", f"http://{LOOPBACK}:{port}/module.zip")


def file_at(path: str, port: int) -> Response | None:
    name = path.removeprefix("/") or "index.html"
    if name == "module.json":
        body = foundry.manifest(release_at(port))
    elif name == "module.zip":
        body = _archive(release_at(port))
    elif name == "wound-ledger.zip":  # For a host, where addresses on this computer would mean nothing.
        body = _archive(None)
    elif name in (each.name for each in PAGE.iterdir()):
        body = (PAGE / name).read_bytes()
    else:
        return None
    about = {
        "Content-Type": _TYPES[Path(name).suffix],
        "Content-Length": str(len(body)),
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, "OK", Headers(about | _GUARDS), body)


@cache
def _archive(release: foundry.Release | None) -> bytes:
    """Made once, or a site that kept asking for it would hold up the game."""
    return foundry.archive(release)
