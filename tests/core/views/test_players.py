import json

from hypothesis import given, settings

from tests.core.fights import SEEDED, fights
from tests.core.game import plain


def seen(game):
    return plain(game.campaign.players_view())


def test_players_see_where_a_foe_is_hurt_and_none_of_its_numbers(game):
    game.wound("ogre", "speed", id="h1", attacker="aust", damage=13)
    ogre = seen(game)["combatants"]["ogre"]
    assert (ogre["name"], ogre["hp"], ogre["max_hp"], ogre["summary"]) == ("Foe 1", None, None, ["speed -1"])
    assert ogre["marks"] == {"right_leg": "hurt", "right_foot": "hurt"}
    assert ogre["hurts"] == [{"location": "right_leg", "cost": "speed -1", "attacker": "Aust"}]
    row = game.row("h1")["players"]
    assert (row["headline"], row["steps"]) == (
        "Aust hits Foe 1",
        ["d20 1: right leg", "save d20 1: failed", "speed -1"],
    )


def test_an_alias_can_be_given_and_taken_away(game):
    game.do("enroll", combatant="ogre", alias="Big shape")
    game.do("enroll", combatant="ogre", stats={"speed": 7})
    assert seen(game)["combatants"]["ogre"]["name"] == "Big shape"
    game.do("enroll", combatant="ogre", alias=None)
    assert seen(game)["combatants"]["ogre"]["name"] == "Foe 1"


def test_a_secret_action_leaves_no_row_no_mark_and_no_trace_in_later_totals(game):
    game.wound("aust", "speed", id="h1", secret=True)
    game.do("adjust", id="d1", target="aust", hp=-1, cause="h1")
    assert (seen(game)["combatants"]["aust"]["marks"], game.row("h1")["players"]) == ({}, None)
    game.wound("aust", "speed", id="h2")
    assert game.row("h2")["players"]["steps"][-1] == "speed -1, now 5"
    game.do("undo", id="u1", action="h1")
    assert [game.row(each)["players"] for each in ("d1", "u1")] == [None, None]


def test_easing_a_secret_wound_does_not_give_it_away(game):
    game.wound("aust", "speed", secret=True)
    game.do("surge", id="s1", target="aust")
    assert game.row("s1")["players"]["steps"] == ["nothing left to ease", "heals 8: still 32 hit points"]


def test_a_pick_or_a_treatment_does_not_name_a_secret_wound(game):
    game.wound("aust", "speed", secret=True)
    game.wound("aust", "fortitude", location=14)
    game.wound("aust", "endurance", location=14)
    game.do("surge", id="s1", target="aust", healing=0)
    assert [offer["penalty"] for offer in seen(game)["choices"]["s1"]["offers"]] == [
        "fortitude",
        "endurance",
    ]
    game.do("treat", id="t1", target="aust")
    assert [game.row(each)["players"]["steps"] for each in ("s1", "t1")] == [
        ["waiting for a pick: fortitude, endurance"],
        ["fortitude penalty lifted", "endurance penalty lifted"],
    ]


def test_a_fall_does_not_mark_secretly_hurt_toes(blank):
    blank.do("start", ruleset="gurps")
    blank.enroll("sam", ht=10)
    blank.do("hit", target="sam", aim="left_toes", damage=5, damage_type="cr", secret=True)
    blank.do("turn", target="sam", moved=True, dice={"fall": 18})
    assert len(blank["sam"]["conditions"]) == 2
    assert (seen(blank)["combatants"]["sam"]["marks"], seen(blank)["combatants"]["sam"]["hurts"]) == ({}, [])


def test_a_secret_change_of_name_or_side_stays_secret_until_revealed(game):
    before = seen(game)
    game.do("enroll", combatant="ogre", alias="The King", secret=True)
    game.do("enroll", id="traitor", combatant="mira", side="foe", secret=True)
    assert seen(game) == before
    game.do("amend", action="traitor", changes={"secret": False})
    assert [each["name"] for each in seen(game)["combatants"].values()] == ["Aust", "Foe 2", "Foe 1"]


def test_the_members_of_a_secret_batch_are_secret_until_amended(game):
    game.do("batch", secret=True, commands=[{"type": "surge", "id": "s1", "target": "aust"}])
    assert game.row("s1")["players"] is None
    game.do("amend", action="s1", changes={"secret": False})
    assert game.row("s1")["players"]["headline"] == "Aust spends a surge"


def test_a_player_picks_without_learning_a_foes_caps_and_sees_no_other_choice(game):
    game.wound("ogre", None, id="theirs", attacker="aust")
    game.wound("ogre", None, attacker="aust", secret=True)
    game.wound("aust", None, attacker="ogre")
    game.wound("aust", None)
    choices = seen(game)["choices"]
    assert list(choices) == ["theirs"]
    assert {offer["room"] for offer in choices["theirs"]["offers"]} == {None}


@settings(SEEDED, max_examples=25)
@given(fights())
def test_nothing_for_players_holds_a_foes_name_or_any_id(new_campaign, fight):
    campaign = new_campaign()
    for command in fight.commands(campaign):
        version = campaign.version
        campaign.send(command)
        update = plain(campaign.update(version))
        shown = [
            *(view.values() for view in update["players"].values()),
            (row["players"] for row in update["rows"]),
        ]
        text = json.dumps([list(part) for part in shown]).lower()
        assert not [word for word in ("ogre", "latecomer", f'"{command["id"]}"') if word in text]
