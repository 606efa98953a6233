"""The replay page: its markup, styles, scripts and frames in one file that asks the network for nothing."""

import html
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

import msgspec

from woundledger import Campaign
from woundledger.toolkit import Replay, ReplayRequest, compile_replay
from woundledger_bridge.foundry import module_folder
from woundledger_bridge.replay.packing import pack

PAGE = Path(__file__).with_name("page")
STYLES = ("base", "widgets", "stage", "roster", "map", "motion", "playback", "fights", "story", "summary")
IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)


def render_page(campaign: Campaign, encounter: int | str | None = None, for_players: bool = False) -> str:
    """Of one encounter, by its number or name, or of the whole campaign."""
    return page_of(compile_replay(campaign.journal, ReplayRequest(campaign.name, encounter, for_players)))


def page_of(replay: Replay) -> str:
    script = "".join(_linked(PAGE / "main.mjs", {}).values())
    frames = msgspec.json.encode(pack(msgspec.structs.asdict(replay))).decode()
    return Template((PAGE / "index.html").read_text("utf-8")).substitute(
        title=html.escape(replay.title),
        styles="".join((PAGE / f"{name}.css").read_text("utf-8") for name in STYLES),
        frames=frames.replace("<", "\\u003c"),  # So that no name can close the element.
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _linked(module: Path, sources: dict[Path, str]) -> dict[Path, str]:
    """A module after all that it imports, each once. They end up in one scope, so no name may repeat."""
    if module.name == "shapes.mjs":
        module = module_folder() / "scripts" / "figure" / module.name
    if module not in sources:
        source = module.read_text("utf-8")
        for imported in IMPORT.findall(source):
            _linked(module.parent / imported, sources)
        sources[module] = IMPORT.sub("", source)
    return sources
