"""`module`: get the Foundry module into Foundry."""

from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from woundledger_bridge import foundry
from woundledger_bridge.cli.open_ledger import expand
from woundledger_bridge.cli.output import say


def module(
    data: Annotated[
        Path | None, Option(metavar="FOLDER", help="Foundry's User Data folder, if it is not the usual one.")
    ] = None,
    zip_file: Annotated[
        Path | None, Option("--zip", metavar="FILE", help="Write an archive instead, for a hosted Foundry.")
    ] = None,
) -> None:
    """Install the module into Foundry on this computer, or write it as a zip."""
    if zip_file and data:
        raise BadParameter("give either --zip or --data.")
    if zip_file:
        foundry.write_zip(zip_file)
        say("Wrote ", (str(zip_file), "bold"))
        say("Upload it to your host, or unpack it into Data/modules/wound-ledger there.")
    else:
        folder = foundry.install(expand(data) if data else foundry.find_data_folder())
        say("Installed in ", (str(folder), "bold"))
        say("Restart Foundry, turn on Wound Ledger under Manage Modules, and run: woundledger serve")
