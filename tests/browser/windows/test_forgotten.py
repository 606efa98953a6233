"""What was forgotten, or set up wrongly, is put right from the ledger window and from chat."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.gurps import duel
from tests.browser.gurps.duel import Duel
from tests.browser.play.fight import API, HP, SPEED, button, cards, light
from tests.browser.windows.gestures import (
    card,
    confirm,
    consequences,
    correction,
    fill,
    headlines,
    ledger,
    open_ledger,
    press,
    submit,
)
from tests.browser.windows.test_ledger import misses, numbers

pytestmark = pytest.mark.parametrize("generation", [14])


def correct(play, label, fields=None):
    press(ledger(play.gm), label)
    fill(correction(play.gm), fields or {})
    confirm(play.gm)


def test_forgotten_actions_go_where_they_belong_and_their_cards_say_so(fight):
    gm, ann, aust, corvac = fight.gm, fight.join("ann"), fight.aust, fight.corvac
    gm.start_combat({corvac: 20})
    gm.next_turn()
    surge = fight.macro("surge", aust, healing=12)["number"]
    gm.next_turn()
    fight.macro("miss", aust, corvac)
    gm.delete(corvac)
    fight.settle()

    press(open_ledger(gm), f"Add an action before #{surge}")
    fill(correction(gm), {"Attacker": "Corvac", "Damage": 10, "Reason (optional)": "It had reach"})
    fight.settle()
    expect(consequences(gm)).to_be_visible()
    foreseen = correction(gm).locator(".wound-own-steps li").all_inner_texts()
    confirm(gm)
    [hit] = fight.rows("hit")
    assert (hit["before"], hit["round"], gm.read(aust, HP)) == (surge, 2, 48)
    assert hit["steps"] == foreseen
    assert corvac.uuid not in fight.bridge.state()["combatants"]
    expect(card(ann, "Corvac hits Aust")).to_contain_text("happened in round 2")
    expect(ledger(gm)).to_contain_text("It had reach")

    last_round = fight.rows("round")[-1]["number"]
    ongoing = {"What happened": "Damage", "Target": "Aust", "Note": "Ongoing fire", "Damage": 5}
    correct(fight, f"Add an action before #{last_round}", ongoing)
    assert (fight.rows("adjust")[0]["round"], gm.read(aust, HP)) == (2, 43)
    order = numbers(gm)
    at = order.index(last_round)
    assert order[at + 1 : at + 4] == [fight.rows("adjust")[0]["number"], surge, hit["number"]]
    expect(ledger(gm).get_by_role("button", name="Rewind to the start of round 3")).to_be_visible()

    # No action follows the undo, so what is added there is simply the newest.
    correct(fight, f"Undo #{hit['number']}")
    press(ledger(gm), f"Add an action before #{fight.rows('undo')[0]['number']}")
    fill(correction(gm), {"What happened": "Healing", "Target": "Aust", "Healing": 2})
    submit(gm, correction(gm))
    assert (fight.rows("adjust")[-1]["before"], gm.read(aust, HP)) == (None, 45)


def test_an_action_that_is_added_on_an_older_page_shows_there(fight):
    first = fight.wound(fight.aust)["number"]
    misses(fight.bridge, 40)
    press(open_ledger(fight.gm), "Older")
    correct(fight, f"Add an action before #{first}", {"What happened": "Death"})
    order = numbers(fight.gm)
    assert order[order.index(first) + 1] == fight.rows("slay")[0]["number"]


def test_a_macro_inserts_as_it_previewed_and_never_through_the_queue(fight):
    ann = fight.join("ann")
    before = fight.wound(fight.aust)["number"]
    preview = fight.macro("hit", fight.corvac, before=before, preview=True)
    fight.macro("hit", fight.corvac, before=before, expect=preview["digest"])
    assert fight.bridge.state() == preview["state"]
    # What is sent while its preview is still on the way is recorded all the same.
    slay = {"id": "both", "target": fight.corvac.uuid, "before": before}
    fight.gm.eval(f"(slay) => Promise.all([{{ ...slay, preview: true }}, slay].map({API}.slay))", slay)
    assert len(fight.rows("slay")) == 1

    fight.stop_bridge()
    refusal = f"(command) => {API}.send(command).catch(({{ code }}) => code)"
    hit = {"type": "hit", "target": fight.corvac.uuid, "before": before}
    for tab in (fight.gm, ann):
        assert [tab.eval(refusal, each) for each in (hit, {"type": "batch", "commands": [hit]})] == [
            "offline"
        ] * 2
    expect(light(fight.gm)).not_to_contain_text("waiting")
    fight.start_bridge()
    assert len(fight.rows("hit")) == 2


def test_a_miss_of_a_burst_hits_after_all_and_all_its_damage_changes_at_once(fight):
    gm, ann, aust, corvac = fight.gm, fight.join("ann"), fight.aust, fight.corvac
    ghoul = fight.table.creature("Ghoul", hp=30, token={"displayName": 50})
    gm.attack(corvac, {aust: "miss", ghoul: "miss"})
    offers = button(gm.page.locator(".wound-ledger-misses"), "hit")
    expect(offers).to_have_text(["It hit Aust", "It hit Ghoul"])
    assert (button(ann.page, "hit").count(), fight.cards) == (0, [])

    offers.first.click()
    confirm(gm)
    gm.damage(aust, 10)
    expect(offers).to_have_text(["It hit Ghoul"])
    offers.click()
    fill(correction(gm), {"Damage": 5})
    confirm(gm)
    expect(cards(ann).locator("strong")).to_have_text(["Corvac hits Aust", "Corvac hits Ghoul"])
    assert fight.rows("adjust")[0]["command"]["cause"] == fight.rows("hit")[0]["id"]

    button(card(gm, "hits Aust"), "edit").click()
    fill(correction(gm), {"Move the damage of all 2 hits by the same difference": True, "Critical hit": True})
    expect(correction(gm).locator(".wound-problem")).to_contain_text("Only the damage")
    fill(correction(gm), {"Critical hit": False, "Damage": 13})
    confirm(gm)
    assert [gm.read(each, HP) for each in (aust, ghoul)] == [35, 22]

    button(card(gm, "hits Aust"), "edit").click()
    fill(correction(gm), {"Outcome": "Miss"})
    expect(correction(gm).get_by_label("Damage", exact=True)).to_have_count(0)
    confirm(gm)
    expect(card(ann, "Corvac misses Aust")).to_contain_text("corrected")
    assert (gm.read(aust, HP), fight.bridge.combatant(aust)["wounds"]) == (48, [])
    button(card(gm, "misses Aust"), "hit").click()
    confirm(gm)
    assert gm.read(aust, HP) == 35


def test_a_failed_gurps_attack_at_nobody_becomes_a_hit_of_the_turn_in_which_it_was_rolled(bridge, gurps):
    play = Duel(gurps, bridge)
    gm = play.gm
    gm.start_combat({play.brenna: 7, play.orc: 5})
    gm.roll_attack(play.brenna)
    gm.aim_by_system("-2", "Left Leg")
    gm.rig(6, 6, 6)
    gm.roll_attack(play.brenna)
    for _ in range(2):
        play.next_turn()

    button(gm.page.locator("#chat"), "hit").click()
    fill(correction(gm), {"Target": "Orc", "Damage before DR": 2, "Damage type": "Crushing (cr)"})
    confirm(gm)
    [hit] = play.rows("hit")
    assert (hit["headline"], hit["command"]["aim"]) == ("Brenna hits Orc", "left_leg")
    assert (hit["before"], gm.read(play.orc, duel.HP)) == (play.rows("turn")[1]["number"], 28)
    expect(gm.page.locator(".wound-ledger-misses")).to_have_count(0)

    # A miss needs damage to become a hit, unless it has been one.
    missed = bridge.send({"type": "miss", "target": play.brenna.uuid})["number"]
    press(open_ledger(gm), f"Edit #{missed}")
    fill(correction(gm), {"Outcome": "Hit", "Damage type": "Crushing (cr)"})
    press(correction(gm), "Apply the change")
    expect(correction(gm).locator(".wound-problem")).to_contain_text("Damage before DR")
    gm.page.keyboard.press("Escape")
    for outcome, hp in [("Miss", 30), ("Hit", 28)]:
        correct(play, f"Edit #{hit['number']}", {"Outcome": outcome})
        assert gm.read(play.orc, duel.HP) == hp

    # The sheet stays the word on all but hit points, from the next action on.
    enrolment = next(row for row in play.rows("enroll") if row["command"]["combatant"] == play.orc.uuid)
    correct(play, f"Edit #{enrolment['number']}", {"All over": 9})
    assert gm.read(play.orc, duel.HP) == 30
    play.strike(play.orc, 5, "cr")
    assert gm.read(play.orc, duel.HP) == 27


def test_a_first_enrolment_and_an_encounters_name_are_edited(fight):
    gm, aust = fight.gm, fight.aust
    gm.start_combat({aust: 20})
    fight.wound(aust, damage=5)
    [enrolment] = fight.rows("enroll")
    open_ledger(gm)
    expect(ledger(gm).get_by_label(f"Undo #{enrolment['number']}", exact=True)).to_have_count(0)

    correct(fight, f"Edit #{enrolment['number']}", {"Hit points": 30, "AC": ""})
    stats = {name: value for name, value in enrolment["command"]["stats"].items() if name != "ac"}
    assert fight.rows("enroll")[0]["command"]["stats"] == stats | {"hp": 30}
    assert (gm.read(aust, HP), fight.bridge.combatant(aust)["hp"], fight.rows("adjust")) == (25, 25, [])

    correct(fight, "Rename this encounter", {"Name": "<b>The ford</b>"})
    gm.next_turn()
    expect(ledger(gm).locator(".wound-history h2").first).to_have_text("<b>The ford</b>")
    assert (len(fight.rows("begin")), gm.notifications) == (1, [])


def test_markers_that_were_undone_stay_undone_as_the_tracker_goes_on(fight):
    gm, aust, corvac = fight.gm, fight.aust, fight.corvac

    def step(*moves):
        for move in moves:
            getattr(gm, move)()
            fight.settle()

    def standing(*types):
        return [row["headline"] for row in fight.rows(*types) if row["stands"]]

    # The tracker was deleted by mistake and made anew, and both halves are one fight.
    gm.start_combat({corvac: 20, aust: 10})
    step("end_combat")
    gm.start_combat({corvac: 20, aust: 10})
    fight.settle()
    open_ledger(gm)
    for row in (fight.rows("begin")[1], fight.rows("end")[0]):
        correct(fight, f"Undo #{row['number']}")
    expect(ledger(gm).locator(".wound-history h2")).to_have_text(["Clearing", "Outside encounters"])

    step("next_turn", "next_turn")
    correct(fight, f"Undo #{fight.rows('round')[0]['number']}")
    step("next_turn", "reload")
    assert standing("begin", "round", "end") == ["Clearing begins"]
    step("previous_turn", "previous_turn", "next_turn")
    fight.wound(aust)
    fight.macro("miss", aust, before=fight.rows("enroll")[0]["number"])
    step("end_combat")
    assert standing("begin", "round", "end") == ["Clearing begins", "Round 2", "The encounter ends"]

    # A change of tables is undone like the rest, and the forms follow.
    fight.blows_land_on("head")
    open_ledger(gm)
    correct(fight, f"Undo #{fight.rows('tables')[-1]['number']}")
    press(ledger(gm), f"Edit #{fight.rows('hit')[0]['number']}")
    fill(correction(gm), {"Aimed at": "Left leg"})
    confirm(gm)
    expect(headlines(gm).first).to_have_text(re.compile("^Amend"))
    assert gm.read(aust, SPEED) == 4


def test_a_missing_field_stays_named_when_the_form_is_sent_right_after_typing(bridge, gurps):
    play = Duel(gurps, bridge)
    play.strike(play.orc, 1, "cr")
    missed = bridge.send({"type": "miss", "target": play.orc.uuid})["number"]
    press(open_ledger(play.gm), f"Edit #{missed}")
    fill(correction(play.gm), {"Outcome": "Hit", "Damage type": "Crushing (cr)"})
    type_and_send = """async (field) => {
        field.dispatchEvent(new Event("input", { bubbles: true }));
        field.form.requestSubmit();
        await new Promise((resolve) => setTimeout(resolve, 300));
    }"""
    correction(play.gm).get_by_label("Damage type").evaluate(type_and_send)
    gurps.settle()
    assert "Damage before DR" in correction(play.gm).locator(".wound-problem").inner_text()
