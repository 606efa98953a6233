"""`woundledger token`."""

from typing import Annotated

from typer import Option

from woundledger_bridge.cli.output import say
from woundledger_bridge.cli.serve import show_pairing
from woundledger_bridge.server.address import DEFAULT_PORT, Address
from woundledger_bridge.server.pairing import Pairing, require_origin


def token(
    new: Annotated[
        bool, Option("--new", help="Replace the token, and revoke all keys. Everyone pairs again.")
    ] = False,
    allow_origin: Annotated[
        list[str] | None, Option(metavar="URL", help="Let the Foundry at this address in as well.")
    ] = None,
    forget_origins: Annotated[
        bool, Option("--forget-origins", help="Pair with the next page that shows the token.")
    ] = False,
    port: Annotated[
        int, Option(min=1, max=65535, metavar="N", help="The bridge's port, for the pairing string.")
    ] = DEFAULT_PORT,
) -> None:
    """Show the pairing string, replace the token, or say which pages may connect."""
    pairing = Pairing.of_user()
    allowed = [require_origin(address) for address in allow_origin or ()]
    if new:
        pairing.replace_token()
        say("The old token no longer works.")
    if forget_origins:
        pairing.forget_origins()
    for origin in allowed:
        pairing.allow(origin)
    if new or not (forget_origins or allow_origin):
        show_pairing(Address(port=port).url, pairing.token())
    if origins := pairing.origins():
        say(f"Paired with {', '.join(origins)}.")
    else:
        say("No page is paired yet. The first that shows the token will be.")
