import pytest

from tests.core.rules.dnd4e.given import Given, kinds, offered
from woundledger import RefusalError


@pytest.mark.parametrize(
    ("stats", "damage", "left"),
    [
        ({"hp": 20, "max_hp": 31, "temp_hp": 5}, 3, (20, 2)),
        ({"hp": 20, "max_hp": 31, "temp_hp": 5}, 8, (17, 0)),
        ({"hp": 20, "max_hp": 31}, 99, (-15, 0)),
        ({"hp": -20, "max_hp": 31}, 5, (-20, 0)),
        ({"temp_hp": 5}, 8, (None, 0)),
    ],
)
def test_damage_takes_temporary_hit_points_first_and_stops_at_minus_half(stats, damage, left):
    aust = Given(**stats)
    aust.hit(save=20, damage=damage)
    assert (aust.then.hp, aust.then.temp_hp) == left


@pytest.mark.parametrize(
    ("stats", "surge", "hp"),
    [
        ({"hp": 10, "max_hp": 35}, {}, 18),
        ({"hp": 10, "max_hp": 35, "surge_value": 9}, {}, 19),
        ({"hp": 10, "max_hp": 35, "surge_value": 9}, {"healing": 4}, 14),
        ({"hp": -5, "max_hp": 35}, {}, 8),
        ({"hp": -5, "max_hp": 35}, {"healing": 0}, -5),
        ({"hp": 33, "max_hp": 35}, {}, 35),
        ({"hp": 40, "max_hp": 35}, {}, 40),
        ({}, {"healing": 4}, None),
    ],
)
def test_a_surge_heals_from_zero_up_to_the_maximum(stats, surge, hp):
    aust = Given(**stats)
    aust.surge(**surge)
    assert aust.then.hp == hp


def test_a_surge_eases_the_oldest_wound_that_carries_the_penalty():
    aust = Given()
    aust.hit(penalty="speed")
    aust.hit(location=4, critical=True, penalty="speed")
    aust.surge()
    assert [(wound.location, wound.points) for wound in aust.then.wounds] == [("left_leg", 2)]


def test_a_surge_with_several_penalties_eases_nothing_until_one_is_picked():
    aust = Given()
    aust.hit(penalty="speed")
    aust.hit(penalty="stealth")
    assert offered(aust.surge()) == {"speed": 1, "stealth": 1}
    assert aust.then.penalties == {"speed": 1, "stealth": 1}


def test_a_foe_eases_its_own_wounds_without_asking():
    ogre = Given({"foes_pick": True})
    ogre.hit(penalty="stealth")
    ogre.hit(penalty="speed")
    ogre.surge(target="ogre")
    assert ogre.then.penalties == {"stealth": 1}


def test_nothing_is_saved_up_when_there_is_nothing_to_ease():
    aust = Given()
    aust.surge()
    aust.hit(penalty="speed")
    assert aust.then.penalties == {"speed": 1}


def test_a_surge_that_another_paid_for_eases_and_is_not_counted():
    aust = Given()
    aust.hit(penalty="speed")
    aust.surge(own=False)
    assert (aust.then.penalties, aust.then.surges_spent) == ({}, 0)


def test_a_lost_surge_and_plain_healing_ease_nothing():
    aust = Given(hp=1, max_hp=30)
    aust.hit(penalty="speed")
    assert kinds(aust.surge(lost=True)) == ["SurgeLost"]
    aust.adjust(hp=10)
    assert (aust.then.penalties, aust.then.surges_spent, aust.then.hp) == ({"speed": 1}, 0, 11)


def test_temporary_hit_points_can_be_set_lower_but_not_granted_lower():
    aust = Given(temp_hp=5)
    aust.adjust(temp_hp=3)
    assert aust.then.temp_hp == 5
    aust.adjust(set_temp_hp=0)
    assert aust.then.temp_hp == 0


def test_setting_hit_points_starts_tracking_them():
    aust = Given()
    aust.adjust(shift=4)
    assert aust.then.hp is None
    aust.adjust(set=0)
    assert aust.then.hp == 0


def test_treatment_lifts_one_penalty_whole_or_all_of_them():
    aust = Given()
    for penalty in ("speed", "speed", "stealth", "reflex"):
        aust.hit(penalty=penalty)
    aust.treat(penalty="speed")
    assert aust.then.penalties == {"stealth": 1, "reflex": 1}
    aust.treat()
    assert aust.then.wounds == ()
    with pytest.raises(RefusalError, match="no penalty to treat"):
        aust.treat()
