"""Rewords msgspec's validation errors for a GM."""

import re
from difflib import get_close_matches

from msgspec import inspect

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of named values",
    "null": "nothing",
}
_BOUNDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}
_UNITS = {"str": "character", "array": "item", "object": "value"}


def in_plain_words(fault: str, shape: object = None) -> str:
    """Such as "armor divisor must be at least 0.001". The shape supplies what would have been right."""
    problem, _, where = fault.partition(" - at `")
    path = re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", where.rpartition("$")[2])
    subject, part = _subject(path, is_key=where.startswith("key")), _part(shape, path)
    if found := re.fullmatch(r"Expected `(.+)`, got `(.+)`", problem):
        wanted = [_KINDS.get(kind, kind) for kind in found[1].split(" | ") if kind != "null"]
        given = {"float": "a fraction", "int": "a number"}.get(found[2]) or _KINDS.get(found[2], found[2])
        return f"{subject} must be {' or '.join(wanted)}, not {given}"
    if found := re.fullmatch(r"Expected `\w+` ([<>]=?) (\S+)", problem):
        return f"{subject} must be {_BOUNDS[found[1]]} {_number(found[2])}"
    if found := re.fullmatch(r"Expected `(\w+)` of length ([<>]=) (\d+)", problem):
        if found.group(2, 3) == (">=", "1"):
            return f"{subject} must not be empty"
        return f"{subject} must have {_BOUNDS[found[2]]} {_number(found[3])} {_UNITS[found[1]]}s"
    if found := re.fullmatch(r"Invalid (?:enum )?value (.*)", problem, re.DOTALL):
        choices = [str(value) for each in part for value in getattr(each, "values", ())]
        number = ", or give a number" * any(isinstance(each, inspect.IntType) for each in part)
        advice = f": choose from {', '.join(choices)}{number}" * bool(choices)
        return f"{subject} cannot be {found[1][:80]}{advice}"
    if found := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"{_subject([*path, (found[1], '')])} is missing"
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        fields = [field.encode_name for each in part for field in getattr(each, "fields", ())]
        hint = "".join(f" (did you mean {near!r}?)" for near in get_close_matches(found[1][:80], fields, n=1))
        return f"{subject} has no field {found[1][:80]!r}{hint}"
    problem = problem[:1].lower() + problem[1:300].replace("`", "")
    return f"{problem} (in {subject})" if path else problem


def _subject(path: list[tuple[str, str]], *, is_key: bool = False) -> str:
    steps = [
        name.replace("_", " ") or ("a value" if place == "..." else f"item {int(place) + 1}")
        for name, place in path
    ]
    return " of ".join(["a name"] * is_key + steps[::-1]) or "it"


def _number(written: str) -> str:
    return f"{float(written):,.10f}".rstrip("0").rstrip(".")


def _part(shape: object, path: list[tuple[str, str]]) -> list[inspect.Type]:
    """The types that the value at the end of the path may have."""
    parts = [] if shape is None else _alternatives(inspect.type_info(shape))
    for name, _ in path:
        inner = [f.type for each in parts for f in getattr(each, "fields", ()) if f.encode_name == name]
        inner += [
            getattr(each, held)
            for each in parts
            for held in ("item_type", "value_type")
            if hasattr(each, held)
        ]
        parts = [alternative for each in inner for alternative in _alternatives(each)]
    return parts


def _alternatives(shape: inspect.Type) -> list[inspect.Type]:
    return list(shape.types) if isinstance(shape, inspect.UnionType) else [shape]
