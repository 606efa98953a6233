"""Take the manual's picture of the command line: `python -m tests.bridge.cli.screenshot`."""

import io
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

IMAGE = Path(__file__).parents[3] / "docs" / "images" / "command-line.png"
COLUMNS = 92
PAGE = """<pre style="margin: 0; padding: 16px; width: max-content; color: {foreground};
    background: {background}; font: 14px/1.35 'DejaVu Sans Mono', monospace">{code}</pre>"""

UNSEEN = [
    "start dnd4e",
    "enroll aust --name Aust hp=32 speed=6",
    "enroll corvac --name Corvac --foe hp=40 melee_attack=10",
    "begin",
]
SEEN = [
    "hit aust --by corvac -d 11 --crit -r location=3 --pick speed",
    "hit corvac --by aust -d 24 -r location=9 -r save=4 --pick melee_attack",
    "surge aust",
    "undo 5 --reason 'Aust had cover'",
    "status",
]


def typed(words, db):
    screen = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": str(COLUMNS)}
    call = [sys.executable, "-m", "woundledger_bridge", *shlex.split(words), "--db", db]
    return Text.from_ansi(subprocess.check_output(call, env=screen, encoding="utf-8").rstrip())


def main():
    terminal = Console(file=io.StringIO(), record=True, width=COLUMNS)
    with TemporaryDirectory() as folder:
        for words in UNSEEN + SEEN:
            shown = typed(words, Path(folder, "ledger.db"))
            if words in SEEN:
                terminal.print(Text.assemble(("$ ", "green"), f"woundledger {words}"), shown, sep="\n")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(terminal.export_html(theme=MONOKAI, code_format=PAGE, inline_styles=True))
        page.locator("pre").screenshot(path=IMAGE)


if __name__ == "__main__":
    main()
