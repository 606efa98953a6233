from playwright.sync_api import expect

from tests.browser.play.fight import HP, SPEED, SURGES, button, cards, confirm, marks, prompt

RIGHT_LEG = {"right_leg": "hurt", "right_foot": "hurt"}


def test_the_house_rules_example_fight_wounds_eases_and_clears_austs_token(fight):
    gm, ann = fight.gm, fight.join("ann")
    aust, corvac = fight.aust, fight.table.creature("Corvac", owner="ben", hp=40)
    ben = fight.join("ben")

    fight.macro("hit", corvac, aust, dice={"location": 17, "save": 12})
    expect(cards(ann)).to_contain_text(["saved, no wound"])
    assert marks(ann, corvac) == {}

    fight.macro("hit", aust, corvac, critical=True, damage=11, dice={"location": 3})
    prompt(ben).locator("[data-penalty=speed]").click()
    ann.until_read(aust, SPEED, 4)
    assert marks(ann, aust) == RIGHT_LEG
    assert ann.read(aust, HP) == 37
    ann.hover(aust)
    expect(ann.page.get_by_role("tooltip").filter(has_text="right leg")).to_contain_text("speed -2, now 4")

    ann.second_wind(aust)
    ann.until_read(aust, SPEED, 5)
    expect(ann.page.locator(".wound-ledger-tip")).to_contain_text("speed -1, now 5")
    assert marks(ann, aust) == RIGHT_LEG

    button(cards(gm).filter(has_text="critical"), "undo").click()
    confirm(gm)
    ann.until_read(aust, SPEED, 6)
    fight.settle()
    assert marks(ann, aust) == marks(gm, aust) == {}
    assert (ann.read(aust, HP), ann.read(aust, SURGES), ann.effects(aust)) == (48, 7, [])


def test_the_figure_is_painted_on_the_token(fight):
    fight.gm.hover(fight.corvac, at=(-1, 0))
    bare = fight.gm.screenshot(around=fight.aust, margin=0)
    fight.wound(fight.aust)
    fight.gm.wait_for(lambda: fight.gm.screenshot(around=fight.aust, margin=0) != bare)
    fight.macro("undo")
    assert fight.gm.screenshot(around=fight.aust, margin=0) == bare


def test_the_hud_spends_a_surge_on_the_sheet(fight):
    fight.wound(fight.aust, damage=20)
    button(fight.gm.open_hud(fight.aust), "surge").click()
    fight.gm.until_read(fight.aust, SPEED, 5)
    assert (fight.gm.read(fight.aust, HP), fight.gm.read(fight.aust, SURGES)) == (40, 7)


def test_the_hud_undoes_that_creatures_last_hit_with_its_damage(fight):
    fight.blows_land_on("right_leg")
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    fight.gm.damage(fight.aust, 9)
    fight.wound(fight.corvac)

    button(fight.gm.open_hud(fight.aust), "undo").click()
    confirm(fight.gm)

    fight.gm.until_read(fight.aust, SPEED, 6)
    assert (fight.gm.read(fight.aust, HP), fight.gm.read(fight.corvac, SPEED)) == (48, 4)


def test_a_players_hud_offers_only_the_body_view(fight):
    hud = fight.join("ann").open_hud(fight.aust)
    expect(hud.locator("[data-wound-ledger]")).to_have_count(1)
    expect(button(hud, "body")).to_be_visible()
