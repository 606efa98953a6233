import pytest

from tests.core.game import plain


@pytest.fixture
def game(blank):
    blank.do("start", ruleset="gurps")
    blank.enroll("sam", ht=10, max_hp=30)
    blank.enroll("orc", side="foe", ht=12)
    return blank


def hit(game, aim, damage, id=None, target="sam", secret=False, **dice):
    dice = {"knockout": 3} | dice
    return game.do(
        "hit", id=id, target=target, aim=aim, damage=damage, damage_type="cr", dice=dice, secret=secret
    )


def conditions(game, combatant="sam"):
    return [(each["kind"], each["action"]) for each in game[combatant]["conditions"]]


@pytest.mark.parametrize(
    ("stats", "hp", "max_hp"),
    [
        ({}, 11, 11),
        ({"hp": 14}, 14, 14),
        ({"max_hp": 9}, 9, 9),
        ({"hp": 2, "max_hp": 9}, 2, 9),
        ({"hp": -3}, -3, 11),
    ],
)
def test_hit_points_default_to_each_other_and_then_to_ht(game, stats, hp, max_hp):
    game.enroll("kit", ht=11, **stats)
    assert (game["kit"]["hp"], game["kit"]["max_hp"]) == (hp, max_hp)


def test_a_later_enrolment_replaces_only_the_stats_it_names(game):
    game.enroll("sam", dr={"torso": 3, "head": 1}, male=False)
    game.enroll("sam", dr={"arm": 2})
    assert game["sam"]["stats"] == {
        "ht": 10,
        "max_hp": 30,
        "dr": {"arm": 2},
        "pain_threshold": "normal",
        "male": False,
    }


@pytest.mark.parametrize(
    ("combatant", "stats", "cause"),
    [
        ("kit", {"hp": 10}, 'needs the stat "ht"'),
        ("kit", {"ht": 0}, "stat ht"),
        ("kit", {"ht": 10, "speed": 5}, "No stat 'speed'"),
        ("kit", {"ht": 10, "dr": -1}, "stat dr"),
        ("kit", {"ht": 10, "dr": {"skul": 1}}, "No location 'skul'"),
        ("kit", {"ht": 10, "dr": {"arm": {"fire": 1}}}, "No damage type 'fire'"),
        ("kit", {"ht": 10, "dr": {"default": 4, "cr": 2}}, "by location, then by type"),
        ("kit", {"ht": 10, "pain_threshold": "none"}, "stat pain_threshold"),
        ("sam", {"hp": 10}, "change them with adjust"),
    ],
)
def test_faulty_stats_are_refused_with_their_cause(game, combatant, stats, cause):
    assert cause in game.refusal("enroll", combatant=combatant, stats=stats)["message"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"armor_divisor": 0}, "armor divisor must be at least 0.001"),
        ({"damage": -1}, "damage must be at least 0"),
        ({"critical": True}, "no field 'critical'"),
        ({"dice": {"area": 19}}, "cannot show 19"),
    ],
)
def test_a_faulty_blow_is_refused(game, fields, cause):
    blow = {"target": "sam", "damage": 3, "damage_type": "cr"} | fields
    assert cause in game.refusal("hit", **blow)["message"]


def test_undoing_one_blow_leaves_the_stun_of_another(game):
    hit(game, "cranium", 9, "h1")
    hit(game, "jaw", 1, "h2", stun=18)
    game.do("undo", action="h1")
    assert (conditions(game), game["sam"]["hp"]) == ([("stunned", "h2")], 29)


def test_undoing_a_turn_of_choking_returns_one_hit_point_and_leaves_the_throat(game):
    hit(game, "neck", 4, "h1", throat=18)
    game.do("turn", target="sam", dice={"choke": 18, "recover": 18})
    game.do("turn", target="sam", dice={"choke": 3, "recover": 18})
    game.do("wait", seconds=5)
    assert game["sam"]["hp"] == 23
    game.do("undo")
    assert (game["sam"]["hp"], conditions(game)) == (24, [("stunned", "h1"), ("crushed_throat", "h1")])


def test_a_wait_reaches_someone_whom_a_correction_immobilizes_before_it(game):
    hit(game, "spine", 6, "h1", spine=18, minutes=2)
    assert game.do("wait", seconds=100)["steps"] == ["Sam: immobilized, 20 seconds left"]
    game.do("amend", action="h1", changes={"target": "orc"})
    assert (conditions(game), game["orc"]["conditions"][0]["seconds"]) == ([], 20)


def test_a_correction_lists_attacks_made_under_a_condition_it_removes(game):
    hit(game, "right_hand", 4, "h1")
    game.do("miss", attacker="sam", target="orc")
    [attack] = game.do("undo", action="h1")["attacks"]
    assert "made with the condition right hand crippled" in attack["text"]


def test_injury_is_owed_to_the_sheet(game):
    hit(game, "rib", 4)
    assert game["sam"]["owed"]["hp"] == -4


def test_players_hear_nothing_of_a_secret_wound_as_it_is_healed_and_treated(game):
    hit(game, "left_hand", 4, secret=True)
    assert plain(game.campaign.players_view())["combatants"]["sam"]["marks"] == {}
    game.do("adjust", id="heal", target="sam", hp=2)
    game.do("treat", id="treat", target="sam")
    assert "left hand wound 4 to 2" in game.row("heal")["steps"]
    assert "hand" not in str(game.row("heal")["players"]["steps"])
    assert game.row("treat")["players"] is None


@pytest.mark.parametrize(("secret", "dice"), [(True, []), (False, ["choke", "recover"])])
def test_players_see_the_rolls_of_a_turn_only_if_they_saw_the_blow(game, secret, dice):
    hit(game, "neck", 4, target="orc", secret=secret, throat=18)
    game.do("turn", id="turn", target="orc", dice={"choke": 18, "recover": 18})
    seen = game.row("turn")["players"]
    assert ([roll["name"] for roll in seen["dice"]], len(seen["steps"])) == (dice, len(dice))
