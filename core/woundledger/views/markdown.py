"""The fight as corrected in Markdown, blow by blow, to paste into a forum or a journal."""

import re
from collections.abc import Container, Iterator
from itertools import groupby

from msgspec.structs import asdict

from woundledger.views.replay.model import Frame, Replay, Scene

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]")
_BREAKS = re.compile("[\\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_UNTOLD = ("start", "begin", "round", "end", "enroll")


def markdown(replay: Replay, only: Container[float] | None = None) -> Iterator[str]:
    """A piece at a time. With `only`, just those moments, and no totals."""
    yield f"# {plain(replay.title)}\n"
    told = (frame for frame in replay.corrected if _is_told(frame) and (only is None or frame.moment in only))
    for place, in_scene in groupby(told, key=lambda frame: frame.scene):
        scene, level = replay.scenes[place], "###" if len(replay.scenes) > 1 else "##"
        if len(replay.scenes) > 1:
            yield f"\n## {plain(scene.name)}\n"
        for round_, frames in groupby(in_scene, key=lambda frame: frame.round):
            yield f"\n{level} Round {round_}\n\n" if round_ else "\n"
            yield from map(_item, frames)
        if only is None:
            yield f"\n{level} The reckoning\n\n"
            yield from _totals(replay, scene)


def _is_told(frame: Frame) -> bool:
    return frame.kind not in _UNTOLD and (frame.kind != "turn" or bool(frame.steps))


def _item(frame: Frame) -> str:
    if steps := plain("; ".join(frame.steps)):
        return f"- **{plain(frame.headline)}** ({steps})\n"
    return list_item(frame.headline) + "\n"


def list_item(words: str) -> str:
    # A name such as `1. Orc` or `- Orc` must not begin a list of its own.
    return "- " + re.sub(r"^(\d*)([-+.)])", r"\1\\\2", plain(words))


def _totals(replay: Replay, scene: Scene) -> Iterator[str]:
    columns = ["hits", "misses", "dealt", "taken", "wounds", *replay.counted]
    yield f"| Who | {' | '.join(map(str.capitalize, columns))} |\n|---|{'--:|' * len(columns)}\n"
    for who, score in scene.scores.items():
        totals = asdict(score) | score.counts
        figures = ("?" if totals[column] is None else str(totals[column]) for column in columns)
        yield f"| {plain(replay.cast[who].name)} | {' | '.join(figures)} |\n"


def plain(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _BREAKS.sub(" ", words).strip())
