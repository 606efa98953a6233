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
