"""A campaign as it is really played.

Each evening the party meets 24 new foes, whom nobody retires. Some picks are never answered, and in GURPS
the heroes get their hit points back and keep their old wounds. An untidy campaign also has hidden foes,
secret blows, corrections, and fights that share a name.
"""

import random

from woundledger.toolkit import GetHistory, ReplayRequest, compile_replay, whole_history

HEROES = ["aust", "mira", "corvac", "tam"]
KINDS = ["Goblin", "Orc", "Wolf"]
FOES_A_FIGHT = 8
STATS = {
    "dnd4e": {"max_hp": 60, "speed": 6, "initiative": 5, "fortitude": 17, "reflex": 16, "will": 15}
    | {"melee_attack": 9, "other_attack": 7, "damage": 6, "athletics": 7, "endurance": 6, "perception": 8},
    "gurps": {"ht": 12, "max_hp": 30, "dr": 1},
}


def play(campaign, ruleset, evenings, *, untidy=False):
    """Play on until the campaign has had this many evenings."""
    if not campaign.version:
        send(campaign, type="start", ruleset=ruleset)
        for hero in HEROES:
            send(campaign, type="enroll", combatant=hero, name=hero.title(), stats=STATS[ruleset])
    for evening in range(len(campaign.journal.of_kind("begin")) // len(KINDS), evenings):
        commands = evening_of(ruleset, evening, random.Random(evening))
        for command in untidied(commands, evening) if untidy else commands:
            reply = campaign.send(command)
            assert reply.ok or reply.error.code in ("nothing_to_do", "not_pending", "not_on_offer"), reply
    return campaign


def send(campaign, **command):
    reply = campaign.send(command)
    assert reply.ok, reply
    return reply.result


def foe(evening, fight=0, number=0):
    return f"foe-{evening:04}-{fight}-{number}"


def blow(ruleset, attacker, target, chance):
    hit = {"type": "hit", "attacker": attacker, "target": target, "damage": chance.randint(2, 7)}
    if ruleset == "gurps":
        return hit | {"damage_type": chance.choice(["cr", "cut", "imp"])}
    return hit | ({"penalty": "speed", "aim": "left_leg"} if chance.random() < 0.6 else {})


def evening_of(ruleset, evening, chance):
    if ruleset == "gurps":
        yield {"type": "wait", "seconds": 86_400}
    for hero in HEROES:
        yield {"type": "adjust", "target": hero, "set": STATS[ruleset]["max_hp"]}
        # In GURPS that ends the conditions of all but the first hero, and nobody's wounds.
        yield from [{"type": "treat", "target": hero}] * (ruleset == "dnd4e" or hero != HEROES[0])
    for fight, kind in enumerate(KINDS):
        foes = [foe(evening, fight, number) for number in range(FOES_A_FIGHT)]
        yield {"type": "begin", "name": f"{kind}s of evening {evening + 1}"}
        for each in foes:
            yield {"type": "enroll", "combatant": each, "name": kind, "side": "foe", "stats": STATS[ruleset]}
        for each in foes:
            for attacker in chance.sample(HEROES, 2):
                yield blow(ruleset, attacker, each, chance)
            yield blow(ruleset, each, chance.choice(HEROES), chance)
        yield {"type": "end"}


def untidied(commands, evening):
    for count, command in enumerate(commands, 1):
        kind, own = command["type"], f"{evening}-{count}"
        is_hidden = command.get("combatant", "").endswith(("0", "1")) or (kind == "hit" and count % 13 == 0)
        more = {"name": "Cave"} if kind == "begin" else {"secret": True} if is_hidden else {}
        yield command | {"id": own} | more
        if kind == "begin":
            yield {"type": "round", "id": f"{own}-round"}
            yield from [{"type": "undo", "action": f"{own}-round"}] * (count < 20)
        if kind == "hit":
            yield from [{"type": "undo", "action": own}] * (count % 29 == 0)
            yield from [{"type": "amend", "action": own, "changes": {"damage": 1}}] * (count % 31 == 0)
            yield from [command | {"before": own}] * (count % 37 == 0)


def whole_log(campaign):
    for _ in whole_history(campaign.journal, GetHistory()):
        pass


def whole_replay(campaign):
    compile_replay(campaign.journal, ReplayRequest(campaign.name))


def players_replay(campaign):
    compile_replay(campaign.journal, ReplayRequest(campaign.name, for_players=True))


def first_wound(campaign):
    journal = campaign.journal
    return next(number for number in journal.index.actions[HEROES[0]] if journal.entry(number).type == "hit")


def first_undo(campaign):
    assert campaign.send({"type": "undo", "action": first_wound(campaign), "preview": True}, lean=True).ok
