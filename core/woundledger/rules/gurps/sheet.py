"""A character sheet in its own words, as a file or Foundry has it."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import Annotated

from msgspec import Meta, Struct

from woundledger.rules.values import Amount, Count

VOCABULARY: dict[str, dict[str, list[str]]] = tomllib.loads(
    files(__package__).joinpath("vocabulary.toml").read_text("utf-8")
)


class Row(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One of the sheet's own hit locations, which are those of the base game."""

    name: str
    dr: Amount | str = 0
    against: dict[str, Amount] = {}
    """The whole DR against some kinds of damage, by the sheet's words for them."""
    bonus: Amount = 0
    """Added to all of those."""
    english: str = ""
    roll: str = ""
    penalty: str = ""


class Trait(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    """With its level, if it has one."""
    notes: str = ""
    """With the modifiers that are switched on, between semicolons."""


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    body_plan: str = ""
    gender: str = ""
    traits: tuple[Trait, ...] = ()
    rows: Annotated[tuple[Row, ...], Meta(max_length=200)] = ()
    st: Count | None = None
    version: str = ""
    """Published as it is, so that the sender can tell whether the ledger has its latest."""

    def kind_of(self, row: Row) -> tuple[str | None, str | None]:
        """What a row covers, such as `arm`, and on which side."""
        if (by_name := _kind(row.name))[0]:
            return by_name
        is_humanoid = self.body_plan.lower() == "humanoid"
        by_roll = meanings("humanoid_rows", f"{row.roll} {row.penalty}") if is_humanoid else []
        kinds = map(_kind, (row.english, *by_roll))
        return next((found for found in kinds if found[0]), (None, None))


def meanings(topic: str, word: str) -> list[str]:
    return [meaning for meaning, words in VOCABULARY[topic].items() if word.strip().lower() in words]


@lru_cache
def _kind(name: str) -> tuple[str | None, str | None]:
    name = re.sub(r"\b(fore|mid|hind) leg", r"\1leg", name.lower())
    words = [each for word in re.findall("[a-z]+", name) for each in (word, word.removesuffix("s"))]
    kinds = (kind for topic in ("fine_rows", "rows") for word in words for kind in meanings(topic, word))
    kind = next(kinds, None)
    # Eight limbs are numbered from the front, as "Leg 3-4" or "Arm 2".
    if kind in ("arm", "leg") and (numbers := re.search("([1357]-[2468]|[1-4])$", name.strip())):
        pair = int(numbers[1][-1]) // 2 if "-" in numbers[1] else int(numbers[1])
        kind = f"{('front', 'second', 'third', 'hind')[pair - 1]}_{kind}"
    return kind, next((side for side in ("left", "right") if {side, side[0]} & set(words)), None)
