import json

from woundledger.toolkit import RECENT, rule_set


def test_shows_hit_points_wounds_and_what_they_cost(dnd4e):
    dnd4e("begin")
    dnd4e("hit aust --crit -d 20 --aim right_leg -p speed")
    dnd4e("surge aust")
    dnd4e("adjust mira --temp 5")
    dnd4e("enroll rat --name 'Dire rat'")
    assert dnd4e("status").out.splitlines() == [
        "default (dnd4e), round 1, after entry 9",
        "",
        "Aust            ■■■■■■···· 20/32  1 surge spent",
        "   6  right leg: speed -1",
        "      speed -1, now 5",
        "Mira            ■■■■■■■■■■ 48/48 +5 temporary",
        "Dire rat (rat)  hit points not tracked",
        "Corvac (foe)    ■■■■■■■■■■ 40/40",
    ]


def test_lists_the_picks_that_are_open(dnd4e):
    dnd4e("hit aust --crit --aim torso")
    assert "The GM picks for Aust's torso: woundledger choose 5 PENALTY" in dnd4e("status").out


def test_json_is_the_answer_to_a_state_query(dnd4e):
    dnd4e("hit aust --crit --aim torso")
    assert dnd4e("status --json").json == dnd4e("run - --json", stdin=b'{"type": "state"}').json["result"]


def test_at_shows_what_the_table_saw_then(dnd4e):
    dnd4e("adjust aust -d 10")
    dnd4e("undo")
    assert dnd4e("status --json --at 5").json["combatants"]["aust"]["hp"] == 22
    assert list(dnd4e("status --json --at auto-2").json["combatants"]) == ["aust"]
    assert "22/32" in dnd4e("status --at 5").out


def test_at_refuses_an_entry_that_is_not_there(dnd4e):
    assert dnd4e("status --at 99").refusal == "No action 99 is recorded."


def test_an_empty_campaign_says_what_to_do_next(cli):
    cli("start dnd4e")
    assert "woundledger enroll ID" in cli("status").out


def listed(result):
    return [line.split()[0] for line in result.out.splitlines() if "■" in line or "·" in line]


def test_names_and_a_side_narrow_it_down(dnd4e):
    dnd4e("hit aust --by corvac --crit --aim torso")
    assert listed(dnd4e("status MIRA corvac")) == ["Mira", "Corvac"]
    assert listed(dnd4e("status --side foe")) == ["Corvac"]
    assert "picks" not in dnd4e("status --side foe").out
    assert "Corvac picks for Aust's torso" in dnd4e("status --side party").out
    assert list(dnd4e("status aust --json").json["combatants"]) == ["aust"]
    assert "None of those is on the side 'foe'." in dnd4e("status aust --side foe").out
    assert dnd4e("status auts").refusal.startswith("No combatant 'auts'. Did you mean")


def test_the_long_absent_and_old_picks_are_one_line(dnd4e):
    dnd4e("hit corvac --by aust --crit --aim torso")
    dnd4e("run -", stdin=json.dumps({"type": "batch", "commands": [{"type": "round"}] * RECENT}).encode())
    assert listed(dnd4e("status")) == ["Aust", "Mira"]
    assert dnd4e("status").out.splitlines()[-1] == "Not shown without --all: 1 long absent, 1 old pick."
    for call in ("status --all", "status corvac", "status --at 5"):
        assert "Aust picks for Corvac's torso" in dnd4e(call).out
    assert "corvac" in dnd4e("status --json").json["combatants"]


def test_the_dead_are_one_line(dnd4e, monkeypatch):
    monkeypatch.setattr(rule_set("dnd4e"), "vitality", lambda _, body, side: "up" if body.hp > 0 else "dead")
    dnd4e("adjust corvac -d 40")
    assert listed(dnd4e("status")) == ["Aust", "Mira"]
    assert dnd4e("status").out.splitlines()[-1] == "Not shown without --all: 1 dead (Corvac)."
    assert listed(dnd4e("status --all")) == ["Aust", "Mira", "Corvac"]


def test_only_the_newest_of_many_wounds_are_listed_unless_asked_for(cli):
    cli("start gurps")
    cli("enroll troll ht=20 max_hp=200")
    for _ in range(12):
        cli("hit troll -d 1 -t cr --aim torso")
    assert "4 earlier wounds" in cli("status").out
    assert [cli(call).out.count("1 injury") for call in ("status", "status troll")] == [8, 12]


def test_an_id_from_foundry_is_left_out_beside_the_name(dnd4e):
    dnd4e("enroll Scene.0123456789abcdef.Token.0123456789abcdef --name Rat --foe hp=3")
    dnd4e("enroll g1 --name Goblin hp=3")
    listed = dnd4e("status").out
    assert ("Rat (foe)" in listed, "Goblin (g1)" in listed) == (True, True)
