"""A game system without an adapter: the GM picks the rules, types stats and records hits."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import await_status, button, cards, marks
from tests.browser.windows.gestures import (
    card,
    confirm,
    fill,
    open_body,
    open_hit_form,
    open_stats,
    press,
    submit,
    window,
)


@pytest.fixture
def wren(other):
    return other.creature("Wren", owner="ann")


def playing(table, bridge, ruleset):
    table.setting("wound-ledger.ruleset", ruleset)
    gm = table.join("gm", bridge=bridge)
    await_status(gm, "Ready")
    return gm


def test_the_first_hit_asks_for_the_rule_set_and_then_for_stats(other, bridge, wren):
    gm = other.join("gm", bridge=bridge)
    await_status(gm, "NoRules")
    button(gm.open_hud(wren), "hit").click()
    form = window(gm, "Stats: Wren")
    fill(form, {"Rule set": "GURPS"})
    press(form, "Save")
    fill(form, {"HT": 12})
    submit(gm, form)

    assert bridge.send({"type": "rules"})["ruleset"] == "gurps"
    assert bridge.combatant(wren)["hp"] == 12


def test_a_4e_hit_needs_no_stats_and_gives_a_figure_and_a_card(other, bridge, wren):
    gm, ann = playing(other, bridge, "dnd4e"), other.join("ann")
    form = open_hit_form(gm, wren)
    fill(form, {"Location d20": 20, "Critical hit": True})
    submit(gm, form)
    button(card(gm, "Wren is hit"), "edit").click()
    fill(window(gm, "Edit an action"), {"Pick": "Will"})
    confirm(gm)

    expect(cards(ann)).to_contain_text("will -4", ignore_case=True)
    assert marks(ann, wren) == {"head": "severe"}
    assert (ann.read(wren, "system"), ann.effects(wren)) == ({"vigour": 10}, [])


def test_a_gurps_hit_waits_in_its_form_until_the_target_has_ht(other, bridge, wren):
    gm = playing(other, bridge, "gurps")
    hit = open_hit_form(gm, wren)
    fill(hit, {"Damage before DR": 9, "Damage type": "Crushing (cr)", "Aimed at": "Left elbow (-6)"})
    press(hit, "Record the hit")
    expect(hit.get_by_role("alert")).to_contain_text("Wren has no HT yet")

    stats = window(gm, "Stats: Wren")
    fill(stats, {"HT": 10, "Hit points": 14, "Arm": 2})
    submit(gm, stats)
    submit(gm, hit)
    assert bridge.combatant(wren)["hp"] == 8
    assert marks(gm, wren)["left_arm"] == "severe"


def test_the_body_view_heals_and_treats(other, bridge, wren):
    gm = playing(other, bridge, "gurps")
    bridge.send({"type": "enroll", "combatant": wren.uuid, "name": "Wren", "stats": {"ht": 10}})
    bridge.send({"type": "hit", "target": wren.uuid, "aim": "left_elbow", "damage": 6, "damage_type": "cr"})
    other.settle()

    body = open_body(gm, wren)
    expect(body.locator(".wound-wounds")).to_contain_text("Left elbow: 6 injury, crippled")
    fill(body, {"Hit points to heal": 2})
    press(body, "Heal")
    expect(body).to_contain_text("6 of 10 hit points")
    press(body, "Treat")
    expect(body.locator(".wound-wounds li p").first).to_have_text("Left elbow: 4 injury")


def test_hit_points_typed_later_are_an_entry_in_the_history(other, bridge, wren):
    gm = playing(other, bridge, "dnd4e")
    for fields in [{"Hit points": 30, "Speed": 6}, {"Hit points": 25}, {"Speed": 5}]:
        form = open_stats(gm, wren)
        fill(form, fields)
        submit(gm, form)
        gm.page.keyboard.press("Escape")

    state = bridge.combatant(wren)
    assert (state["hp"], state["max_hp"], state["stats"]["speed"]) == (25, 30, 5)
    assert [row["command"]["set"] for row in bridge.history()["rows"] if row["type"] == "adjust"] == [25]


def test_the_hud_spends_a_surge_that_heals_and_eases(other, bridge, wren):
    gm = playing(other, bridge, "dnd4e")
    bridge.send({"type": "enroll", "combatant": wren.uuid, "name": "Wren", "stats": {"hp": 20, "max_hp": 40}})
    bridge.send({"type": "hit", "target": wren.uuid, "aim": "left_leg", "critical": True, "penalty": "speed"})
    other.settle()
    button(gm.open_hud(wren), "surge").click()
    other.settle()
    assert (bridge.combatant(wren)["hp"], bridge.combatant(wren)["penalties"]) == (30, {"speed": 1})


def test_a_surge_spent_on_another_heals_the_receiver_and_not_the_payer(other, bridge, wren):
    gm, ann, moss = playing(other, bridge, "dnd4e"), other.join("ann"), other.creature("Moss")
    for each in (wren, moss):
        bridge.send({"type": "enroll", "combatant": each.uuid, "stats": {"hp": 20, "max_hp": 40}})
    other.settle()
    button(gm.open_hud(wren), "surge").click()
    expect(button(cards(ann), "lost")).to_have_count(1)
    expect(button(cards(ann), "gift")).to_have_count(0)

    gm.target(moss)
    button(cards(gm), "gift").click()
    other.settle()
    assert [bridge.combatant(each)["hp"] for each in (wren, moss)] == [20, 30]


def test_the_tracker_rolls_gurps_turns_and_passes_over_creatures_without_stats(other, bridge, wren):
    gm, bystander = playing(other, bridge, "gurps"), other.creature("Bystander")
    bridge.send({"type": "enroll", "combatant": wren.uuid, "name": "Wren", "stats": {"ht": 10}})
    stun = {"aim": "nose", "damage": 1, "damage_type": "cr", "dice": {"knockout": 3, "stun": 18}}
    bridge.send({"type": "hit", "target": wren.uuid, **stun})
    gm.start_combat({bystander: 20, wren: 10})
    gm.next_turn()
    other.settle()

    [turn] = [row for row in bridge.history()["rows"] if row["type"] == "turn"]
    assert [roll["name"] for roll in turn["dice"]] == ["recover"]
    assert gm.notifications == []
