"""Tells the frames that are answered at once from those that may take long, and so go to a thread."""

from woundledger import RefusalError
from woundledger.toolkit import read

BRIEF_BYTES = 4096
"""Room for an area attack. A larger frame is not even read on the event loop."""


def is_brief(frame: bytes) -> bool:
    """Only what happens now, to a few creatures. All else can cost as much as the campaign is long."""
    if len(frame) > BRIEF_BYTES:
        return False
    try:
        fields = read(frame)
    except RefusalError:
        return True
    members = fields.get("commands")
    if "before" not in fields and isinstance(members, list):
        return all(map(_is_on_one_now, members))
    return _is_on_one_now(fields)


def _is_on_one_now(fields: object) -> bool:
    return isinstance(fields, dict) and "target" in fields and "before" not in fields
