"""Writes the fixtures of the current format: `python -m tests.core.store.formats.make`.

Once a format is released its files never change, so this refuses a folder that exists.
"""

import json
import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

from tests.core.game import plain
from tests.core.store.formats.shapes import stored_shapes
from tests.core.store.ledgers import exported, play
from woundledger import Ledger
from woundledger.engine.events import FORMAT
from woundledger.store import stored_journal

FORMATS = Path(__file__).parent
KEPT = {"name", "hp", "temp_hp", "surges_spent", "penalties", "effective", "wounds", "conditions", "owed"}
"""What the record decides. How it is worded and drawn may change."""
TORSO_STATS = ("fortitude", "athletics", "endurance")
WOLF = {
    "body_plan": "Quadruped",
    "rows": [{"name": "Torso", "dr": "1*"}, {"name": "Hindleg", "dr": 2}],
    "traits": [{"name": "Unliving"}, {"name": "Vulnerability", "notes": "Silver; Wounding x3"}],
}
FORD = {
    "scene": "ford",
    "plan": {"grid": "hex_rows", "bounds": [0, 0, 900, 600], "walls": [[0, 200, 400, 200]]},
    "places": [
        {"who": "aust", "x": 50, "y": 50},
        {"who": "ogre", "x": 200, "y": 100, "width": 2, "hidden": True},
    ],
}


def leg_hit(id, **fields):
    return {"type": "hit", "id": id, "target": "aust", "dice": {"location": 3, "save": 1}, **fields}


def blow(id, aim, damage, damage_type="cr", **fields):
    struck = {"target": "aust", "attacker": "ogre", "aim": aim, "damage": damage, "damage_type": damage_type}
    return {"type": "hit", "id": id, **struck, **fields}


def fight(ruleset, hero, foe, actions):
    return [
        {"type": "start", "ruleset": ruleset},
        {"type": "enroll", "combatant": "aust", "name": "Aust Þórsson", "stats": hero, "by": "GM"},
        {"type": "enroll", "combatant": "ogre", "side": "foe", "alias": "The brute", "stats": foe},
        {"type": "begin", "name": "The ford", "alias": "A river", "map": FORD},
        *actions,
        {"type": "round"},
        {
            "type": "adjust",
            "id": "harm",
            "target": "aust",
            "hp": -2,
            "cause": "first",
            "observed": {"hp": -2},
            "happened": 1_000_000_000_000,
        },
        {
            "type": "batch",
            "commands": [{"type": "miss", "target": "ogre"}, {"type": "turn", "target": "aust"}],
        },
        {"type": "undo", "action": "first", "reason": "It missed."},
        {"type": "redo"},
        {"type": "amend", "action": "first", "changes": {"damage": 7}},
        {"type": "adjust", "id": "late", "target": "ogre", "shift": -1, "secret": True},
        {"type": "adjust", "target": "ogre", "set": 3},
        {"type": "round"},
        {"type": "rewind", "action": "late"},
        {"type": "round", "round": 2},
        {
            "type": "amend",
            "action": "first",
            "changes": {},
            "linked": [{"action": "harm", "changes": {"hp": -3}}],
        },
        {"type": "tables"},
        {"type": "retire", "target": "ogre"},
        {"type": "end"},
    ]


FIGHTS = {
    "dnd4e": fight(
        "dnd4e",
        {"max_hp": 32, "surge_value": 8, "speed": 6, "reflex": 16},
        {"max_hp": 60},
        [
            {"type": "enroll", "combatant": "wisp", "side": "foe", "stats": {"minion": True}},
            leg_hit("first", damage=5, critical=True, penalty="speed"),
            leg_hit("picked", attacker="ogre"),
            {"type": "choose", "action": "picked", "penalty": "reflex"},
            leg_hit("moved", penalty="reflex"),
            {"type": "amend", "action": "moved", "changes": {"dice": {"location": 20}}},
            {"type": "surge", "target": "aust", "penalty": "speed"},
            {"type": "surge", "target": "aust", "lost": True},
            {"type": "treat", "target": "aust", "penalty": "reflex"},
            {"type": "enroll", "combatant": "frail", "stats": dict.fromkeys(TORSO_STATS, 0)},
            {"type": "hit", "target": "frail", "penalty": "fortitude", "dice": {"location": 15, "save": 1}},
            {"type": "amend", "action": "picked", "changes": {"dice": {"location": 20}}},
            {"type": "hit", "target": "wisp", "damage": 1},
            {"type": "surge", "id": "paid", "target": "frail"},
            {"type": "surge", "target": "aust", "own": False, "cause": "paid"},
            {"type": "rest", "target": "frail", "observed": {"surges": 3}},
            {"type": "enroll", "combatant": "frail", "stats": {"endurance": None}},
            {"type": "slay", "target": "frail"},
            {"type": "surge", "target": "frail"},
            {"type": "revive", "target": "frail"},
        ],
    ),
    "gurps": fight(
        "gurps",
        {"ht": 11, "max_hp": 14, "dr": {"default": 1}},
        {"ht": 12},
        [
            blow("first", "left_elbow", 5),
            {"type": "check", "target": "aust", "location": "left_elbow"},
            blow("cut", "right_hand", 20, "cut", armor_divisor=2, dice={"amputation": 18}),
            blow("dazed", "jaw", 7, dice={"knockout": 3, "stun": 18}),
            {"type": "turn", "target": "aust", "dice": {"recover": 3}},
            blow("arrow", None, 3, "imp", missile=True),
            blow("winded", "spine", 9, dice={"spine": 18}),
            {"type": "wait", "seconds": 60},
            {"type": "adjust", "target": "aust", "hp": 3},
            {"type": "enroll", "combatant": "ogre", "stats": {"ht": 13, "dr": None}},
            blow("stump", "right_fingers", 5, half_damage=True),
            blow("higher", "right_forearm", 20, "cut", dice={"amputation": 18}),
            {"type": "enroll", "combatant": "wolf", "stats": {"ht": 12, "sheet": WOLF}},
            blow("bitten", "hind_knee", 9, "pi", target="wolf", source="silver"),
            {"type": "enroll", "combatant": "rats", "stats": {"ht": 10, "locations": False}},
            blow("trodden", None, 3, target="rats"),
            {"type": "tables", "options": {"recovery": True, "base_game": "4e"}},
            blow("lamed", "left_front_knee", 12, target="wolf", dice={"lasting": 14}),
        ],
    ),
}


def recorded_state(campaign, at):
    state = plain(campaign.state(at))
    return {
        "combatants": {
            id: {name: value for name, value in each.items() if name in KEPT}
            for id, each in state["combatants"].items()
        },
        "pending": [{"action": each["action"], "options": each["options"]} for each in state["pending"]],
    }


def make(folder, ruleset, scratch):
    # With a snapshot in the file, as a long campaign would have.
    with patch.object(stored_journal, "SAVE_EVERY", 10), Ledger(path := scratch / ruleset, seed=1) as ledger:
        campaign = play(ledger.campaign(ruleset), FIGHTS[ruleset])
        lines = [
            {"version": at, "checksum": campaign.checksum(at), "state": recorded_state(campaign, at)}
            for at in range(1, campaign.version + 1)
        ]
    shutil.copy(path, folder / f"{ruleset}.sqlite")
    (folder / f"{ruleset}.export.jsonl").write_bytes(exported(path, ruleset))
    (folder / f"{ruleset}.states.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))


if __name__ == "__main__":
    (folder := FORMATS / str(FORMAT)).mkdir()
    (folder / "shapes.json").write_text(json.dumps(stored_shapes(), indent=2) + "\n")
    with tempfile.TemporaryDirectory() as scratch:
        for ruleset in FIGHTS:
            make(folder, ruleset, Path(scratch))
