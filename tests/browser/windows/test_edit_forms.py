"""The actions other than hits and damage can be edited from the ledger window too."""

import pytest

from tests.browser.windows.gestures import confirm, correction, fill, open_ledger, press

FAILED = 18


def edited(fight, result, fields):
    """The command of a result's entry, once these fields are changed in its form."""
    press(open_ledger(fight.gm), f"Edit #{result['number']}")
    fill(correction(fight.gm), fields)
    confirm(fight.gm)
    return fight.bridge.history(action=result["number"])["rows"][0]["command"]


@pytest.mark.parametrize(
    ("kind", "fields", "amended"),
    [
        ("surge", {"Healing": 3, "Lost, not spent": True}, {"healing": 3, "lost": True}),
        ("treat", {"Pick": "Speed"}, {"penalty": "speed"}),
        ("slay", {"Secret from players": True}, {"secret": True}),
        ("revive", {"Hit points": 9}, {"hp": 9}),
        ("miss", {"Secret from players": True}, {"secret": True}),
    ],
)
def test_a_4e_action_takes_what_was_typed(fight, kind, fields, amended):
    fight.wound(fight.aust)
    assert amended.items() <= edited(fight, fight.macro(kind, fight.aust), fields).items()


@pytest.mark.parametrize(
    ("kind", "given", "fields", "amended"),
    [
        ("turn", {"dice": {"recover": FAILED}}, {"Moved this turn": True}, {"moved": True}),
        ("check", {"location": "left_elbow"}, {"Use 3d6": "1 2 3"}, {"dice": {"use": [1, 2, 3]}}),
        ("treat", {}, {"Condition": "Stunned"}, {"condition": "stunned"}),
        ("adjust", {"hp": -2}, {"Note": "A fall"}, {"hp": -2, "note": "A fall"}),
        ("wait", {"seconds": 5}, {"Seconds": 90}, {"seconds": 90}),
    ],
)
def test_a_gurps_action_takes_what_was_typed(skirmish, kind, given, fields, amended):
    orc = skirmish.orc
    skirmish.macro("hit", orc, aim="left_elbow", damage=4, damage_type="cr")
    skirmish.macro("hit", orc, aim="nose", damage=1, damage_type="cr", dice={"knockout": 3, "stun": FAILED})
    result = skirmish.macro(kind, None if kind == "wait" else orc, **given)
    assert amended.items() <= edited(skirmish, result, fields).items()
