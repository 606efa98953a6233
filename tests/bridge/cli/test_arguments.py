import pytest
from typer import BadParameter

from woundledger_bridge.cli import arguments


@pytest.mark.parametrize(
    ("roll", "dice"),
    [("Save=12", {"save": 12}), ("area=3,4,4", {"area": [3, 4, 4]}), ("area=3+4+4", {"area": [3, 4, 4]})],
)
def test_a_die_is_its_total_or_its_faces(roll, dice):
    assert arguments.dice([roll]) == dice


@pytest.mark.parametrize(
    ("rolls", "cause"),
    [
        *(([roll], "is no roll") for roll in ("12", "save=", "save=-1", "save=1.5")),
        (["save=1", "SAVE=2"], "the save die is given twice"),
    ],
)
def test_anything_else_is_no_roll(rolls, cause):
    with pytest.raises(BadParameter, match=cause):
        arguments.dice(rolls)


def test_assignments_take_numbers_flags_and_words():
    fields = arguments.assignments(
        ["HP=32", "save=+2", "stealth=-1", "minion=Yes", "male=false", "pain=high"]
    )
    assert fields == {"hp": 32, "save": 2, "stealth": -1, "minion": True, "male": False, "pain": "high"}


def test_dots_nest():
    nested = {"dr": {"torso": 4, "arm": {"cr": 1}}}
    assert arguments.assignments(["dr.torso=4", "dr.arm.cr=1"]) == nested
    assert arguments.assignments(['dr={"torso": 4, "arm": {"cr": 1}}']) == nested


def test_a_name_of_digits_stays_a_name():
    assert arguments.assignments(["target=7", "damage=7"], verbatim=["target"]) == {
        "target": "7",
        "damage": 7,
    }


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        *(([word], "is not NAME=VALUE") for word in ("hp", "hp=", "=3")),
        (["hp=1", "hp=2"], "hp is given twice"),
        (["dr=1", "dr.arm=2"], "both whole and in parts"),
        (["dr.arm=2", "dr=1"], "dr is given twice"),
        (["dr={"], "not valid JSON"),
    ],
)
def test_an_unclear_assignment_is_refused(words, cause):
    with pytest.raises(BadParameter, match=cause):
        arguments.assignments(words)


@pytest.mark.parametrize(("word", "seconds"), [("90", 90), ("30s", 30), ("5M", 300), ("2h", 7200)])
def test_time_is_in_seconds_unless_it_says_otherwise(word, seconds):
    assert arguments.seconds([word]) == seconds
