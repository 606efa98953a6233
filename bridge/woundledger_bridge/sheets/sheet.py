"""A character as the ledger takes it, with an account of what was read."""

from typing import NamedTuple

from woundledger.rules.values import Json
from woundledger_bridge.sheets.armour import map_armour
from woundledger_bridge.sheets.character import Character, Protection, unreadable

# In each language of Foundry's GURPS system.
_PAIN_THRESHOLDS = {
    "high": (
        *("high pain threshold", "schmerzunempfindlichkeit", "alto umbral de dolor"),
        *("résistance à la douleur", "hipoalgia", "высокий болевой порог"),
    ),
    "low": (
        *("low pain threshold", "schmerzüberempfindlichkeit", "bajo umbral de dolor"),
        *("sensible à la douleur", "hiperalgia", "низкий болевой порог"),
    ),
}
_IS_MALE = {
    **dict.fromkeys(("m", "male", "man", "boy", "masculine"), True),
    **dict.fromkeys(("f", "female", "woman", "girl", "feminine", "none", "neuter", "sexless"), False),
}


class Sheet(NamedTuple):
    name: str | None
    stats: Json
    warnings: list[str]
    character: Character

    def lines(self) -> list[str]:
        """What was read, in the file's own terms, to be checked against the sheet."""
        read = self.character
        groups: dict[str, list[str]] = {}
        for location in read.protection:
            groups.setdefault(_dr(location), []).append(location.name)
        return [
            f"Name: {self.name or 'not given'}",
            f"HT {read.ht}, {read.hp} of {read.max_hp} hit points",
            f"Pain threshold: {self.stats['pain_threshold']}",
            f"Sex: {read.gender.strip() or 'not given, so taken as male'}",
            *([f"DR {dr}: {', '.join(names)}" for dr, names in groups.items() if dr != "0"] or ["No DR"]),
        ]


def sheet_of(character: Character) -> Sheet:
    if min(character.ht, character.max_hp) < 1:
        raise unreadable(f"It has HT {character.ht} and {character.max_hp} hit points: both must be above 0.")
    dr, armour_warnings = map_armour(character.protection, character.body_plan)
    warnings = [*character.warnings, *armour_warnings]
    traits = [" ".join(trait.lower().split()) for trait in character.traits]
    pain = [level for level, names in _PAIN_THRESHOLDS.items() if any(t.startswith(names) for t in traits)]
    if len(pain) > 1:
        warnings.append("It has both a high and a low pain threshold: taken as normal.")
    gender = character.gender.strip()
    if gender and gender.lower() not in _IS_MALE:
        warnings.append(f"The sex {gender!r} is taken as male for note 15. If that is wrong, add male=no.")
    stats = {
        "ht": character.ht,
        "hp": character.hp,
        "max_hp": character.max_hp,
        "dr": dr or 0,
        "pain_threshold": pain[0] if len(pain) == 1 else "normal",
        "male": _IS_MALE.get(gender.lower(), True),
    }
    return Sheet(character.name.strip() or None, stats, warnings, character)


def _dr(location: Protection) -> str:
    against = ", ".join(f"{dr} against {kind}" for kind, dr in location.against.items())
    return f"{location.dr} ({against})" if against else str(location.dr)
