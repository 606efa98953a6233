import pytest

from tests.core.table import plain


@pytest.fixture
def table(blank):
    blank.do("start", ruleset="gurps")
    blank.enroll("sam", ht=10, max_hp=30)
    blank.enroll("orc", side="foe", ht=12)
    return blank


def hit(table, aim, damage, id=None, target="sam", secret=False, **dice):
    dice = {"knockout": 3} | dice
    return table.do(
        "hit", id=id, target=target, aim=aim, damage=damage, damage_type="cr", dice=dice, secret=secret
    )


def conditions(table, combatant="sam"):
    return [(each["kind"], each["action"]) for each in table[combatant]["conditions"]]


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
def test_hit_points_default_to_each_other_and_then_to_ht(table, stats, hp, max_hp):
    table.enroll("kit", ht=11, **stats)
    assert (table["kit"]["hp"], table["kit"]["max_hp"]) == (hp, max_hp)


def test_a_later_enrolment_replaces_only_the_stats_it_names(table):
    table.enroll("sam", dr={"torso": 3, "head": 1}, male=False)
    table.enroll("sam", dr={"arm": 2})
    assert table["sam"]["stats"] == {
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
def test_faulty_stats_are_refused_with_their_cause(table, combatant, stats, cause):
    assert cause in table.refusal("enroll", combatant=combatant, stats=stats)["message"]


@pytest.mark.parametrize(
    "fields", [{"armor_divisor": 0}, {"damage": -1}, {"critical": True}, {"dice": {"area": 19}}]
)
def test_a_faulty_blow_is_refused(table, fields):
    table.refusal("hit", **{"target": "sam", "damage": 3, "damage_type": "cr"} | fields)


def test_undoing_one_blow_leaves_the_stun_of_another(table):
    hit(table, "cranium", 9, "h1")
    hit(table, "jaw", 1, "h2", stun=18)
    table.do("undo", action="h1")
    assert (conditions(table), table["sam"]["hp"]) == ([("stunned", "h2")], 29)


def test_undoing_a_turn_of_choking_returns_one_hit_point_and_leaves_the_throat(table):
    hit(table, "neck", 4, "h1", throat=18)
    table.do("turn", target="sam", dice={"choke": 18, "recover": 18})
    table.do("turn", target="sam", dice={"choke": 3, "recover": 18})
    table.do("wait", seconds=5)
    assert table["sam"]["hp"] == 23
    table.do("undo")
    assert (table["sam"]["hp"], conditions(table)) == (24, [("stunned", "h1"), ("crushed_throat", "h1")])


def test_a_wait_reaches_someone_whom_a_correction_immobilizes_before_it(table):
    hit(table, "spine", 6, "h1", spine=18, minutes=2)
    assert table.do("wait", seconds=100)["steps"] == ["Sam: immobilized, 20 seconds left"]
    table.do("amend", action="h1", changes={"target": "orc"})
    assert (conditions(table), table["orc"]["conditions"][0]["seconds"]) == ([], 20)


def test_a_correction_lists_attacks_made_under_a_condition_it_removes(table):
    hit(table, "right_hand", 4, "h1")
    table.do("miss", attacker="sam", target="orc")
    [attack] = table.do("undo", action="h1")["attacks"]
    assert "made with the condition right hand crippled" in attack["text"]


def test_injury_is_owed_to_the_sheet(table):
    hit(table, "rib", 4)
    assert table["sam"]["owed"]["hp"] == -4


def test_players_hear_nothing_of_a_secret_wound_as_it_is_healed_and_treated(table):
    hit(table, "left_hand", 4, secret=True)
    assert plain(table.campaign.players_view())["combatants"]["sam"]["marks"] == {}
    table.do("adjust", id="heal", target="sam", hp=2)
    table.do("treat", id="treat", target="sam")
    assert "left hand wound 4 to 2" in table.row("heal")["steps"]
    assert "hand" not in str(table.row("heal")["players"]["steps"])
    assert table.row("treat")["players"] is None


@pytest.mark.parametrize(("secret", "dice"), [(True, []), (False, ["choke", "recover"])])
def test_players_see_the_rolls_of_a_turn_only_if_they_saw_the_blow(table, secret, dice):
    hit(table, "neck", 4, target="orc", secret=secret, throat=18)
    table.do("turn", id="turn", target="orc", dice={"choke": 18, "recover": 18})
    seen = table.row("turn")["players"]
    assert ([roll["name"] for roll in seen["dice"]], len(seen["steps"])) == (dice, len(dice))
