"""`wounds_on` and `surge_eases`, with damage that comes with its hit and with damage that comes after it."""

import pytest

from tests.core.game import plain


@pytest.mark.parametrize("is_late", [False, True])
@pytest.mark.parametrize(
    ("wounds_on", "damage", "critical", "points"),
    [
        ("any", 0, False, 1),
        ("damage", 0, True, 0),
        ("damage", 1, False, 1),
        ("bloodied", 15, True, 0),
        ("bloodied", 16, False, 1),
        ("critical", 30, False, 0),
        ("critical", 0, True, 2),
    ],
)
def test_which_hits_wound(game, wounds_on, damage, critical, points, is_late):
    game.do("tables", options={"wounds_on": wounds_on})
    game.wound("aust", "speed", id="blow", critical=critical, damage=None if is_late else damage)
    if is_late:
        game.do("adjust", target="aust", hp=-damage, cause="blow")
    wounds = [(each["action"], each["points"]) for each in game["aust"]["wounds"]]
    assert (game["aust"]["hp"], wounds) == (32 - damage, [("blow", points)] * bool(points))


def test_temporary_hit_points_keep_from_being_bloodied_but_not_from_being_damaged(game):
    for wounds_on, penalty in (("bloodied", "speed"), ("damage", "reflex")):
        game.do("tables", options={"wounds_on": wounds_on})
        game.do("adjust", target="aust", temp_hp=20)
        game.wound("aust", penalty, damage=20)
    assert game["aust"]["penalties"] == {"reflex": 1}


@pytest.fixture
def waiting(game):
    game.do("tables", options={"wounds_on": "bloodied"})
    game.wound("aust", None, id="blow", attacker="mira")
    return game


def test_the_pick_and_the_wound_are_the_hits_and_go_with_its_damage(waiting):
    assert waiting.row("blow")["steps"] == [
        "d20 1: right leg",
        "no wound unless it leaves the target bloodied",
    ]
    assert waiting.options() == {}
    result = waiting.do("adjust", id="damage", target="aust", hp=-16, cause="blow")
    assert result["consequences"][-1].startswith("The hit on Aust (#6) now: d20 1: right leg; save d20 1")
    waiting.do("choose", action="blow", penalty="speed")
    for correction, penalties in (
        ({"type": "amend", "action": "blow", "damage": 15}, {}),
        ({"type": "adjust", "id": "more", "target": "aust", "hp": -1, "cause": "blow"}, {"speed": 1}),
        ({"type": "undo", "action": "damage"}, {}),
        ({"type": "redo"}, {"speed": 1}),
        ({"type": "amend", "action": "more", "changes": {"cause": None}}, {}),
    ):
        waiting.do(**correction)
        assert waiting["aust"]["penalties"] == penalties


def test_of_two_hits_ahead_of_their_damage_the_second_counts_the_firsts(waiting):
    waiting.wound("aust", "speed", id="second")
    for cause in ("blow", "second"):
        waiting.do("adjust", id=f"of-{cause}", target="aust", hp=-10, cause=cause)
    assert (waiting["aust"]["penalties"], waiting.options()) == ({"speed": 1}, {})
    waiting.do("undo", action="of-blow")
    assert waiting["aust"]["penalties"] == {}


def test_secret_damage_wounds_for_the_gm_alone(waiting):
    card = waiting.row("blow")["players"]
    waiting.do("adjust", target="aust", hp=-20, cause="blow", secret=True)
    assert list(waiting.options()) == ["blow"]
    assert (plain(waiting.campaign.players_view())["choices"], waiting.row("blow")["players"]) == ({}, card)


@pytest.mark.parametrize(
    ("eases", "pick", "left"),
    [
        (0, "speed", {"reflex": 2, "speed": 2, "stealth": 1}),
        (2, "speed", {"reflex": 2, "stealth": 1}),
        (2, "stealth", {"reflex": 1, "speed": 2}),
        (5, None, {}),
    ],
)
def test_a_surge_eases_its_pick_and_then_the_oldest_wounds(game, eases, pick, left):
    game.do("tables", options={"surge_eases": eases})
    game.wound("aust", "reflex", critical=True)
    for penalty in ("speed", "stealth", "speed"):
        game.wound("aust", penalty)
    game.do("surge", target="aust", penalty=pick)
    assert (game["aust"]["penalties"], game.options()) == (left, {})


def test_forgotten_damage_that_follows_its_hit_elsewhere_is_still_owed_to_the_sheet_that_took_it(game):
    game.wound("ogre", "speed", id="blow")
    game.do("amend", action="blow", changes={"target": "aust"})
    game.do("adjust", target="ogre", hp=-1)
    game.do("adjust", id="later", target="ogre", hp=-1)
    game.do("adjust", target="ogre", hp=-4, cause="blow", observed={"hp": -4}, before="later")
    assert (game["ogre"]["owed"]["hp"], game["aust"]["owed"]["hp"]) == (2, -4)
