from playwright.sync_api import expect

from tests.browser.play.fight import HP, SPEED, button, cards, marks, prompt


def test_a_foes_hit_costs_the_gm_no_click(fight):
    fight.blows_land_on("right_leg")
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    fight.settle()

    assert fight.gm.read(fight.aust, SPEED) == 5
    expect(cards(fight.gm)).to_contain_text(["Corvac hits Aust"])
    expect(prompt(fight.gm)).to_have_count(0)


def test_a_heros_hit_costs_its_player_one_click(fight):
    fight.blows_land_on("right_leg")
    ann, ben = fight.join("ann"), fight.join("ben")
    ann.attack(fight.aust, {fight.corvac: "hit"})
    expect(prompt(ann).locator("[data-penalty]")).to_have_count(5)
    fight.settle()
    assert prompt(fight.gm).count() == prompt(ben).count() == 0

    prompt(ann).locator("[data-penalty=speed]").click()

    fight.gm.until_read(fight.corvac, SPEED, 5)
    expect(prompt(ann)).to_have_count(0)
    assert [row["by"] for row in fight.rows("hit", "choose")] == ["Ann", "Ann"]


def test_a_pick_shows_what_the_cap_leaves(fight):
    fight.macro("hit", fight.aust, aim="left_leg", critical=True)
    expect(prompt(fight.gm).locator("[data-penalty=speed]")).to_contain_text("1 more to the cap")
    expect(prompt(fight.gm).locator("[data-penalty=initiative]")).to_contain_text("reaches the cap")


def test_a_burst_is_one_card_and_leaves_the_missed_untouched(fight):
    goblin = fight.table.creature("Goblin", save=20)
    goblins = [goblin, *(fight.table.another(goblin) for _ in range(4))]
    verdicts = ["hit", "hit", "critical", "miss", "fumble"]
    fight.table.writes.clear()

    fight.gm.attack(fight.corvac, dict(zip(goblins, verdicts, strict=True)))
    fight.settle()

    dice = [die for row in fight.rows("hit") for die in row["dice"]]
    assert [die["name"] for die in dice] == ["location", "save", "location", "save", "location"]
    assert len(fight.rows("miss")) == 2
    assert len(fight.cards) == 1
    expect(cards(fight.gm).locator("section")).to_have_count(3)
    rolled = fight.gm.eval("game.messages.contents.at(-1).rolls.map(({ total }) => total)")
    assert rolled == [die["total"] for die in dice]
    assert [bool(marks(fight.gm, each)) for each in goblins] == [False, False, True, False, False]
    assert [fight.gm.effects(each) for each in goblins[3:]] == [[], []]


def test_an_attack_without_a_target_is_offered_to_the_gm_and_not_guessed(fight):
    ann = fight.join("ann")
    ann.attack(fight.aust)
    ann.roll_damage(fight.aust)
    fight.settle()
    assert fight.rows("hit", "miss") == []
    expect(button(ann.page, "record")).to_have_count(0)

    fight.gm.target(fight.corvac)
    button(fight.gm.page, "record").click()
    fight.settle()

    assert [row["headline"] for row in fight.rows("hit")] == ["Aust hits Corvac"]


def test_with_hit_detection_off_each_target_is_offered_and_recorded_once(fight):
    fight.gm.setting("dnd4e.automationCombat", False)
    fight.gm.attack(fight.corvac, {fight.aust: "critical"})
    fight.settle()
    assert fight.rows("hit", "miss") == []

    for _ in range(2):
        fight.gm.page.get_by_role("button", name="Record a hit on Aust").click()
        fight.settle()

    assert [row["command"]["critical"] for row in fight.rows("hit")] == [True]


def test_damage_goes_with_the_hit_that_it_follows(fight):
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    for amount in (5, 7, 3):
        fight.gm.damage(fight.aust, amount)
    fight.settle()

    causes = [row["command"].get("cause") for row in fight.rows("adjust")]
    assert causes == [*(row["id"] for row in fight.rows("hit")), None]
    assert fight.gm.read(fight.aust, HP) == 33


def test_damage_in_a_later_turn_is_not_tied_to_an_old_hit(fight):
    fight.gm.start_combat({fight.corvac: 20, fight.aust: 10})
    fight.settle()
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    fight.gm.next_turn()
    fight.settle()
    fight.gm.damage(fight.aust, 5)
    fight.settle()

    assert "cause" not in fight.rows("adjust")[0]["command"]


def test_names_stay_text_on_cards_prompts_and_tooltips(fight):
    name = "<img src=x onerror=alert(1)>{{this}}"
    hero = fight.table.creature(name, owner="ann")
    ann = fight.join("ann")
    fight.macro("hit", fight.aust, hero, aim="head", critical=True)

    for shown in (cards(ann), cards(fight.gm), prompt(ann)):
        expect(shown).to_contain_text(name)
        expect(shown.locator("img")).to_have_count(0)
