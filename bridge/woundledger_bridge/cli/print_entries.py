"""Prints entries: a number to type, a headline, and the arithmetic beneath."""

from collections.abc import Iterable

from rich.cells import cell_len
from rich.text import Text

from woundledger.toolkit import Json, Row
from woundledger_bridge.cli.output import Part, console, say, text

GUTTER = 6

ATTACKS_IN_FULL = 10
"""Undoing a hero's old wound can put hundreds of attacks in doubt."""


def print_headline(number: int | None, *parts: Part) -> None:
    # The number goes without its "#", which would begin a comment if it were copied into a shell.
    print_hanging(text(*parts), first=text((f"{number or '':>{GUTTER - 2}}  ", "cyan")))


def print_hanging(line: Text, first: Text | None = None, indent: int = GUTTER) -> None:
    """Wrapped under its own first word on a screen. Left whole in a pipe, so that it can be searched."""
    screen = console()
    margin = Text(" " * indent)
    lines = line.wrap(screen, max(screen.width - indent, 20)) if screen.is_terminal else [line]
    for place, each in enumerate(lines):
        each.rstrip()
        say(first if first and place == 0 else margin, each)


def print_steps(steps: Iterable[str], style: str = "") -> None:
    """As many whole steps on a line as fit."""
    screen, lines = console(), list[str]()
    for step in steps:
        is_sentence = lines and lines[-1].endswith(".")
        if (
            lines
            and not is_sentence
            and (not screen.is_terminal or cell_len(f"{lines[-1]}; {step}") <= screen.width - GUTTER)
        ):
            lines[-1] += f"; {step}"
        else:
            lines.append(step)
    for line in lines:
        print_hanging(text(line, style=style))


def print_row(row: Row, *, who: bool = False) -> None:
    """`who` adds who recorded it and when, and each reading before and after."""
    notes = ["undone"] * (not row.stands) + ["amended"] * row.amended + ["secret"] * row.secret
    notes += [f"added before {row.before}"] * bool(row.before)
    style = "dim strike" if not row.stands else "bold magenta" if row.corrects else "bold"
    print_headline(row.number, (row.headline, style), (f"  [{', '.join(notes)}]" if notes else "", "yellow"))
    _print_reason(row.command.get("reason"))
    if row.corrects:
        for sentence in row.steps:
            print_hanging(text(sentence))
    else:
        print_steps(row.steps, "" if row.stands else "dim")
    if who:
        recorded = f"{row.at.astimezone():%Y-%m-%d %H:%M}" + (f" by {row.by}" if row.by else "")
        changed = [] if row.corrects else [f"{change.name}: {change}" for change in row.changes]
        print_steps([recorded, *changed], "dim")


def print_result(result: Json, reason: str | None = None) -> None:
    """What a reply says that a command did, or that a preview would do."""
    if "replies" in result:
        print_headline(result["number"], (f"{len(result['replies'])} together:", "dim"))
        for reply in result["replies"]:
            print_result(reply["result"])
    elif "consequences" in result:
        _print_correction(result, reason)
    else:
        print_headline(result["number"], (result["headline"], "bold"))
        print_steps(result["steps"])
        for reminder in result.get("reminders", ()):
            print_hanging(text(reminder, style="dim"))


def _print_correction(result: Json, reason: str | None) -> None:
    is_preview = "state" in result
    number, preface = (None, "Preview: ") if is_preview else (result["number"], "")
    print_headline(number, (preface, "bold yellow"), (result["headline"], "bold magenta"))
    _print_reason(reason)
    print_steps(result.get("steps", ()))
    for sentence in result["consequences"]:
        print_hanging(text(sentence))
    for linked in result["linked"]:
        fate = "stays as it is" if linked["kept"] else "goes with it"
        hint = f" To leave it, add --keep {linked['number']}" if is_preview and not linked["kept"] else ""
        print_hanging(
            text((f"Linked entry #{linked['number']} {fate}: ", "yellow"), linked["text"], ".", hint)
        )
    for attack in result["attacks"][:ATTACKS_IN_FULL]:
        print_hanging(text(("Your call: ", "yellow"), attack["text"]))
    if later := [f"#{attack['number']}" for attack in result["attacks"][ATTACKS_IN_FULL:]]:
        print_hanging(text(("Your call as well: ", "yellow"), ", ".join(later)))


def _print_reason(reason: str | None) -> None:
    if reason:
        print_hanging(text(f"Reason: {reason}", style="italic"))
