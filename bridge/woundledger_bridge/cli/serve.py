"""`woundledger serve`."""

import logging
import traceback
from pathlib import Path
from time import strftime
from typing import Annotated

from typer import BadParameter, Option

from woundledger import Ledger
from woundledger_bridge.cli.open_ledger import locate
from woundledger_bridge.cli.options import Db
from woundledger_bridge.cli.output import console, say, text, warn
from woundledger_bridge.server.address import DEFAULT_PORT, LOOPBACK, Address, load_certificate
from woundledger_bridge.server.pairing import TOKEN_VARIABLE, Pairing, pairing_string

SHORTEST_SAFE_TOKEN = 16


def serve(
    host: Annotated[str, Option(metavar="ADDRESS", help="The address to listen on.")] = LOOPBACK,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = DEFAULT_PORT,
    tls_cert: Annotated[
        Path | None, Option(metavar="FILE", help="Serve wss:// with this certificate chain (PEM).")
    ] = None,
    tls_key: Annotated[
        Path | None, Option(metavar="FILE", help="Its private key, unless that is in the same file.")
    ] = None,
    hide_token: Annotated[
        bool, Option("--hide-token", help="Print no pairing string: for output that is logged or streamed.")
    ] = False,
    backups: Annotated[
        bool, Option(help="Keep backups of the last days of play, in a folder beside a ledger file.")
    ] = True,
    db: Db = None,
) -> None:
    """Run the bridge that Foundry connects to."""
    from woundledger_bridge.server.service import run

    if tls_key and not tls_cert:
        raise BadParameter("--tls-key needs --tls-cert.")
    address = Address(host, port, load_certificate(tls_cert, tls_key) if tls_cert else None)
    pairing = Pairing.of_user()
    pairing.check_files()
    token = pairing.token()
    location = locate(db, create=True)

    def ready(bound: Address, ledger: Ledger) -> None:
        say(("Wound Ledger", "bold"), f" is listening on port {bound.port}. Ctrl+C stops it.")
        say(f"Ledger: {ledger.location}", style="dim")
        if not hide_token:
            show_pairing(bound.url, token)
        if bound.is_everywhere:
            say("On another computer, put this one's name or address in the pairing string.")
        for caution in cautions(bound, token):
            warn(caution)

    for log in map(logging.getLogger, ("woundledger", "woundledger_bridge")):
        log.setLevel(logging.INFO)
        log.handlers = [_Terminal()]
    run(location, address, pairing, backups=backups, ready=ready)
    say("Stopped.")


def cautions(address: Address, token: str) -> list[str]:
    found = []
    if not address.is_loopback and not address.tls:
        found.append(
            "The bridge serves beyond this computer without TLS: anyone on the network can read the token "
            "and the game. Give --tls-cert and --tls-key."
        )
    if len(token) < SHORTEST_SAFE_TOKEN:
        found.append(
            f"The token is short enough to guess. Unset {TOKEN_VARIABLE}, or run: woundledger token --new"
        )
    return found


def show_pairing(url: str, token: str) -> None:
    say("In Foundry, click the Wound Ledger light and paste this pairing string. Keep it to yourself:")
    say()
    say("  ", (pairing_string(url, token), "bold cyan"))
    say()


class _Terminal(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        style = "yellow" if record.levelno >= logging.WARNING else ""
        lines = [text((strftime("%H:%M:%S "), "dim"), (record.getMessage(), style))]
        if record.exc_info:
            lines += map(text, "".join(traceback.format_exception(*record.exc_info)).splitlines())
        for line in lines:
            console(stderr=True).print(line, soft_wrap=True)
