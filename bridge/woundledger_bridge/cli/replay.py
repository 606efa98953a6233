"""`replay`: a fight again, as a page for the group or step by step in the terminal."""

import sys
from bisect import bisect_right
from pathlib import Path
from typing import Annotated, Literal

from msgspec import to_builtins
from msgspec.structs import replace
from typer import Option, getchar

from woundledger import RefusalError
from woundledger.toolkit import Frame, Replay, ReplayRequest, Status, compile_replay, write_whole
from woundledger_bridge.cli.open_ledger import expand, reading
from woundledger_bridge.cli.options import Audience, CampaignName, Db, Encounter, For
from woundledger_bridge.cli.output import print_document, say, text
from woundledger_bridge.cli.print_entries import print_hanging, print_headline, print_steps
from woundledger_bridge.cli.print_state import hit_points
from woundledger_bridge.cli.progress import progress_bar
from woundledger_bridge.replay.document import page_of

HELP = "Enter: next   b: back   n: next round   s: everyone   a: all the rest   q: quit"
BACK = ("b", "\x1b[D", "\xe0K")
"""With the left arrow, as terminals and Windows send it."""


def replay(
    html: Annotated[
        str | None, Option(metavar="FILE", help="Write one page that holds both views and needs no network.")
    ] = None,
    encounter: Encounter = None,
    audience: Audience = For.GM,
    view: Annotated[
        Literal["corrected", "table"],
        Option(case_sensitive=False, help="In the terminal: as corrected, or as it went at the table."),
    ] = "corrected",
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Watch a fight again, here or in a page that the whole group can open."""
    with reading(db, campaign) as found, progress_bar("Replaying") as progress:
        wanted = ReplayRequest(found.name, encounter, audience is For.PLAYERS)
        compiled = compile_replay(found.journal, wanted, progress)
        openings = [1, *found.journal.of_kind("begin")]
    if html is None:
        frames = compiled.table if view == "table" else compiled.corrected
        _step_through(frames if compiled.for_players else [_as_in_the_log(each, openings) for each in frames])
    elif html == "-":
        print_document(page_of(compiled))
    else:
        _write(compiled, expand(html))


def check_page_path(path: Path) -> None:
    """A slip of the hand must not put a page in the place of the ledger."""
    if path.is_file() and path.stat().st_size and path.suffix.lower() not in (".html", ".htm"):
        raise RefusalError("file_exists", f"{path} exists and is not a page. Give a name that ends in .html.")


def _write(compiled: Replay, path: Path) -> None:
    check_page_path(path)
    write_whole(path, page_of(compiled).encode())
    say("Wrote the replay to ", (str(path), "bold"))
    if not compiled.for_players:
        say("This is the GM's copy, secrets included. For the group, add --for players", style="dim")


def _as_in_the_log(frame: Frame, openings: list[int]) -> Frame:
    """An opening has the moment of the last who arrives with it, but the GM will type its own number."""
    if frame.kind not in ("start", "begin"):
        return frame
    return replace(frame, moment=openings[bisect_right(openings, frame.moment) - 1])


def _step_through(frames: list[Frame]) -> None:
    pausing = _is_interactive()
    if pausing:
        say(HELP, style="dim")
    step, hurrying = 0, False
    while step < len(frames):
        _print_frame(frames, step)
        hurrying = hurrying and not _is_chapter(frames[step])
        key = _key(frames, step) if pausing and not hurrying and step + 1 < len(frames) else ""
        if key == "q":
            return
        pausing, hurrying = pausing and key != "a", hurrying or key == "n"
        step = max(step - 1, 0) if key in BACK else step + 1


def _is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _key(frames: list[Frame], step: int) -> str:
    while (key := getchar()) in ("s", "S", "?"):
        if key == "?":
            say(HELP, style="dim")
        else:
            _print_everyone(frames, step)
    return key.lower() if len(key) == 1 else key


def _is_chapter(frame: Frame) -> bool:
    return frame.kind in ("start", "begin", "round", "end")


def _print_frame(frames: list[Frame], step: int) -> None:
    frame = frames[step]
    if _is_chapter(frame):
        say()
    is_correction = frame.kind in ("undo", "redo", "amend", "rewind")
    style = "bold underline" if _is_chapter(frame) else "bold magenta" if is_correction else "bold"
    number = frame.moment if isinstance(frame.moment, int) else None  # A forgotten action lies between two.
    print_headline(number, (frame.headline, style), ("  [amended]" * frame.amended, "yellow"))
    means = ", ".join(filter(None, (frame.weapon and f"with {frame.weapon}", frame.attack)))
    print_steps([means] * bool(means) + frame.steps)
    if frame.kind == "end" or step + 1 == len(frames):
        _print_everyone(frames, step)
    else:
        _print_statuses(frame.statuses)


def _print_everyone(frames: list[Frame], step: int) -> None:
    everyone: dict[int, Status] = {}
    while step >= 0 and (not everyone or frames[step].scene == frames[step + 1].scene):
        everyone = frames[step].statuses | everyone
        step -= 1
    _print_statuses(everyone)


def _print_statuses(statuses: dict[int, Status]) -> None:
    here = [status for _, status in sorted(statuses.items()) if status.presence == "here"]
    width = max((text(status.name).cell_len for status in here), default=0)
    for status in here:
        name = text((status.name, "cyan"))
        name.pad_right(min(width, 32) - name.cell_len)
        bar = "" if status.hp is None else text("  ", hit_points(to_builtins(status)))
        print_hanging(text(name, bar, "  ", ("; ".join(status.summary), "yellow")))
