"""A recap as one Discord message, in which a name stays a name."""

import re

from woundledger.views.markdown import list_item, plain
from woundledger.views.replay.model import RecapPart

LONGEST_MESSAGE = 2000
LONGEST_LINE = 200

# A backslash does not stop these from beginning a mention, an emoji or a link. A space of no width does.
_TRIGGERS = re.compile(r"[@<#/]|:(?=\S)")


def for_discord(title: str, parts: list[RecapPart]) -> str:
    """The longest parts lose their last lines until it fits."""
    lines = [[list_item(_harmless(line)) for line in part.lines] for part in parts]
    kept = [len(each) for each in lines]

    def message() -> str:
        sections = map(_section, parts, lines, kept)
        return "\n\n".join([f"## {plain(_harmless(title))}", *sections])

    while _length(text := message()) > LONGEST_MESSAGE:
        longest = max(range(len(parts)), key=lambda part: _length("".join(lines[part][: kept[part]])))
        kept[longest] -= 1
    return text


def _section(part: RecapPart, lines: list[str], kept: int) -> str:
    rest = [f"- and {len(lines) - kept} more"] * (kept < len(lines))
    return "\n".join([f"**{part.heading}**", *lines[:kept], *rest])


def _harmless(line: str) -> str:
    short = line if len(line) <= LONGEST_LINE else line[: LONGEST_LINE - 1] + "…"
    return _TRIGGERS.sub("\\g<0>\u200b", short)


def _length(text: str) -> int:
    """An emoji may count as two."""
    return len(text.encode("utf-16-le")) // 2
