"""From a file's hit locations, which are those of the base game, to the `dr` stat."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from woundledger.rules.gurps.actions import Armour
from woundledger_bridge.sheets.character import Protection

SKULL_DR = 2
"""Sheets count it in, and the house rule adds it by itself."""

_WORDS = {
    **{word: word for word in ("eye", "skull", "face", "neck", "torso", "abdomen", "vitals", "groin")},
    **{word: word for word in ("arm", "hand", "leg", "foot", "foreleg", "hindleg")},
    "brain": "skull",
    "chest": "torso",
    "body": "torso",
    "feet": "foot",
}
_PIERCING = ("pi-", "pi", "pi+", "pi++")
_DAMAGE_TYPES: dict[str, tuple[str, ...]] = {
    "piercing": _PIERCING,
    "pi": _PIERCING,
    "small piercing": ("pi-",),
    "large piercing": ("pi+",),
    "huge piercing": ("pi++",),
    "crushing": ("cr",),
    "cutting": ("cut",),
    "impaling": ("imp",),
    "burning": ("burn",),
    "corrosion": ("cor",),
    "corrosive": ("cor",),
    "toxic": ("tox",),
    **{short: (short,) for short in ("cr", "cut", "imp", "pi-", "pi+", "pi++", "burn", "cor", "tox")},
}


class _Slot(NamedTuple):
    """Some of the house rule's places, which one location of a file covers."""

    places: tuple[str, ...]
    sources: tuple[str, ...]
    """The kinds of location to take DR from, best first. After them, the torso."""
    within: str | None = None
    """The place whose DR holds here if none is given."""
    side: str | None = None


def _slots() -> Iterator[_Slot]:
    yield _Slot(("head",), ("face",))
    yield _Slot(("cranium",), ("skull",), "head")
    yield _Slot(("eye",), ("eye",), "head")
    yield _Slot(("neck",), ("neck",), "head")
    yield _Slot(("torso",), ("torso",))
    yield _Slot(("heart", "lung"), ("vitals",), "torso")
    yield _Slot(("abdomen",), ("abdomen", "torso"))
    yield _Slot(("genitals",), ("groin", "abdomen"), "abdomen")
    for side in ("right", "left"):
        arm, leg = f"{side}_arm", f"{side}_leg"
        yield _Slot((arm,), ("arm", "foreleg"), None, side)
        yield _Slot((f"{side}_hand", f"{side}_fingers"), ("hand", "arm", "foot"), arm, side)
        yield _Slot((leg,), ("leg", "hindleg"), None, side)
        yield _Slot((f"{side}_foot", f"{side}_toes"), ("foot", "leg", "hindleg"), leg, side)


def map_armour(protection: list[Protection], body_plan: str) -> tuple[dict[str, Armour], list[str]]:
    """The stat, less what goes without saying, and warnings about all that was a matter of judgement."""
    if not protection:
        return {}, ["It has no hit locations, so no armour was read."]
    sources = {slot: _source(slot, protection) for slot in _slots()}
    full = {place: _armour(source) for slot, source in sources.items() for place in slot.places}
    stat = {
        place: full[place]
        for slot in sources
        for place in slot.places
        if full[place] != (full[slot.within] if slot.within else 0)
    }
    return _without_sides(stat), [*_unusual_body(sources, protection, body_plan), *_unknown_types(protection)]


def _kind(location: Protection) -> str | None:
    words = re.findall("[a-z]+", f"{location.name} {location.also_known_as}".lower())
    kinds = (_WORDS.get(word) or _WORDS.get(word.removesuffix("s")) for word in words)
    return next(filter(None, kinds), None)


def _source(slot: _Slot, protection: list[Protection]) -> Protection | None:
    """Of several that fit, the weakest."""
    other_side = {"right": "left", "left": "right"}.get(slot.side or "")
    for kind in (*slot.sources, "torso"):
        fitting = [
            each
            for each in protection
            if _kind(each) == kind and other_side not in f"{each.name} {each.also_known_as}".lower().split()
        ]
        if fitting:
            return min(fitting, key=lambda each: each.dr)
    return None


def _armour(source: Protection | None) -> Armour:
    if source is None:
        return 0
    natural = SKULL_DR if _kind(source) == "skull" else 0
    # The broadest word first, so that "large piercing" overrules "piercing".
    words = sorted(source.against, key=lambda word: -len(_types(word)))
    by_type = {each: max(source.against[word] - natural, 0) for word in words for each in _types(word)}
    default = max(source.dr - natural, 0)
    differing = {each: dr for each, dr in by_type.items() if dr != default}
    return {"default": default, **differing} if differing else default


def _types(words: str) -> list[str]:
    return [each for word in re.split("[/,]", words.lower()) for each in _DAMAGE_TYPES.get(word.strip(), ())]


def _without_sides(stat: dict[str, Armour]) -> dict[str, Armour]:
    """One key for a left and a right that are alike."""

    def key(place: str) -> str:
        bare = place.removeprefix("left_").removeprefix("right_")
        return bare if stat.get(f"left_{bare}") == stat.get(f"right_{bare}") else place

    return {key(place): armour for place, armour in stat.items()}


def _unusual_body(
    sources: dict[_Slot, Protection | None], protection: list[Protection], body_plan: str
) -> Iterator[str]:
    borrowed = {
        f"{slot.places[0].split('_')[-1]} from {source.name if source else 'nowhere (DR 0)'}": None
        for slot, source in sources.items()
        if not (source and _is_its_own(slot, source))
    }
    unused = [each.name for each in protection if each not in sources.values()]
    if borrowed or unused or body_plan.lower() not in ("humanoid", ""):
        body = f"Its body plan is {body_plan or 'unnamed'}, and the tables know only a plain humanoid."
        taken = f"DR was taken for {', '.join(borrowed)}, and elsewhere" if borrowed else "DR was taken"
        left_out = f" Left out: {', '.join(unused)}." if unused else ""
        yield f"{body} {taken} from the location of the same name.{left_out}"


def _is_its_own(slot: _Slot, source: Protection) -> bool:
    expected = slot.sources if slot.places == ("abdomen",) else slot.sources[:1]
    return _kind(source) in expected


def _unknown_types(protection: list[Protection]) -> Iterator[str]:
    if words := sorted({word for each in protection for word in each.against if not _types(word)}):
        yield f"DR against {', '.join(map(repr, words))} was left out: the tables have no such damage type."
