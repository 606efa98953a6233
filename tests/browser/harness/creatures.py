"""Stored data of invented creatures, for each game system."""

from dataclasses import dataclass

from .world import merge

HUMANOID = "Eye,Skull,Face,Right Leg,Right Arm,Torso,Groin,Left Arm,Left Leg,Hand,Foot,Neck,Vitals"
SKILLS = {
    "str": "ath",
    "con": "end",
    "dex": "acr stl thi",
    "int": "arc his rel",
    "wis": "dun hea ins nat prc",
    "cha": "blu dip itm stw",
}


@dataclass(frozen=True)
class Creature:
    name: str
    actor_id: str
    scene_id: str
    token_id: str
    linked: bool

    @property
    def token_uuid(self):
        return f"Scene.{self.scene_id}.Token.{self.token_id}"

    @property
    def uuid(self):
        actor = f"Actor.{self.actor_id}"
        return actor if self.linked else f"{self.token_uuid}.{actor}"


def power(name, *, attack, damage, melee=True, basic=False):
    reach = {"weaponType": "melee"} if melee else {"weaponType": "none", "rangeType": "range"}
    rolls = {"attack": {"formula": str(attack), "isBasic": basic}, "hit": {"formula": damage}}
    return {"name": name, "type": "power", "system": reach | rolls}


def dnd4e(
    hero,
    *,
    hp=48,
    max_hp=None,
    temp_hp=0,
    surges=8,
    speed=6,
    initiative=4,
    save=0,
    defences=(18, 15, 16, 14),
    skill=6,
    attack=7,
    damage=4,
    other_attack=5,
    minion=False,
    powers=None,
):
    """`defences` are AC, Fortitude, Reflex and Will. Every skill has the same total."""
    system = {
        "attributes": {
            "hp": {"value": hp, "max": max_hp or hp},
            "temphp": {"value": temp_hp},
            "init": {"race": initiative},
        },
        "defences": {
            key: {"value" if hero else "base": score}
            for key, score in zip(("ac", "fort", "ref", "wil"), defences, strict=True)
        },
        "details": {"surges": {"value": surges, "max": surges}, "saves": {"untyped": save}},
        "movement": {"base": {"base": speed}},
        "skills": {
            key: {"base": skill, "ability": ability}
            for ability, keys in SKILLS.items()
            for key in keys.split()
        },
    }
    if minion:
        merge(system, {"details": {"role": {"secondary": "minion"}}})
    if powers is None:
        strike = "1d8 + @powerMod + @wepDamage" if hero else f"1d8 + {damage}"
        powers = [
            power("Strike", attack=attack, damage=strike, basic=True),
            power("Bolt", attack=other_attack, damage="1d6 + 2", melee=False),
        ]
    sword = {"name": "Sword", "type": "weapon", "system": {"equipped": True, "damageForm": str(damage)}}
    return {"type": "Player Character" if hero else "NPC", "system": system, "items": [*powers, sword]}


def listed(entries):
    """The gurps system keeps a list as an object with the keys 00000, 00001 and so on."""
    return {f"{index:05}": entry for index, entry in enumerate(entries)}


def gurps(
    hero,
    *,
    ht=10,
    hp=None,
    max_hp=None,
    move=6,
    dr=None,
    traits=(),
    gender="",
    body="humanoid",
    rows=HUMANOID,
):
    """`dr` is by the system's location names: a number, or `(number, {damage type: number})`."""

    def location(where):
        armour = {"Skull": 2, **(dr or {})}.get(where, 0)
        number, split = armour if isinstance(armour, tuple) else (armour, None)
        return {"where": where, "import": str(number), "dr": None} | ({"split": split} if split else {})

    hp = ht if hp is None else hp
    system = {
        "attributes": {"HT": {"import": ht}},
        "HP": {"value": hp, "max": max_hp or hp},
        "FP": {"value": ht, "max": ht},
        "basicmove": {"value": str(move)},
        "move": listed([{"mode": "GURPS.moveModeGround", "basic": move, "default": True}]),
        "encumbrance": listed([{"level": 0, "move": move, "dodge": 9, "current": True}]),
        "melee": listed([{"name": "Sword", "import": "30", "damage": "1d cut", "mode": ""}]),
        "skills": listed(
            [
                {"name": "Climbing", "import": "12", "modifierTags": "physical"},
                {"name": "History", "import": "12"},
            ]
        ),
        "hitlocations": listed(map(location, rows.split(","))),
        "ads": listed({"name": trait} if isinstance(trait, str) else trait for trait in traits),
        "conditions": {"usermods": []},
        "traits": {"gender": gender},
        "additionalresources": {"bodyplan": body},
    }
    return {"type": "character" if hero else "enemy", "system": system}


def other(_hero):
    return {"type": "character", "system": {}}


SOURCES = {"dnd4e": dnd4e, "gurps": gurps, "other": other}
