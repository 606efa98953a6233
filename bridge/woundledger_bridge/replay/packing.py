"""JSON in which every distinct value stands once. A fight repeats itself, and its two views mostly agree.

The result is a list whose last item is the whole. An item is a plain value, or `[shape, *members]` with
each member the place of an earlier item. `shape` is the place of an object's list of keys, or one of the
two marks below. `page/timeline.mjs` unpacks it.
"""

import re

from msgspec import Struct, to_builtins

A_LIST = -1
IN_PIECES = -2
"""A long list or text, such as a veteran's wounds, cut up so that a change to it adds only one piece."""

PIECE = 8
_PHRASES = re.compile(r"(?:[^,]*,){4}|.+", re.DOTALL)


def pack(whole: object) -> list[object]:
    places: dict[tuple[type, object], int] = {}

    def place(value: object) -> int:
        if isinstance(value, Struct):  # One at a time: a copy of all the frames would double the memory.
            value = to_builtins(value)
        if isinstance(value, dict):
            value = (kept((A_LIST, *map(kept, map(str, value)))), *map(place, value.values()))
        elif isinstance(value, list | tuple) and len(value) > PIECE:
            value = (IN_PIECES, *(place(value[at : at + PIECE]) for at in range(0, len(value), PIECE)))
        elif isinstance(value, list | tuple):
            value = (A_LIST, *map(place, value))
        elif isinstance(value, str) and value.count(",") > PIECE:
            value = (IN_PIECES, *map(kept, _PHRASES.findall(value)))
        return kept(value)

    def kept(item: object) -> int:
        # With its type, because 1 and True are the same key.
        return places.setdefault((type(item), item), len(places))

    place(whole)
    return [item for _, item in places]
