"""`module`: get the Foundry module into Foundry."""

import re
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
    manifest: Annotated[
        str | None, Option(metavar="URL", help="For a release: where its module.json will be published.")
    ] = None,
    download: Annotated[
        str | None, Option(metavar="URL", help="For a release: where its zip will be published.")
    ] = None,
) -> None:
    """Install the module into Foundry on this computer, or write it as a zip."""
    if zip_file and data:
        raise BadParameter("give either --zip or --data.")
    if manifest is not None or download is not None:
        if not (zip_file and manifest and download):
            raise BadParameter("a release needs all of --zip, --manifest and --download.")
        foundry.write_zip(zip_file, foundry.Release(_web_address(manifest), _web_address(download)))
        say("Wrote ", (str(zip_file), "bold"), f". Publish it at {download}")
        say("Wrote ", (str(zip_file.with_name(foundry.MANIFEST)), "bold"), f". Publish it at {manifest}")
    elif zip_file:
        foundry.write_zip(zip_file)
        say("Wrote ", (str(zip_file), "bold"))
        say("Upload it to your host, or unpack it into Data/modules/wound-ledger there.")
    else:
        folder = foundry.install(expand(data) if data else foundry.find_data_folder())
        say("Installed in ", (str(folder), "bold"))
        say("Restart Foundry, turn on Wound Ledger under Manage Modules, and run: woundledger serve")


def _web_address(given: str) -> str:
    if not re.fullmatch(r"https?://[^\s/]+/\S+", given, re.IGNORECASE):
        raise BadParameter(f"'{given}' is not a file's web address, such as https://example.org/module.json")
    return given
