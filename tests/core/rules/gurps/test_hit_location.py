from itertools import product

import pytest

from tests.core.rules.gurps.given import Given
from woundledger import RefusalError

AREAS = {"head": (3, 4), "torso": (5, 10), "arm": (11, 12), "abdomen": (13, 16), "leg": (17, 18)}
AREA_AIMS = {"head": -5, "torso": 0, "arm": -4, "abdomen": -1, "leg": -2}
PARTS = {
    "head": {"cranium": -7, "eye": -9, "nose": -8, "ear": -7, "jaw": -6, "neck": -5},
    "torso": {"shoulder": -6, "rib": 0, "spine": -7, "heart": -7, "lung": -3, "torso_flesh": 0},
    "arm": {"upper_arm": -5, "elbow": -6, "forearm": -5, "wrist": -6, "hand": -6, "fingers": -8},
    "abdomen": {
        "stomach": -4,
        "bladder": -4,
        "intestines": -4,
        "hip": -6,
        "genitals": -4,
        "abdomen_flesh": 0,
    },
    "leg": {"upper_leg": -4, "knee": -5, "lower_leg": -4, "ankle": -6, "foot": -6, "toes": -8},
}


@pytest.mark.parametrize(("side", "side_name"), [(1, "left"), (2, "right")])
def test_every_fall_of_the_four_dice_lands_where_the_table_says(side, side_name):
    for *faces, face in product(range(1, 7), repeat=4):
        total = sum(faces)
        area = next(name for name, (first, last) in AREAS.items() if first <= total <= last)
        expected = list(PARTS[area])[face - 1]
        if area in ("arm", "leg"):
            expected = f"{'left' if total % 2 else 'right'}_{expected}"
        elif expected in ("eye", "ear", "shoulder", "hip"):
            expected = f"{side_name}_{expected}"
        assert Given().hit(None, 1, dice={"area": faces, "part": face, "side": side})["location"] == expected


@pytest.mark.parametrize(
    ("aim", "location", "rolled"),
    [
        ("torso", "rib", ["part"]),
        ("arm", "left_elbow", ["part", "side"]),
        ("right_arm", "right_elbow", ["part"]),
        ("knee", "left_knee", ["side"]),
        ("hip", "left_hip", ["side"]),
        ("right_hip", "right_hip", []),
        ("rib", "rib", []),
    ],
)
def test_the_dice_settle_only_what_the_aim_leaves_open(aim, location, rolled):
    sam = Given()
    assert sam.hit(aim, 1, dice={"part": 2, "side": 5})["location"] == location
    assert sam.rolled == rolled


def test_every_place_has_its_aim_penalty_on_either_side():
    expected = AREA_AIMS | {part: aim for parts in PARTS.values() for part, aim in parts.items()}
    places = Given().rules.lexicon().places
    assert {place.name for place in places} >= expected.keys()
    for place in places:
        assert place.aim_penalty == expected[place.name.removeprefix("left_").removeprefix("right_")]


@pytest.mark.parametrize(
    ("name", "area", "figure"),
    [
        ("left_eye", "head", ("head",)),
        ("left_wrist", "left_arm", ("left_hand",)),
        ("knee", "leg", ("right_leg", "left_leg")),
        ("right_leg", None, ("right_leg", "right_foot")),
    ],
)
def test_a_place_knows_its_area_and_its_part_of_the_figure(name, area, figure):
    place = next(place for place in Given().rules.lexicon().places if place.name == name)
    assert (place.area, place.figure) == (area, figure)


@pytest.mark.parametrize("aim", ["left_nose", "left_head", "tail"])
def test_an_aim_at_what_is_not_there_is_refused(aim):
    with pytest.raises(RefusalError, match="No location"):
        Given().hit(aim, 1)
