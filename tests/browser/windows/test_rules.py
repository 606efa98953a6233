"""The Rules window: a page for everyone, and for the GM a way to try other rules before adopting them."""

import pytest
from playwright.sync_api import expect

from tests.browser.windows.gestures import fill, open_rules, press, submit, window

ONLY_CRITICALS = {"Hits that can wound": "Critical"}


def open_change(tab):
    press(open_rules(tab), "Change the rules")
    form = window(tab, "Change the rules")
    expect(form).to_contain_text("These are the rules in force")
    return form


def load(form, name, content):
    with form.page.expect_file_chooser() as chooser:
        press(form, "Load a tables file")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_the_gm_sees_the_last_fight_under_an_option_and_then_players_read_it(fight, bridge):
    hit = {"type": "hit", "target": fight.aust.uuid, "aim": "left_leg", "penalty": "speed"}
    bridge.send({"type": "enroll", "combatant": fight.aust.uuid, "name": "Aust", "stats": {"speed": 6}})
    bridge.send({"type": "begin", "name": "The ambush"})
    bridge.send(hit | {"dice": {"save": 2}, "secret": True})
    ann = fight.join("ann")
    page = open_rules(ann)
    expect(page).to_contain_text("Hits that can wound: Any")
    expect(page.get_by_role("row", name="right leg")).to_contain_text("speed -1")
    expect(page.locator(".wound-footer")).to_have_count(0)
    form, before = open_change(fight.gm), bridge.history()
    expect(form.locator("button[type=submit]")).to_be_disabled()

    fill(form, ONLY_CRITICALS | {"Points that a rest eases": "All"})

    expect(form).to_contain_text("The ambush would have ended otherwise for 1 creature")
    assert bridge.history() == before
    submit(fight.gm, form)
    options = bridge.send({"type": "rules"})["options"]
    assert (options["wounds_on"], options["rest_eases"], options["foes_pick"]) == ("critical", "all", True)
    expect(page).to_contain_text("Hits that can wound: Critical")
    assert "ambush" not in ann.eval("JSON.stringify(game.settings.get('wound-ledger', 'rules'))")


@pytest.mark.parametrize("generation", [14])
def test_a_saved_file_is_edited_and_loaded_and_a_faulty_one_says_why(skirmish, bridge):
    gm = skirmish.gm
    with gm.page.expect_download() as download:
        press(open_rules(gm), "Save a tables file")
    saved = download.value.path().read_text("utf-8")
    edited = saved.replace("roll = [3, 4]", "roll = [3, 5]", 1).replace("roll = [5, 10]", "roll = [6, 10]", 1)
    form = open_change(gm)

    load(form, "notes.toml", saved.encode("utf-16"))
    expect(form.get_by_role("alert")).to_have_text(
        "notes.toml is not UTF-8 text, as a file of tables must be."
    )
    load(form, "<b>house.toml", (edited + "\n").replace("# recovery = false", "recovery = true").encode())

    expect(form).to_contain_text("Trying the tables of <b>house.toml.")
    expect(form.get_by_label("Lasting injuries")).to_be_checked()
    expect(form.get_by_role("row", name="head 1.9% 4.6%")).to_be_visible()
    submit(gm, form)
    expect(window(gm, "Rules").get_by_role("row", name="3-5 head")).to_be_visible()


@pytest.mark.parametrize("generation", [14])
def test_nothing_can_be_confirmed_that_was_not_previewed(fight, bridge):
    form = open_change(fight.gm)
    confirm = form.locator("button[type=submit]")
    fill(form, ONLY_CRITICALS)
    expect(confirm).to_be_enabled()

    fill(form, {"Points that a rest eases": "lots"})
    expect(form.get_by_role("alert")).to_contain_text("cannot be 'lots': choose from all, or give a number")
    expect(confirm).to_be_disabled()
    fill(form, {"Points that a rest eases": "2"})
    expect(confirm).to_be_enabled()

    bridge.stop()
    expect(confirm).to_be_disabled()
    expect(window(fight.gm, "Rules")).to_contain_text("need the bridge")
    bridge.start()
    expect(confirm).to_be_enabled()
    submit(fight.gm, form)
    assert bridge.send({"type": "rules"})["options"]["rest_eases"] == 2
