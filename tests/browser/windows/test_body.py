"""The large body view."""

from playwright.sync_api import expect

from tests.browser.play.fight import SPEED
from tests.browser.windows.gestures import confirm, fill, open_body, open_record, press


def test_the_gm_sees_each_wound_with_its_cause_and_what_it_costs_now(fight):
    gm, aust = fight.gm, fight.aust
    fight.bridge.send({"type": "begin"})
    number = fight.wound(aust, attacker=fight.corvac, damage=11)["number"]
    body = open_body(gm, aust)
    expect(body.get_by_role("img", name="Right leg: hurt")).to_be_visible()
    expect(body.locator(".wound-wounds p")).to_have_text(
        ["Right leg: speed -2", f"#{number} Corvac hits Aust · Round 1"]
    )
    expect(body).to_contain_text("37 of 48 hit points")

    gm.second_wind(aust)
    expect(body.locator(".wound-costs")).to_have_text("Speed -1, now 5")

    press(body, f"Undo #{number}")
    confirm(gm)
    expect(body).to_contain_text("No wounds")


def test_a_player_sees_a_foes_wounds_without_its_name_numbers_or_secrets(fight):
    ann, foe = fight.join("ann"), fight.table.creature("Doppelganger", hp=77)
    fight.wound(foe, attacker=fight.aust, damage=11)
    fight.wound(foe, "left_arm", "damage", secret=True)

    body = open_body(ann, foe)
    expect(body.get_by_role("heading", name="Foe 1")).to_be_visible()
    expect(body.locator(".wound-wounds p")).to_have_text(["Right leg: speed -2", "by Aust"])
    expect(body.locator(".wound-costs")).to_have_text("Speed -2")
    assert body.locator(".window-content :is(button, progress)").count() == 0
    assert "Doppelganger" not in body.evaluate("(window) => window.outerHTML")

    fight.wound(foe, "torso", "fortitude")
    expect(body.locator(".wound-costs")).to_contain_text("Fortitude -2")


def test_the_gm_treats_one_penalty(fight):
    gm, aust = fight.gm, fight.aust
    fight.wound(aust, "torso", "fortitude")
    fight.wound(aust)
    body = open_body(gm, aust)
    fill(body, {"What to treat": "Speed"})
    fight.wound(fight.corvac)
    press(body, "Treat")
    gm.until_read(aust, SPEED, 6)
    assert fight.bridge.combatant(aust)["penalties"] == {"fortitude": 2}


def test_the_view_closes_with_its_token(fight):
    fight.wound(fight.corvac)
    expect(body := open_body(fight.gm, fight.corvac)).to_be_visible()
    fight.gm.delete(fight.corvac)
    expect(body).to_have_count(0)


def test_the_medical_record_is_for_the_gm_and_without_secrets_for_the_owner(fight):
    ann, ben, aust = fight.join("ann"), fight.join("ben"), fight.aust
    foe = fight.table.creature("Doppelganger")
    healed = fight.wound(aust, attacker=foe)["number"]
    fight.macro("treat", aust)
    fight.wound(aust, "left_arm", "damage", secret=True)
    fight.wound(foe, attacker=aust)

    gms, anns = (open_record(tab, aust) for tab in (fight.gm, ann))
    expect(gms).to_have_text(
        ["Right leg: speed -2", "by Doppelganger · Treated", "Left arm: damage -2", "Still there"]
    )
    expect(anns).to_have_text(["Right leg: speed -2", "by Foe 1 · Treated"])
    assert "record" not in ann.read(foe, "flags")["wound-ledger"]

    fight.undo(fight.rows("treat")[0])
    fight.macro("amend", action=healed, changes={"attacker": None})
    expect(anns).to_have_text(["Right leg: speed -2", "Still there"])
    expect(bens := open_body(ben, aust)).to_contain_text("speed -2")
    expect(bens).not_to_contain_text("Medical record")
    expect(bens.locator(".wound-care")).to_have_css("display", "none")


def test_a_correction_reaches_a_wound_that_has_healed(fight):
    ann, aust = fight.join("ann"), fight.aust
    healed = fight.wound(aust, attacker=fight.corvac)["number"]
    fight.macro("treat", aust)
    records = [open_record(tab, aust) for tab in (fight.gm, ann)]
    fight.macro("amend", action=healed, changes={"attacker": None})
    for record in records:
        expect(record).to_have_text(["Right leg: speed -2", "Treated"])


def test_a_record_is_asked_for_and_written_only_when_it_changes(fight):
    gm, aust = fight.gm, fight.aust
    fight.wound(aust)
    gm.eval(
        """() => {
            const { send } = WebSocket.prototype;
            window.asked = 0;
            WebSocket.prototype.send = function (text) {
                window.asked += text.includes('"type":"wounds"');
                send.call(this, text);
            };
        }"""
    )
    fight.wound(fight.corvac, attacker=aust)
    gm.damage(aust, 5)
    fight.settle()
    assert (gm.eval("asked"), fight.written_by_gms().count('"record"')) == (0, 1)
    fight.wound(aust, "torso", "fortitude")
    assert (gm.eval("asked"), fight.written_by_gms().count('"record"')) == (1, 2)


def test_a_long_record_is_written_a_page_at_a_time_and_shrinks_with_a_rewind(fight):
    ann, aust = fight.join("ann"), fight.aust
    first = fight.wound(aust)["number"]
    for _ in range(16):
        fight.macro("treat", aust)
        fight.wound(aust)
    record = open_record(ann, aust)
    expect(record).to_have_count(2 * 17)

    before = fight.written_by_gms().count("speed -2")
    fight.wound(aust, "left_arm", "damage")
    expect(record).to_have_count(2 * 18)
    assert fight.written_by_gms().count("speed -2") - before < 16

    fight.macro("rewind", action=first)
    expect(record).to_have_text(["Right leg: speed -2", "Still there"])


def test_a_death_enters_the_record_at_once_though_no_wound_changes(fight):
    ann, aust = fight.join("ann"), fight.aust
    fight.wound(aust)
    records = [open_record(tab, aust) for tab in (fight.gm, ann)]
    for is_dead, outcome in [(True, "Still dead"), (False, "Revived")]:
        fight.gm.toggle_status(aust, "dead", active=is_dead)
        for record in records:
            expect(record).to_have_text(["Right leg: speed -2", "Still there", "Died", outcome])


def test_a_creature_that_is_given_to_a_player_brings_its_record(fight):
    ann, ally = fight.join("ann"), fight.table.creature("Ally", linked=True)
    fight.wound(ally)
    fight.gm.update(ally, {"ownership": {fight.table.user_id("ann"): 3}})
    fight.settle()
    expect(open_record(ann, ally)).to_have_text(["Right leg: speed -2", "Still there"])
