import pytest

from tests.core.rules.dnd4e.given import Given, kinds, offered

LOCATIONS = [
    *["right_leg"] * 3,
    *["left_leg"] * 4,
    *["right_arm"] * 3,
    *["left_arm"] * 3,
    *["torso"] * 6,
    "head",
]
LEG = {"initiative": 2, "speed": 1, "acrobatics": 1, "stealth": 1, "reflex": 1}
ARM = {"melee_attack": 1, "damage": 1, "athletics": 1}
TORSO = {"fortitude": 1, "athletics": 1, "endurance": 1}
HEAD = {"attack_and_damage": 1, "initiative": 4, "reflex": 2, "will": 2, "int_skills": 1, "wis_skills": 1}
MENUS = {"leg": LEG, "arm": ARM, "torso": TORSO, "head": HEAD}


@pytest.mark.parametrize(("face", "location"), list(enumerate(LOCATIONS, 1)))
def test_every_face_lands_on_its_location_and_offers_its_menu(face, location):
    menu = MENUS[location.split("_")[-1]]
    facts = Given().hit(location=face)
    assert facts[0].location == location
    assert offered(facts) == menu
    assert offered(Given().hit(location=face, critical=True)) == {name: 2 * n for name, n in menu.items()}


@pytest.mark.parametrize("bonus", [-2, 0, 5])
@pytest.mark.parametrize("face", range(1, 21))
def test_a_save_of_ten_or_more_leaves_no_wound(face, bonus):
    aust = Given(save=bonus)
    aust.hit(save=face, penalty="speed")
    assert aust.then.penalties == ({} if face + bonus >= 10 else {"speed": 1})


def test_a_critical_hit_allows_no_save():
    assert kinds(Given().hit(save=20, critical=True, penalty="speed")) == ["HitLanded", "WoundInflicted"]


def test_a_called_location_rolls_no_die():
    landed = Given().hit(location=1, aim="head")[0]
    assert (landed.location, landed.rolls) == ("head", ())


def test_a_minion_gets_a_location_and_neither_save_nor_wound():
    assert kinds(Given(minion=True).hit(critical=True, penalty="speed")) == ["HitLanded"]


@pytest.mark.parametrize(
    ("penalty", "stats"),
    [
        ("attack_and_damage", ["melee_attack", "other_attack", "damage"]),
        ("int_skills", ["arcana", "history", "religion"]),
        ("wis_skills", ["dungeoneering", "heal", "insight", "nature", "perception"]),
    ],
)
def test_a_group_penalty_lowers_each_of_its_stats(penalty, stats):
    aust = Given()
    aust.hit(location=20, penalty=penalty)
    assert aust.then.modifiers == dict.fromkeys(stats, -1)


def test_points_add_up_across_locations():
    aust = Given(reflex=20)
    aust.hit(location=1, penalty="reflex")
    aust.hit(location=20, penalty="reflex")
    assert aust.then.effective == {"reflex": 17}


@pytest.mark.parametrize(
    ("stat", "score", "lowest"),
    [
        ("speed", 6, 3),
        ("speed", 5, 3),
        ("stealth", 1, 1),
        ("stealth", -2, -2),
        ("reflex", 17, 14),
        ("reflex", 9, 9),
    ],
)
def test_no_stat_loses_more_than_half_its_bonus(stat, score, lowest):
    aust = Given(**{stat: score})
    for _ in range(6):
        aust.hit(penalty=stat)
    assert aust.then.effective[stat] == lowest


def test_a_defence_can_be_capped_by_its_score_instead():
    aust = Given({"defence_cap": "score"}, reflex=13)
    for _ in range(9):
        aust.hit(penalty="reflex")
    assert aust.then.effective["reflex"] == 7


def test_a_stat_that_was_never_given_has_no_cap():
    aust = Given()
    for _ in range(9):
        aust.hit(penalty="speed")
    assert (aust.then.modifiers, aust.then.effective) == ({"speed": -9}, {})


def test_points_beyond_the_cap_are_dropped():
    wound = Given(initiative=6).hit(critical=True, penalty="initiative")[-1]
    assert (wound.points, wound.dropped) == (3, 1)


def test_a_group_is_on_offer_while_any_of_its_stats_has_room():
    aust = Given(melee_attack=0, other_attack=0, damage=4)
    aust.hit(location=20, critical=True, penalty="attack_and_damage")
    assert aust.then.modifiers == {"damage": -2}
    assert "attack_and_damage" not in offered(aust.hit(location=20))


def test_with_nothing_on_offer_the_failed_save_stands_and_no_wound():
    facts = Given(fortitude=11, athletics=1, endurance=0).hit(location=14)
    assert kinds(facts) == ["HitLanded", "SaveRolled", "WoundCapped"]


def test_the_only_penalty_on_offer_replaces_a_named_one_that_is_not():
    facts = Given(fortitude=11, athletics=1).hit(location=14, penalty="speed")
    assert [(type(fact).__name__, fact.penalty) for fact in facts[2:]] == [
        ("PickPassedOver", "speed"),
        ("WoundInflicted", "endurance"),
    ]


def test_an_offer_says_what_the_cap_would_leave():
    rooms = {offer.penalty: offer.room for offer in Given(speed=6).hit()[-1].offers}
    assert (rooms["speed"], rooms["stealth"]) == (2, None)


@pytest.mark.parametrize(
    ("foes_pick", "attacker", "penalties"),
    [(True, "ogre", {"speed": 1}), (True, "mira", {}), (True, None, {}), (False, "ogre", {})],
)
def test_only_a_foe_picks_by_itself_and_only_with_the_option(foes_pick, attacker, penalties):
    aust = Given({"foes_pick": foes_pick})
    aust.hit(attacker=attacker)
    assert aust.then.penalties == penalties
