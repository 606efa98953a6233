"""`woundledger app`."""

from typing import Annotated

from typer import Option

from woundledger_bridge.cli.open_ledger import locate
from woundledger_bridge.cli.options import Db
from woundledger_bridge.cli.output import say
from woundledger_bridge.server.address import DEFAULT_PORT


def app(
    no_browser: Annotated[
        bool, Option("--no-browser", help="Print the page's address, and do not open it.")
    ] = False,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = DEFAULT_PORT,
    db: Db = None,
) -> None:
    """Run the bridge and open its page. If it is running already, only open the page."""
    from woundledger_bridge.app import browser
    from woundledger_bridge.app.launcher import launch

    def show(address: str) -> None:
        say(("Wound Ledger", "bold"), " is running. This address opens its page, so keep it to yourself:")
        say("  ", (address, "bold cyan"))
        if not no_browser:
            browser.show_page(address)

    try:
        launch(locate(db, create=True), port, show)
    except Exception as error:
        if not no_browser:  # There may be no terminal to complain in.
            browser.show_failure(error)
        raise
