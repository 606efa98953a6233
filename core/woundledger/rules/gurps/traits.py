"""What a sheet's traits say about being hurt, in all their spellings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from woundledger.rules.gurps.armour import damage_types
from woundledger.rules.gurps.sheet import VOCABULARY, Sheet, Trait, meanings
from woundledger.rules.gurps.tables import Tables
from woundledger.rules.values import as_name

_TIMES = re.compile(r"(?:wounding|damage)? *[x\u00d7] *(\d{1,2})\b")
_HEADLESS = ["cranium", "nose", "ear", "jaw"]


@dataclass
class Traits:
    tolerance: list[str] = field(default_factory=list)
    lacks: list[str] = field(default_factory=list)
    lacks_if_humanoid: list[str] = field(default_factory=list)
    damage_reduction: int = 1
    vulnerability: dict[str, float] = field(default_factory=dict)
    weaknesses: dict[str, float] = field(default_factory=dict)
    hardened: int = 0
    flexible_dr: int = 0
    banes: dict[str, int] = field(default_factory=dict)
    """The DR that is of no use against each."""
    not_understood: list[str] = field(default_factory=list)


def pain_thresholds(sheet: Sheet) -> list[str]:
    names = [_plain(trait.name) for trait in sheet.traits]
    levels = VOCABULARY["pain_thresholds"].items()
    return [level for level, starts in levels if any(name.startswith(tuple(starts)) for name in names)]


def read_traits(tables: Tables, sheet: Sheet) -> Traits:
    found = Traits()
    for trait in sheet.traits:
        name, level = _with_level(re.sub(r"\(.*\)", "", _plain(trait.name)))
        details = list(_details(trait))
        if name in ("injury reduction", "damage reduction"):
            found.damage_reduction = max(level, 2)
        elif name == "injury tolerance":
            for detail in details:
                _tolerate(tables, found, detail, level)
        elif name == "vulnerability":
            _expose(tables, found, details)
        elif name == "damage resistance":
            modifiers = dict(map(_with_level, details))
            found.hardened = max(
                found.hardened, max(modifiers["hardened"], 1) if "hardened" in modifiers else 0
            )
            for bane in re.findall(r"\bbane[ :(,]+([^();]{1,60})", _plain(f"{trait.name}; {trait.notes}")):
                found.banes[as_name(bane)] = level
            found.flexible_dr += level if modifiers.keys() & {"flexible", "tough skin"} else 0
        else:
            found.tolerance += _tolerances(tables, name)
            (found.lacks if name == "one eye" else found.lacks_if_humanoid).extend(meanings("lacks", name))
    return found


def _tolerate(tables: Tables, found: Traits, detail: str, level: int) -> None:
    name, own_level = _with_level(detail)
    if name == "damage reduction":
        found.damage_reduction = max(own_level or level, 2)
    elif name == "no head with brain":
        found.lacks += _HEADLESS
    elif known := _tolerances(tables, name):
        found.tolerance += known
    elif name not in VOCABULARY["ignored"]["tolerances"]:
        found.not_understood.append(f"Injury Tolerance ({detail})")


def _expose(tables: Tables, found: Traits, details: list[str]) -> None:
    times = next((int(each[1]) for each in map(_TIMES.search, details) if each), 2)
    causes = [cause for each in details if (cause := _TIMES.sub("", each).strip(" ,:"))]
    cause = next((each for each in causes if each not in VOCABULARY["ignored"]["rarities"]), "")
    if types := damage_types(tables, cause):
        found.vulnerability |= dict.fromkeys(types, times)
    elif cause:
        found.weaknesses[as_name(cause)[:64]] = times
    else:
        found.not_understood.append("Vulnerability, which does not say to what")


def _tolerances(tables: Tables, name: str) -> list[str]:
    return [
        each for each in (as_name(name), *meanings("tolerances", name)) if each in tables.creatures.tolerances
    ]


def _details(trait: Trait) -> Iterator[str]:
    """What stands in brackets after its name, and then its modifiers, without their own remarks."""
    notes = re.sub(
        r"no head \(still has a brain\)", "no head with brain", _plain(trait.notes.replace("\n", ";"))
    )
    for _ in range(3):
        notes = re.sub(r"\([^()]*\)", "", notes)
    bracketed = re.findall(r"\((.*)\)", _plain(trait.name))
    pieces = re.split("[;,.]", ";".join([*bracketed, re.sub("<[^<>]*>", ";", notes)]))
    # Foundry's importer leaves a modifier's cost behind its name.
    return (piece for each in pieces if (piece := each.strip()) and not re.fullmatch(r"[+-]?\d+%?", piece))


def _with_level(words: str) -> tuple[str, int]:
    name, _, last = _plain(words).rpartition(" ")
    return (name, int(last)) if name and re.fullmatch("[0-9]{1,3}", last) else (_plain(words), 0)


def _plain(text: str) -> str:
    return " ".join(text.lower().split())
