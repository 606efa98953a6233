"""Which frames may take long, and how a thread works on them without holding up the event loop."""

import asyncio
import gc
from collections.abc import Callable
from typing import TypeVar

import msgspec

T = TypeVar("T")

BRIEF_BYTES = 4096
"""Room for an area attack. A larger frame is not even read on the event loop."""

_USUAL_COLLECTIONS = gc.get_threshold()
_RARE_COLLECTIONS = (*_USUAL_COLLECTIONS[:2], 1000)
_under_way: set[object] = set()


async def in_thread(work: Callable[[], T]) -> T:
    """Full garbage collections are put off meanwhile: each stops all threads to walk what the work holds."""
    _under_way.add(work)
    gc.set_threshold(*_RARE_COLLECTIONS)
    try:
        return await asyncio.to_thread(work)
    finally:
        _under_way.remove(work)
        if not _under_way:
            gc.set_threshold(*_USUAL_COLLECTIONS)


def is_brief(frame: bytes) -> bool:
    """Only what happens now, to a few creatures. All else can cost as much as the campaign is long."""
    if len(frame) > BRIEF_BYTES:
        return False
    try:
        return _is_on_few_now(msgspec.json.decode(frame))
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return True  # It will be refused.


def _is_on_few_now(command: object) -> bool:
    fields = {name.lower(): value for name, value in command.items()} if isinstance(command, dict) else {}
    members = fields.get("commands")
    is_on_few = all(map(_is_on_few_now, members)) if isinstance(members, list) else "target" in fields
    return is_on_few and "before" not in fields
