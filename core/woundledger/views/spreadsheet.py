"""The history as CSV, an entry a line, in which no cell can become a formula."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO

from woundledger.engine.journal import Journal
from woundledger.rules.dice import Roll
from woundledger.views.encounters import encounters
from woundledger.views.names import known_as, label_of
from woundledger.views.players import key
from woundledger.views.replay.audience import Players
from woundledger.views.rows import Row

Cell = str | int | None

COMMON = ("encounter", "round", "type", "stands", "attacker", "target", "location", "critical", "headline")
FOR_PLAYERS = (*COMMON, "dice", "steps")
FOR_GM = ("number", "time", *COMMON, "damage", "healing", "dice", "steps", "secret", "by", "reason", "id")

# Also after a semicolon, a tab or a line break: where those part the cells, quotes do not hold them together.
_FORMULA = re.compile('(?:^|(?<=[;\t\r\n]))(?=[\\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def spreadsheet(journal: Journal, rows: Iterable[Row], *, for_players: bool = False) -> Iterator[str]:
    """A line at a time. It begins with a byte-order mark, without which Excel misreads every accent."""
    columns = FOR_PLAYERS if for_players else FOR_GM
    yield "\ufeff" + _line(columns)
    for cells in _seen_cells(journal, rows) if for_players else _all_cells(journal, rows):
        yield _line(cells[column] for column in columns)


def _all_cells(journal: Journal, rows: Iterable[Row]) -> Iterator[dict[str, Cell]]:
    fights = {each.number: each.name for each in encounters(journal)}
    names = {each: label_of(journal, each) for each in journal.index.enrolments}
    for row in rows:
        yield _common_cells(row, fights, row.steps, row.dice) | {
            "number": row.number,
            "time": row.at.isoformat(timespec="seconds"),
            "attacker": names.get(row.command.get("attacker", "")),
            "target": names.get(row.command.get("target") or row.command.get("combatant", "")),
            "location": row.result.get("location"),
            "critical": _yes_no(row.result.get("critical")),
            "headline": row.headline,
            "damage": row.result.get("damage"),
            "healing": row.result.get("healing"),
            "secret": _yes_no(row.secret),
            "by": row.by,
            "reason": row.command.get("reason"),
            "id": row.id,
        }


def _seen_cells(journal: Journal, rows: Iterable[Row]) -> Iterator[dict[str, Cell]]:
    players = Players(journal)
    fights = {each.number: players.title(each) for each in encounters(journal)}
    names = {key(journal, each): known_as(journal, each) for each in journal.index.enrolments}
    for row in rows:
        if (seen := row.players) and players.sees(journal.entry(row.number)):
            yield _common_cells(row, fights, seen.steps, seen.dice) | {
                "attacker": names.get(seen.attacker or ""),
                "target": names.get(seen.target or ""),
                "location": seen.location,
                "critical": _yes_no(seen.critical),
                "headline": seen.headline,
            }


def _common_cells(row: Row, fights: dict[int, str], steps: list[str], dice: list[Roll]) -> dict[str, Cell]:
    return {
        "encounter": fights.get(row.encounter or 0),
        "round": row.round,
        "type": row.type,
        "stands": _yes_no(row.stands),
        "dice": " | ".join(f"{roll.name} {roll}" for roll in dice),
        "steps": " | ".join(steps),
    }


def _yes_no(holds: object) -> str:
    return "yes" if holds else "no"


def _line(cells: Iterable[Cell]) -> str:
    line = StringIO()
    inert = (_FORMULA.sub("'", _CONTROLS.sub(" ", cell)) if isinstance(cell, str) else cell for cell in cells)
    csv.writer(line).writerow(inert)
    return line.getvalue()
