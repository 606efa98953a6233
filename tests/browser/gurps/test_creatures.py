import pytest
from playwright.sync_api import expect

from tests.browser.gurps.duel import FAIL, HP, MOVE, Duel, open_picker
from tests.browser.harness.creatures import listed
from tests.browser.play.fight import await_status, button, cards, light
from tests.browser.windows.gestures import fill, open_stats, submit
from tests.core.rules.gurps.given import released_tables

BEAST = "Eye,Skull,Face,Neck,Torso,Groin,Vitals,Foot,Tail"
SILVER = {"name": "Vulnerability", "notes": "Silver; Wounding x3"}


def wolf_at(table, **more):
    rows = f"{BEAST},Foreleg,Hindleg"
    return table.creature("Wolf", ht=12, hp=30, body="quadruped", rows=rows, dr={"Hindleg": 2}, **more)


def injuries(duel):
    return [row["result"]["injury"] for row in duel.rows("hit")]


def test_a_new_world_measures_wounds_by_hit_points(gurps, bridge):
    await_status(gurps.join("gm", bridge=bridge), "Ready")
    assert bridge.send({"type": "rules"})["options"]["thresholds"] == "max_hp"


def test_a_wolf_is_hit_on_its_own_parts_and_a_zombie_shrugs_off_bullets(duel):
    wolf = wolf_at(duel.table)
    zombie = duel.table.creature("Zombie", hp=15, traits=[{"name": "Injury Tolerance", "notes": "Unliving"}])
    duel.strike(wolf, 5, "cr", "Hindleg", {"part": 1, "side": 1})
    duel.strike(zombie, 9, "pi")
    assert [row["result"]["location"] for row in duel.rows("hit")] == ["left_hind_upper_leg", "torso_flesh"]
    assert (injuries(duel), duel.gm.read(wolf, HP), duel.gm.damage_dialogs) == ([3, 3], 27, [])


def test_the_picker_offers_the_targets_own_places_before_it_has_been_hit(duel):
    duel.gm.target(wolf_at(duel.table))
    picker = open_picker(duel.gm, duel.brenna)
    for place, count in {"tail": 1, "hind_knee": 1, "jaw": 1, "fingers": 0, "wing": 0}.items():
        expect(picker.locator(f"button[data-place={place}]")).to_have_count(count)


def test_silver_is_one_click_on_the_gms_card_and_players_are_not_told_of_it(duel):
    ann = duel.join("ann")
    duel.strike(wolf := wolf_at(duel.table, traits=[SILVER]), 4, "cr")
    expect(cards(ann)).to_have_count(1)
    for hp in (18, 26):
        cards(duel.gm).get_by_role("button", name="Silver x3").click()
        duel.gm.until_read(wolf, HP, hp)
        duel.table.settle()
        assert "silver" not in ann.eval("() => JSON.stringify(game.messages.contents)").lower()


def test_the_gm_can_overrule_what_was_read(duel):
    wolf = wolf_at(duel.table, traits=["Unliving", SILVER])
    form = open_stats(duel.gm, wolf)
    expect(form).to_contain_text("Quadruped with a tail. Unliving. Vulnerable to silver (x3).")
    form.get_by_text("Kind of creature").click()
    fill(form, {"Injury tolerance": "none", "Lacks": "Tail", "Other vulnerabilities": "Holy Water 2"})
    submit(duel.gm, form)
    stats = duel.bridge.combatant(wolf)["stats"]
    assert (stats["tolerance"], stats["lacks"], stats["weaknesses"]) == ([], ["tail"], {"holy_water": 2})
    expect(open_stats(duel.gm, wolf).get_by_label("Other vulnerabilities")).to_have_value("holy water 2")


def test_a_crippled_wing_ends_flight_until_it_is_undone(duel):
    modes = listed([{"mode": "GURPS.moveModeAir", "basic": 14, "default": True}])
    rows, source = f"{BEAST},Leg,Wing", {"system": {"move": modes}}
    eagle = duel.table.creature("Eagle", body="avian", rows=rows, source=source)
    duel.strike(eagle, 9, "cr", "Wing", {"amputation": FAIL})
    assert duel.gm.read(eagle, MOVE) == 0
    duel.send("undo", action=duel.rows("hit")[0]["id"])
    assert duel.gm.read(eagle, MOVE) == 14


def test_the_damages_own_modifiers_are_applied(duel):
    duel.strike(duel.brenna, 3, "burn", "Vitals", damageModifier="tbb")
    duel.strike(duel.orc, 9, "cr", damageModifier="dkb")
    duel.strike(duel.orc, 6, "burn", "Large-Area")
    assert (injuries(duel), duel.gm.damage_dialogs) == ([6, 7, 5], [])
    assert any("back 2 yards" in each for each in duel.rows("hit")[1]["result"]["reminders"])


def yards_asked(tab):
    return tab.page.get_by_label("from the blast?")


def test_an_explosion_on_a_targeted_token_is_measured_from_there(duel):
    duel.gm.update_token(duel.orc, {"x": 100, "y": 100})
    duel.gm.update_token(duel.brenna, {"x": 300, "y": 100})
    duel.gm.target(duel.orc)
    blast = duel.gm.roll_damage(duel.brenna, 6, "cr", damageModifier="ex")
    for victim in (duel.orc, duel.brenna):
        duel.drop(blast, victim)
    assert [row["command"]["explosion"] for row in duel.rows("hit")] == [0, 2]
    assert duel.gm.read(duel.brenna, HP) == 29


@pytest.mark.parametrize("answer", ["1", None])
def test_an_explosion_with_no_known_centre_asks_only_how_far(duel, answer):
    blast = duel.gm.roll_damage(duel.orc, 6, "cr", damageModifier="ex")
    duel.gm.eval("(blast, actor) => void standin.play.dropDamage(blast, actor)", blast, duel.brenna)
    if answer:
        yards_asked(duel.gm).fill(answer)
    duel.gm.page.get_by_role("button", name="Apply" if answer else "Close Window", exact=True).click()
    expect(yards_asked(duel.gm)).to_have_count(0)
    duel.table.settle()
    assert injuries(duel) == ([2] if answer else [])


def test_one_click_leaves_a_creature_out_and_another_takes_it_back(duel):
    for name in ("leaveOut", "takeIn"):
        button(duel.gm.open_hud(duel.orc), name).click()
        duel.table.settle()
        duel.strike(duel.orc, 5, "cr", "rib")
    assert [row["result"]["location"] for row in duel.rows("hit")] == [None, "rib"]


def test_the_light_offers_newer_tables_once_and_they_can_still_be_adopted(gurps, bridge):
    duel = Duel(gurps, bridge, tables=released_tables())
    gm, wolf = duel.gm, wolf_at(gurps)
    duel.strike(wolf, 5, "cr")
    duel.strike(duel.orc, 5, "burn", damageModifier="tbb")
    assert (len(gm.damage_dialogs), duel.rows("hit")) == (2, [])
    expect(light(gm)).to_contain_text("newer tables")
    light(gm).click()
    expect(gm.page.get_by_text("Lost parts cannot be hit again")).to_be_visible()
    gm.page.get_by_role("button", name="Not now").click()
    expect(light(gm)).not_to_contain_text("newer tables")

    gm.page.get_by_text("Newer tables are available").click()
    gm.page.get_by_role("button", name="Adopt them").click()
    expect(gm.page.get_by_text("Newer tables are available")).to_have_count(0)
    duel.strike(wolf, 5, "cr", "Tail")
    assert [row["result"]["location"] for row in duel.rows("hit")] == ["tail"]
