"""Parses command-line arguments into the values of a command."""

import re
from collections.abc import Iterable

import msgspec
from typer import BadParameter

from woundledger.toolkit import GivenDice, Json

_UNITS = {
    1: ("", "s", "sec", "second"),
    60: ("m", "min", "minute"),
    60 * 60: ("h", "hr", "hour"),
    24 * 60 * 60: ("d", "day"),
    7 * 24 * 60 * 60: ("w", "week"),
    30 * 24 * 60 * 60: ("month",),
    365 * 24 * 60 * 60: ("y", "year"),
}
_SECONDS = {name: length for length, names in _UNITS.items() for name in names}


def reference(word: str) -> str | int:
    """An entry's short number, or else its id."""
    return int(found[1]) if (found := re.fullmatch(r"#?([0-9]{1,15})", word)) else word


def seconds(words: Iterable[str]) -> int:
    """As in `30`, `5m`, `3 weeks` or `1 day 2h`."""
    said = " ".join(words)
    amounts = re.findall(r"([0-9]{1,9}) *([a-z]*)", said.lower())
    lengths = [_SECONDS.get(unit if len(unit) < 2 else unit.removesuffix("s")) for _, unit in amounts]
    if None in lengths or not re.fullmatch(r"(?:[0-9]{1,9} *[a-z]+ *)+|[0-9]{1,9}", said.lower()):
        raise BadParameter(f"{said!r} is no length of time, such as 30, 5m, 2h or 3 weeks.")
    return sum(int(count) * (length or 0) for (count, _), length in zip(amounts, lengths, strict=True))


def dice(rolls: Iterable[str] | None) -> GivenDice | None:
    """`save=12` is a total, and `area=3,4,4` the faces."""
    given: GivenDice = {}
    for roll in rolls or ():
        if not (found := re.fullmatch(r"(\w+)=([0-9]{1,9}(?:[,+ ][0-9]{1,9})*)", roll.lower())):
            raise BadParameter(f"{roll!r} is no roll, such as save=12 or area=3,4,4.")
        if found[1] in given:
            raise BadParameter(f"the {found[1]} die is given twice.")
        faces = [int(face) for face in re.split("[,+ ]", found[2])]
        given[found[1]] = faces if len(faces) > 1 else faces[0]
    return given or None


def assignments(words: Iterable[str] | None, verbatim: Iterable[str] = ()) -> Json:
    """`speed=6 armour.arm=2` as nested fields. Those in `verbatim` hold words even if they are digits."""
    fields: Json = {}
    for word in words or ():
        path, _, value = word.partition("=")
        *outer, name = path.lower().split(".")
        if not (name and value):
            raise BadParameter(f"{word!r} is not NAME=VALUE.")
        holder = fields
        for step in outer:
            holder = holder.setdefault(step, {})
            if not isinstance(holder, dict):
                raise BadParameter(f"{step} is given both whole and in parts.")
        if name in holder:
            raise BadParameter(f"{path} is given twice.")
        holder[name] = value if name in verbatim and value != "null" else _value(value)
    return fields


def _value(word: str) -> object:
    if re.fullmatch(r"[+-]?[0-9]{1,15}", word):
        return int(word)
    if re.fullmatch(r"[0-9]{1,9}\.[0-9]{1,9}", word):
        return float(word)
    if word.startswith(("{", "[")):
        try:
            return msgspec.json.decode(word)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise BadParameter(f"{word[:60]!r} is not valid JSON: {error}.") from None
    return {"true": True, "yes": True, "false": False, "no": False, "null": None}.get(word.lower(), word)


def forgotten(before: str | None, preview: bool, expect: str | None, reason: str | None) -> Json:
    """The fields that put an action into the past."""
    fields = given(before=before and reference(before), preview=preview, expect=expect, reason=reason)
    if fields and not before:
        raise BadParameter(f"--{min(fields)} goes with --before.")
    return fields


def given(**fields: object) -> Json:
    """Without the options that were left out and the flags that are off."""
    return {name: value for name, value in fields.items() if value is not None and value is not False}
