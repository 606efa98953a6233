"""Under `wounds_on`, a hit is judged by damage that Foundry applies only afterwards."""

from playwright.sync_api import expect

from tests.browser.play.fight import HP, SPEED, button, cards, marks, prompt


def test_the_hits_own_card_and_prompt_follow_its_damage_and_the_undo_of_that(fight):
    ann, gm, corvac = fight.join("ann"), fight.gm, fight.corvac
    fight.blows_land_on("right_leg")
    fight.bridge.send({"type": "tables", "options": {"wounds_on": "bloodied"}})
    ann.attack(fight.aust, {corvac: "hit"})
    fight.settle()
    expect(cards(ann)).to_contain_text(["no wound unless it leaves the target bloodied"])
    assert (prompt(ann).count(), marks(ann, corvac)) == (0, {})

    gm.damage(corvac, 20)
    expect(prompt(ann)).to_contain_text("Aust wounds Corvac in the right leg")
    prompt(ann).locator("[data-penalty=speed]").click()
    gm.until_read(corvac, SPEED, 5)
    fight.settle()
    expect(cards(ann)).to_contain_text(["speed -1"])
    assert (len(fight.cards), len(fight.cards[0]["rolls"]), marks(ann, corvac)["right_leg"]) == (1, 2, "hurt")

    fight.undo(fight.rows("adjust")[0])
    assert (gm.read(corvac, HP), gm.read(corvac, SPEED), marks(ann, corvac)) == (40, 6, {})
    expect(cards(ann)).to_contain_text(["no wound unless"])


def test_a_hit_whose_damage_is_resisted_does_not_wound_by_the_next_hits_damage(fight):
    gm = fight.gm
    fight.bridge.send({"type": "tables", "options": {"wounds_on": "damage"}})
    for amount in (0, 3):
        gm.attack(fight.corvac, {fight.aust: "critical"})
        gm.damage(fight.aust, amount)
        fight.settle()
    expect(cards(gm)).to_contain_text(["no wound unless it does damage", "critical, no save"])


def test_a_secret_hit_stays_secret_when_its_damage_makes_it_wound(fight):
    ann, gm = fight.join("ann"), fight.gm
    fight.blows_land_on("head")
    fight.bridge.send({"type": "tables", "options": {"wounds_on": "damage"}})
    gm.attack(fight.corvac, {fight.aust: "hit"}, mode="blind")
    fight.settle()
    gm.damage(fight.aust, 3)
    fight.settle()
    assert (marks(gm, fight.aust), marks(ann, fight.aust), cards(ann).count()) == ({"head": "hurt"}, {}, 0)

    button(cards(gm), "reveal").click()
    expect(cards(ann)).to_have_count(1)
    fight.settle()
    assert marks(ann, fight.aust) == {"head": "hurt"}
