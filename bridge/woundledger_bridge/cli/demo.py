"""`demo`: a whole fight in a scratch ledger, with a mistake and its correction."""

import sys
import time
import webbrowser
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Annotated

from typer import Option, confirm

from woundledger import Campaign, Ledger, RefusalError
from woundledger.toolkit import Json, read, rule_set, rule_sets, write_whole
from woundledger_bridge.cli.open_ledger import accepted
from woundledger_bridge.cli.output import say
from woundledger_bridge.cli.print_entries import print_result
from woundledger_bridge.cli.print_state import print_state
from woundledger_bridge.cli.session import Session
from woundledger_bridge.replay import render_page

PAUSE_SECONDS = 0.5


def demo(
    ruleset: Annotated[str, Option(metavar="NAME", help="The rules to play by.")] = next(iter(rule_sets())),
    html: Annotated[Path | None, Option(metavar="FILE", help="Write the replay page here, unasked.")] = None,
    fast: Annotated[bool, Option("--fast", help="Do not pause between entries.")] = False,
) -> None:
    """Watch a short fight, with a mistake and its undo. Your own ledger is not touched."""
    with Ledger(":memory:") as ledger:
        campaign = ledger.campaign("Demo")
        _play(campaign, demo_fight(ruleset), paced=sys.stdout.isatty() and not fast)
        page = render_page(campaign)
    if html:
        write_whole(html, page.encode())
        say("Wrote the replay page to ", (str(html), "bold"))
    elif not (sys.stdin.isatty() and sys.stdout.isatty()):
        say(f"To replay this fight on its map: woundledger demo --ruleset {ruleset} --html replay.html")
    elif confirm("Replay this fight on its map, in your browser?", default=True):
        with NamedTemporaryFile(prefix="wound-ledger-demo-", suffix=".html", delete=False) as file:
            file.write(page.encode())
        say("The page is at ", (file.name, "bold"))
        webbrowser.open(Path(file.name).as_uri())


def demo_fight(ruleset: str) -> list[Json]:
    """The commands from `start` on. They give every die, so the fight always goes the same way."""
    if not (script := rule_set(ruleset.lower()).file("demo.jsonl")).exists():
        raise RefusalError("no_demo", f"The rule set {ruleset} comes with no demo.")
    return [read(line) for line in script.read_bytes().splitlines()]


def _play(campaign: Campaign, commands: list[Json], *, paced: bool) -> None:
    for command in commands:
        if command["type"] in ("begin", "round", "end"):
            say()
        print_result(accepted(campaign.send(command)).result, command.get("reason"))
        if paced and command["type"] not in ("start", "enroll", "turn"):
            time.sleep(PAUSE_SECONDS)
    session = Session(campaign.send)
    say()
    print_state(session.ask("state"), session.number_of)
    say()
