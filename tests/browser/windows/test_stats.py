"""Stats do what their form says."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import API, HP, SPEED, await_status, button
from tests.browser.windows.gestures import fill, open_stats, press, submit, unfold
from tests.browser.windows.test_other_systems import playing

pytestmark = pytest.mark.parametrize("generation", [14])


@pytest.fixture
def wren(other):
    return other.creature("Wren", owner="ann")


def save(gm, creature, fields):
    form = open_stats(gm, creature)
    unfold(form)
    fill(form, fields)
    submit(gm, form)
    gm.page.keyboard.press("Escape")


def health(bridge, creature):
    state = bridge.combatant(creature)
    return state["hp"], state["max_hp"]


def test_emptied_gurps_stats_go_back_to_their_defaults(other, bridge, wren):
    gm = playing(other, bridge, "gurps")
    save(gm, wren, {"HT": 10, "Maximum HP": 14, "All over": 3, "Pain threshold": "High"})
    save(gm, wren, {"Maximum HP": "", "All over": "", "Pain threshold": ""})
    stats = bridge.combatant(wren)["stats"]
    assert (stats["dr"], stats["pain_threshold"], stats["max_hp"]) == (0, "normal", 10)


def test_emptied_4e_stats_are_gone_and_those_from_elsewhere_stay(other, bridge, wren):
    gm = playing(other, bridge, "dnd4e")
    bridge.send({"type": "enroll", "combatant": wren.uuid, "name": "Wren", "stats": {"will": 15}})
    save(gm, wren, {"Hit points": 20, "Temporary HP": 4, "Minion": "Yes", "Speed": 6})
    save(gm, wren, {"Temporary HP": "", "Minion": "", "Speed": ""})
    state = bridge.combatant(wren)
    assert (state["stats"], state["hp"], state["temp_hp"]) == ({"will": 15, "max_hp": 20}, 20, 0)


@pytest.mark.parametrize("as_format_1_had_it", [False, True])
def test_hit_points_that_came_from_ht_follow_its_correction(other, bridge, wren, as_format_1_had_it):
    gm = playing(other, bridge, "gurps")
    save(gm, wren, {"HT": 1})
    if as_format_1_had_it:
        bridge.send({"type": "enroll", "combatant": wren.uuid, "stats": {"max_hp": 1}})
    save(gm, wren, {"HT": 12})
    assert health(bridge, wren) == (12, 12)


def test_hit_points_never_stand_above_their_maximum(other, bridge, wren):
    gm = playing(other, bridge, "gurps")
    save(gm, wren, {"HT": 10})
    save(gm, wren, {"Maximum HP": 5})
    assert health(bridge, wren) == (5, 5)

    form = open_stats(gm, wren)
    fill(form, {"Hit points": 10})
    press(form, "Save")
    expect(form.get_by_role("alert")).to_have_text("Hit points cannot be above their maximum.")


@pytest.mark.parametrize("outage", [False, True])
def test_the_clock_ends_immobility_in_another_system(other, bridge, wren, outage):
    gm = playing(other, bridge, "gurps")
    save(gm, wren, {"HT": 10})
    if outage:
        bridge.stop()
        await_status(gm, "NotRunning")
    dice = {"knockout": 3, "spine": 18, "minutes": 1}
    blow = {"target": wren.uuid, "aim": "spine", "damage": 8, "damage_type": "cr", "dice": dice}
    gm.advance_time(5)
    gm.eval(f"(blow) => {API}.hit(blow)", blow)
    for seconds in (10, 50, 7):
        gm.advance_time(seconds)
        other.settle()
    if outage:
        bridge.start()
        await_status(gm, "Ready")
        other.settle()

    assert "immobilized" not in [condition["kind"] for condition in bridge.combatant(wren)["conditions"]]
    assert [row["command"]["seconds"] for row in bridge.history()["rows"] if row["type"] == "wait"] == [
        50,
        10,
    ]


def test_the_clock_is_nothing_to_another_system_that_plays_by_4e(other, bridge):
    gm = playing(other, bridge, "dnd4e")
    gm.advance_time(600)
    other.settle()
    assert (gm.notifications, len(bridge.history()["rows"])) == ([], 1)


def test_an_impaired_joint_has_its_button_in_another_system(other, bridge, wren):
    gm, ann = playing(other, bridge, "gurps"), other.join("ann")
    save(gm, wren, {"HT": 10})
    bridge.send({"type": "hit", "target": wren.uuid, "aim": "left_elbow", "damage": 4, "damage_type": "cr"})
    other.settle()
    for tab in (gm, ann):
        button(tab.open_hud(wren), "check").click()
        other.settle()
    checks = [row for row in bridge.history()["rows"] if row["type"] == "check"]
    assert [(row["by"], row["command"]["location"]) for row in checks] == [
        ("Ann", "left_elbow"),
        ("GM", "left_elbow"),
    ]


def test_the_maximum_of_a_sheet_takes_no_override_not_even_a_stored_one(fight):
    gm, aust = fight.gm, fight.aust
    gm.update(aust, {"flags.wound-ledger.overrides": '{"max_hp": 20, "speed": 5}'})
    gm.damage(aust, 20)
    fight.settle()
    gm.second_wind(aust)
    fight.settle()
    assert (gm.read(aust, HP), health(fight.bridge, aust)) == (40, (40, 48))

    form = open_stats(gm, aust)
    expect(form.get_by_label("Speed")).to_have_value("5")
    expect(form.get_by_label("Maximum HP")).to_have_count(0)


def test_typed_armour_covers_its_own_place_and_leaves_the_rest_of_the_sheets(skirmish):
    gm = skirmish.gm
    knight = skirmish.table.creature("Knight", hp=900, dr={"Torso": 6, "Skull": 3, "Hand": 2})
    save(gm, knight, {"Head": 4, "Left arm": 5})

    def armour_at(place):
        def injury(**fields):
            return skirmish.macro("hit", knight, aim=place, damage_type="cr", **fields)["injury"]

        # The least damage that hurts, less what the bare place stops.
        return next(n for n in range(1, 12) if injury(damage=n)) - next(
            n for n in range(1, 12) if injury(damage=n, dr=0)
        )

    places = {"torso_flesh": 6, "cranium": 4, "nose": 4, "left_hand": 5, "right_hand": 2}
    assert {place: armour_at(place) for place in places} == places


SWITCH_OFF = "async (actor) => void await actor.effects.contents[0].update({ disabled: true })"


def test_a_wounds_effect_cannot_be_switched_off_and_its_owner_is_told_why(fight):
    ann = fight.join("ann")
    fight.wound(fight.aust)
    fight.stop_bridge()
    ann.eval(SWITCH_OFF, fight.aust)
    fight.settle()
    assert ann.read(fight.aust, SPEED) == 4
    assert "cannot be switched off" in str(ann.notifications)


@pytest.mark.parametrize("tampering", [{"disabled": True}, {"system": {"changes": []}}])
def test_a_wounds_effect_that_was_tampered_with_is_put_right(fight, tampering):
    fight.wound(fight.aust)
    [effect] = fight.gm.effects(fight.aust)
    edit = [{"_id": effect["_id"], **tampering}]
    fight.table.server.write(fight.table.user_id("ann"), "update", "ActiveEffect", fight.aust.uuid, edit)
    fight.settle()
    assert fight.gm.read(fight.aust, SPEED) == 4
