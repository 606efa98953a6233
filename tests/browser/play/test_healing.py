import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import HP, SPEED, SURGES, TEMP_HP, button, cards, prompt


def test_a_short_rest_is_three_surges_and_one_prompt_and_an_extended_rest_is_none(fight):
    ann = fight.join("ann")
    fight.wound(fight.aust, damage=40)
    fight.wound(fight.aust, "torso", "fortitude")

    ann.short_rest(fight.aust, surges=3)
    fight.settle()
    assert len(fight.rows("surge")) == 3
    expect(prompt(ann)).to_have_count(1)
    expect(prompt(ann).get_by_role("group")).to_have_count(3)

    ann.update(fight.aust, {"system.details.surgeEnv.value": 6})
    ann.long_rest(fight.aust, hospitable=False)
    fight.settle()
    assert (ann.read(fight.aust, SURGES), ann.read(fight.aust, HP)) == (2, 48)
    assert len(fight.rows("surge")) == 3
    assert [row["command"]["hp"] for row in fight.rows("rest")] == [48]


def test_undoing_one_surge_of_a_rest_takes_back_its_share(fight):
    fight.gm.damage(fight.aust, 40)
    fight.gm.short_rest(fight.aust, surges=3)
    fight.settle()
    fight.undo(fight.rows("surge")[0])
    assert (fight.gm.read(fight.aust, HP), fight.gm.read(fight.aust, SURGES)) == (32, 6)


def test_undoing_a_surge_from_the_heal_menu_takes_back_its_healing(fight):
    fight.gm.damage(fight.aust, 40)
    fight.gm.heal_menu(fight.aust)
    fight.settle()
    assert (fight.gm.read(fight.aust, HP), fight.gm.read(fight.aust, SURGES)) == (20, 7)
    fight.undo(fight.rows("surge")[0])
    assert (fight.gm.read(fight.aust, HP), fight.gm.read(fight.aust, SURGES)) == (8, 8)


SPENDING = {
    "second wind": lambda tab, hero: tab.second_wind(hero),
    "healing power": lambda tab, hero: tab.heal(hero, 3, surge="surge"),
    "potion": lambda tab, hero: tab.heal(hero, 10, surge="surgeCost"),
    "heal menu": lambda tab, hero: tab.heal_menu(hero),
    "item": lambda tab, hero: tab.consume_surge(hero),
    "typing": lambda tab, hero: tab.update(hero, {SURGES: tab.read(hero, SURGES) - 1}),
}


def test_a_surge_is_noticed_however_it_is_spent_and_the_sheet_is_left_alone(fight):
    ann = fight.join("ann")
    for count, (way, spend) in enumerate(SPENDING.items(), start=1):
        ann.damage(fight.aust, 14)
        spend(ann, fight.aust)
        shown = ann.read(fight.aust, HP)
        fight.settle()

        state = fight.bridge.combatant(fight.aust)
        assert (state["surges_spent"], state["hp"]) == (count, shown), way
        assert (ann.read(fight.aust, SURGES), ann.read(fight.aust, HP)) == (8 - count, shown), way


def test_healing_without_a_surge_eases_nothing(fight):
    fight.wound(fight.aust, damage=20)
    fight.gm.heal(fight.aust, surge="surgeValue")
    fight.settle()
    assert (fight.gm.read(fight.aust, HP), fight.gm.read(fight.aust, SPEED)) == (40, 4)


@pytest.mark.parametrize(("start", "damage"), [(10, 15), (30, 2)], ids=["from below zero", "up to full"])
def test_healing_is_recorded_as_intended_and_not_as_the_sheet_moved(fight, start, damage):
    hero = fight.table.creature("Mira", owner="ben", hp=start, max_hp=48 if start < 30 else 32)
    fight.gm.damage(hero, damage)
    fight.gm.second_wind(hero)
    fight.settle()

    assert fight.rows("adjust")[-1]["command"]["hp"] == fight.gm.read(hero, "system.details.surgeValue")


def test_undone_damage_gives_back_temporary_hit_points(fight):
    fight.gm.grant_temp_hp(fight.aust, 5)
    fight.gm.damage(fight.aust, 90)
    fight.gm.update(fight.aust, {HP: -23})
    fight.settle()

    fight.undo(fight.rows("adjust")[1])

    assert (fight.gm.read(fight.aust, HP), fight.gm.read(fight.aust, TEMP_HP)) == (49, 5)
    assert len(fight.rows("adjust")) == 3


def test_one_click_says_that_a_surge_was_lost(fight):
    ann = fight.join("ann")
    fight.wound(fight.aust)
    ann.consume_surge(fight.aust)
    ann.until_read(fight.aust, SPEED, 5)

    button(cards(ann), "lost").click()

    ann.until_read(fight.aust, SPEED, 4)
    assert ann.read(fight.aust, SURGES) == 7


def test_one_click_says_that_a_surge_was_spent_on_someone_else(fight):
    mira = fight.table.creature("Mira", owner="ben", hp=30, max_hp=48)
    ann, ben = fight.join("ann"), fight.join("ben")
    fight.wound(mira)
    ann.consume_surge(fight.aust)
    ann.target(mira)

    button(cards(ann), "gift").dblclick()

    ann.until_read(mira, SPEED, 5)
    fight.settle()
    assert [ann.read(mira, path) for path in (SPEED, HP, SURGES)] == [5, 30, 8]
    expect(button(ben.page, "gift")).to_have_count(0)


def test_a_sheet_that_changed_unseen_is_believed(fight):
    fight.wound(fight.aust)
    fight.gm.leave()
    unseen = {"_id": fight.aust.actor_id, "system": {"attributes": {"hp": {"value": 11}}}}
    fight.table.server.write(fight.table.user_id("gm"), "update", "Actor", None, [unseen])

    gm = fight.join("gm")

    assert gm.read(fight.aust, HP) == fight.bridge.combatant(fight.aust)["hp"] == 11


def test_a_method_that_the_system_lacks_turns_off_one_feature_with_a_notice(fight):
    fight.gm.leave()
    fight.table.without("Actor.secondWind")
    gm = fight.join("gm")
    gm.damage(fight.aust, 5)
    fight.settle()

    assert ["second wind" in notice for notice in gm.notifications] == [True]
    assert fight.bridge.combatant(fight.aust)["hp"] == 43


def test_a_surge_undone_after_an_extended_rest_overfills_nothing(fight):
    fight.gm.damage(fight.aust, 20)
    fight.gm.second_wind(fight.aust)
    fight.gm.long_rest(fight.aust)
    fight.settle()
    fight.undo(fight.rows("surge")[0])
    assert (fight.gm.read(fight.aust, HP), fight.gm.read(fight.aust, SURGES)) == (48, 8)
