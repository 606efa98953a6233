"""A form shows what is recorded, records what it shows, and says so when it cannot."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import HP, SPEED, await_status
from tests.browser.windows.gestures import (
    confirm,
    consequences,
    correction,
    fill,
    headlines,
    ledger,
    open_body,
    open_hit_form,
    open_ledger,
    press,
    screen,
    submit,
    unfold,
    window,
)

pytestmark = pytest.mark.parametrize("generation", [14])

SECRET = "Secret from players"


def edit_row(fight, row):
    press(open_ledger(fight.gm), f"Edit #{row['number']}")
    return correction(fight.gm)


def struck(fight, damage):
    """The game system applies the damage, so it is an entry of its own."""
    fight.blows_land_on("right_leg")
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    fight.settle()
    fight.gm.damage(fight.aust, damage)
    fight.settle()


def test_the_gms_body_view_says_when_it_is_only_the_players(fight):
    fight.wound(fight.aust)
    body = open_body(fight.gm, fight.aust)
    expect(body).to_contain_text("Right leg")
    expect(body.get_by_role("status")).to_have_count(0)
    fight.stop_bridge()
    expect(body.get_by_role("status")).to_contain_text("only what the players see")
    fight.start_bridge()
    expect(body.get_by_role("status")).to_have_count(0)


def test_a_double_click_on_treat_ends_one_thing(fight):
    gm, aust = fight.gm, fight.aust
    fight.wound(aust)
    fight.wound(aust, "torso", "fortitude")
    body = open_body(gm, aust)
    body.get_by_role("button", name="Treat", exact=True).hover()
    for count in (1, 2):
        gm.page.mouse.down(click_count=count)
        gm.page.mouse.up(click_count=count)
        expect(body.locator(".wound-wounds li")).to_have_count(1)
        body.get_by_role("button", name="Treat", exact=True).hover()
    fight.settle()
    assert len(fight.rows("treat")) == 1


def test_the_hit_form_does_not_take_what_the_ledger_would_refuse_later(skirmish):
    gm = skirmish.gm
    skirmish.stop_bridge()
    gm.reload()
    form = open_hit_form(gm, skirmish.orc)
    unfold(form)
    fill(form, {"Damage before DR": 4, "Damage type": "Crushing (cr)", "Armour divisor": 0})
    form.get_by_text("Armour and weapon").click()
    press(form, "Record the hit")
    expect(form.get_by_role("alert")).to_contain_text("Armour divisor")
    expect(form.get_by_label("Armour divisor")).to_be_visible()

    fill(form, {"Armour divisor": 2, "Damage before DR": 10**7})
    press(form, "Record the hit")
    expect(form.get_by_role("alert")).to_contain_text("Damage before DR")


def test_a_hit_form_without_the_tables_waits_for_them(gurps, bridge):
    orc, gm = gurps.creature("Orc"), gurps.join("gm")
    form = open_hit_form(gm, orc)
    expect(form.get_by_role("alert")).to_contain_text("has not read the ledger's tables")
    expect(form.locator("[type=submit]")).to_have_count(0)
    gm.pair(bridge)
    await_status(gm, "Ready")
    expect(form.get_by_label("Damage type")).to_contain_text("Crushing (cr)")


def test_a_hit_that_is_refused_late_comes_back_filled_in(skirmish):
    gm, orc = skirmish.gm, skirmish.orc
    skirmish.stop_bridge()
    blow = {"damage": 4, "damage_type": "Smashing", "aim": "torso_flesh", "dice": {"stun": [1, 2, 3]}}
    skirmish.macro("hit", orc, skirmish.alice, **blow, secret=True, id="late")
    skirmish.start_bridge()

    form = window(gm, "Record a hit")
    expect(form.get_by_role("alert")).to_contain_text("No damage type 'smashing'")
    fill(form, {"Damage type": "Crushing (cr)"})
    submit(gm, form)
    [hit] = skirmish.rows("hit")
    parties = {"target": orc.uuid, "attacker": skirmish.alice.uuid}
    assert (blow | parties | {"damage_type": "cr", "secret": True}).items() <= hit["command"].items()
    assert hit["id"] == "late"


def test_another_action_that_is_refused_late_comes_back_too(fight):
    fight.wound(fight.aust)
    fight.stop_bridge()
    fight.macro("surge", fight.aust, penalty="sped", healing=3)
    fight.start_bridge()

    form = window(fight.gm, "Record an action: Surge")
    expect(form.get_by_label("Healing")).to_have_value("3")
    fill(form, {"Pick": "Speed"})
    submit(fight.gm, form)
    assert fight.gm.read(fight.aust, SPEED) == 5


def test_the_unfolded_gurps_hit_form_keeps_its_error_and_button_on_a_laptops_screen(skirmish):
    with screen(skirmish.gm, 1366, 768):
        form = open_hit_form(skirmish.gm, skirmish.orc)
        unfold(form)
        fill(form, {"Damage before DR": 4, "Damage type": "Crushing (cr)", "Area 3d6": 19})
        skirmish.gm.page.keyboard.press("Enter")
        for part in (form.get_by_role("alert"), form.locator("[type=submit]")):
            expect(part).to_be_in_viewport(ratio=1)


def test_secret_is_ticked_only_while_a_hidden_token_is_named(fight):
    fight.table.creature("Lurker", token={"hidden": True})
    edit = edit_row(fight, fight.wound(fight.aust))
    for form in (edit, None):
        form = form or open_hit_form(fight.gm, fight.aust)
        for fields, ticked in [
            ({"Target": "Lurker"}, True),
            ({"Target": "Corvac"}, False),
            ({SECRET: True, "Target": "Lurker"}, True),
            ({"Target": "Corvac"}, True),
        ]:
            fill(form, fields)
            expect(form.get_by_label(SECRET)).to_be_checked(checked=ticked)
        press(form, "Close Window")
        if form is edit:
            press(ledger(fight.gm), "Close Window")


def test_a_hit_on_a_hidden_token_is_public_if_the_gm_unticks_secret(fight):
    form = open_hit_form(fight.gm, fight.table.creature("Lurker", token={"hidden": True}))
    expect(form.get_by_label(SECRET)).to_be_checked()
    fill(form, {SECRET: False})
    submit(fight.gm, form)
    assert fight.rows("hit")[0]["players"]


def test_a_hit_shows_its_linked_damage_and_takes_a_new_amount_with_other_changes(fight):
    gm = fight.gm
    struck(fight, 10)
    form = edit_row(fight, fight.rows("hit")[0])
    expect(form.get_by_label("Damage", exact=True)).to_have_value("10")
    fill(form, {"Damage": 12, "Critical hit": True})
    expect(consequences(gm)).to_contain_text("36")
    confirm(gm)
    assert (gm.read(fight.aust, HP), fight.rows("hit")[0]["result"]["critical"]) == (36, True)
    assert len(fight.rows("amend")) == 1


def test_a_surge_shows_its_linked_healing(fight):
    gm, aust = fight.gm, fight.aust
    fight.macro("adjust", aust, hp=-30)
    gm.second_wind(aust)
    fight.settle()
    form = edit_row(fight, fight.rows("surge")[0])
    expect(form.get_by_label("Healing", exact=True)).to_have_value("12")
    fill(form, {"Healing": 15})
    confirm(gm)
    assert gm.read(aust, HP) == 33


def test_on_the_damages_own_row_a_number_means_damage(fight):
    struck(fight, 10)
    form = edit_row(fight, fight.rows("adjust")[0])
    expect(form.get_by_label("Damage", exact=True)).to_have_value("10")
    fill(form, {"Damage": 12})
    confirm(fight.gm)
    assert fight.gm.read(fight.aust, HP) == 36


def test_applying_no_change_says_so(fight):
    form = edit_row(fight, fight.wound(fight.aust))
    press(form, "Apply the change")
    expect(form.locator(".wound-problem")).to_have_text("Nothing has been changed yet.")


def test_a_search_finds_an_entry_by_its_number(fight):
    numbers = [fight.wound(each)["number"] for each in (fight.aust, fight.corvac)]
    fill(open_ledger(fight.gm), {"Search the history": f"#{numbers[0]}"})
    expect(headlines(fight.gm)).to_have_text(["Aust is hit"])


def test_a_foe_whose_token_was_deleted_stays_in_the_filter_apart_from_its_namesake(fight):
    gm, first = fight.gm, fight.table.creature("Goblin")
    second = fight.table.another(first)
    fight.wound(first)
    fight.macro("miss", second)
    gm.delete(first)
    fight.settle()
    gm.reload()
    await_status(gm, "Ready")

    creatures = open_ledger(gm).get_by_label("Creature")
    labels = [creatures.locator(f"[value='{each.uuid}']").inner_text() for each in (first, second)]
    assert labels[0] != labels[1]
    creatures.select_option(first.uuid)
    expect(headlines(gm)).to_have_text([f"{labels[0]} {did}" for did in ("retires", "is hit", "is enrolled")])


def test_encounters_of_one_name_are_told_apart(fight):
    for _ in range(2):
        fight.bridge.send({"type": "begin", "name": "The ford"})
        fight.wound(fight.aust)
    assert len(set(open_ledger(fight.gm).locator(".wound-encounter").all_inner_texts())) == 3
    press(ledger(fight.gm), "Replay")
    options = window(fight.gm, "Download a replay").get_by_label("Encounter").locator("option")
    expect(options).to_have_count(3)
    assert len(set(options.all_inner_texts())) == 3
