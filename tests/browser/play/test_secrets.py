import re

import pytest
from playwright.sync_api import expect

from tests.browser.gurps.duel import FAIL, PASS, Duel
from tests.browser.play.fight import Fight, button, cards, marks, prompt
from tests.browser.windows.gestures import ledger, open_ledger

NAME = "Vecna in Disguise"


def test_players_see_where_a_nameless_foe_was_hit_and_none_of_its_numbers(fight):
    foe = fight.table.creature(NAME, hp=777, speed=444, save=-333)
    fight.blows_land_on("right_leg")
    ann = fight.join("ann")
    fight.table.writes.clear()

    ann.attack(fight.aust, {foe: "hit"})
    expect(prompt(ann)).to_contain_text("Aust wounds Foe 1 in the right leg")
    fight.settle()
    offered = prompt(ann).inner_text()
    prompt(ann).locator("[data-penalty=speed]").click()
    fight.settle()
    ann.hover(foe)

    assert marks(ann, foe)["right_leg"] == "hurt"
    expect(cards(fight.gm)).to_contain_text([f"Aust hits {NAME}"])
    expect(cards(fight.gm)).to_contain_text(["now 443"])
    shown = offered + cards(ann).inner_text() + ann.page.locator(".wound-ledger-tip").inner_text()
    assert "Aust hits Foe 1" in fight.written_by_gms()
    for secret in (NAME, r"\b777\b", r"\b44[34]\b", r"\b333\b", r"\b22[12]\b"):
        assert not re.search(secret, fight.written_by_gms() + shown)


@pytest.mark.parametrize("secrecy", ["blind roll", "hidden target", "hidden attacker"])
def test_a_secret_action_shows_to_the_gm_alone_until_revealed(fight, secrecy):
    lurker = fight.table.creature("Lurker", save=-20, token={"hidden": secrecy == "hidden target"})
    fight.gm.update_token(fight.corvac, {"hidden": secrecy == "hidden attacker"})
    fight.blows_land_on("head")
    ann = fight.join("ann")

    fight.gm.attack(fight.corvac, {lurker: "hit"}, mode="blind" if secrecy == "blind roll" else "public")
    fight.settle()

    expect(cards(fight.gm)).to_contain_text(["Corvac hits Lurker"])
    assert marks(fight.gm, lurker) == {"head": "hurt"}
    assert (cards(ann).count(), marks(ann, lurker), fight.cards[0]["rolls"]) == (0, {}, [])
    assert not re.search("head|hits", str(fight.cards) + str(ann.read(lurker, "flags")))

    button(cards(fight.gm), "reveal").click()
    expect(cards(ann)).to_contain_text(["Corvac hits Foe"])
    assert marks(ann, lurker) == {"head": "hurt"}


def test_a_linked_foe_keeps_its_name_hidden_while_the_gm_looks_at_another_scene(fight):
    prototype = {"prototypeToken": {"actorLink": True, "displayName": 30}}
    foe = fight.table.creature(
        NAME, linked=True, token={"name": "Beggar", "displayName": 0}, source=prototype
    )
    ann = fight.join("ann")
    elsewhere = fight.table.scene("Next week")
    fight.settle()
    fight.gm.view(elsewhere)

    ann.attack(fight.aust, {foe: "hit"})

    expect(cards(ann)).to_contain_text(["Aust hits Foe 1"])
    expect(cards(fight.gm)).to_contain_text(["Aust hits Beggar"])


def seen_by(tab, hero):
    """All that a player can read of the fight, without the opaque keys."""
    tab.hover(hero)
    shown = tab.page.locator("#chat .wound-ledger-card, #wound-ledger-prompt, .wound-ledger-tip")
    return shown.all_inner_texts(), marks(tab, hero)


def hits_in_turn(fight, attacker, *blows):
    for blow in blows:
        fight.macro("hit", fight.aust, attacker, **blow, critical=True)


def hits_by_correction(fight, attacker, forgotten, misjudged):
    fight.macro("hit", fight.aust, attacker, **forgotten, critical=True, before=fight.rows("hit")[0]["id"])
    miss = fight.macro("miss", fight.aust, attacker)["number"]
    fight.macro("amend", action=miss, changes={"type": "hit", "critical": True, **misjudged})


def test_a_hero_with_an_open_and_a_secret_wound_sees_what_he_would_without_the_secret(
    open_table, start_bridge
):
    def play(secret_hits):
        fight = Fight(open_table("dnd4e"), start_bridge())
        lurker = fight.table.creature("Lurker", token={"hidden": True})
        ann, aust, seen = fight.join("ann"), fight.aust, []
        arm = {"aim": "right_arm", "penalty": "melee_attack"}

        fight.macro("hit", aust, fight.corvac, **arm, dice={"save": 2})
        fight.macro("hit", aust, fight.corvac, aim="torso", penalty="fortitude", dice={"save": 2})
        if secret_hits:
            secret_hits(fight, lurker, arm, {"aim": "left_leg", "penalty": "speed"})
            fight.macro("treat", aust, penalty="speed")
            assert fight.bridge.combatant(aust)["penalties"] == {"melee_attack": 3, "fortitude": 1}
        ann.consume_surge(aust)
        fight.settle()
        seen.append(seen_by(ann, aust))
        prompt(ann).locator("[data-penalty=melee_attack]").click()
        fight.settle()
        seen.append(seen_by(ann, aust))
        for tab in (ann, fight.gm):
            tab.leave()
        return seen

    at_the_pick, after_it = play(hits_in_turn)
    assert [at_the_pick, after_it] == play(None) == play(hits_by_correction)
    assert ("right_arm" in at_the_pick[1], "right_arm" in after_it[1]) == (True, False)


def test_reveal_shows_the_hit_with_its_damage_and_the_surge_that_eased_it(fight):
    fight.gm.update_token(fight.corvac, {"hidden": True})
    fight.blows_land_on("right_leg")
    ann = fight.join("ann")
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    fight.gm.damage(fight.aust, 9)
    ann.consume_surge(fight.aust)
    fight.settle()
    expect(cards(ann)).not_to_contain_text("speed")

    button(cards(fight.gm), "reveal").click()

    expect(cards(ann).filter(has_text="Corvac hits Aust")).to_have_count(1)
    expect(cards(ann).filter(has_text="spends a surge")).to_contain_text("speed eased by 1")
    expect(button(cards(fight.gm), "reveal")).to_have_count(0)
    expect(cards(ann).locator(".wound-ledger-tag")).to_have_count(0)
    assert fight.rows("adjust")[0]["players"] is not None


def test_a_turn_that_rolls_only_for_a_secret_wound_posts_no_public_card(bridge, gurps):
    duel = Duel(gurps, bridge)
    ann = duel.join("ann")
    duel.gm.start_combat({duel.orc: 19, duel.brenna: 10})
    duel.strike(duel.brenna, 4, "cr", "neck", {"knockout": PASS, "throat": FAIL}, mode="blind")
    duel.next_turn()

    expect(cards(duel.gm)).to_have_count(2)
    expect(cards(ann)).to_have_count(0)


def test_one_click_reveals_a_fight_and_another_a_name_and_one_undo_hides_each(fight):
    foe = fight.table.creature(NAME, save=-20)
    gm, ann = fight.gm, fight.join("ann")
    gm.start_combat({fight.aust: 20, foe: 10})
    fight.wound(foe, attacker=fight.aust)
    fight.wound(fight.aust, attacker=foe, secret=True)
    fight.wound(foe, "head", "attack_and_damage", attacker=fight.aust, secret=True)
    gm.end_combat()
    fight.settle()

    open_ledger(gm).locator(".wound-encounter [data-action=reveal]").click()
    expect(cards(ann)).to_contain_text(["Aust hits Foe", "hits Aust", "Aust hits Foe"])
    fight.macro("undo")
    assert (cards(ann).count(), marks(ann, fight.aust)) == (1, {})

    ledger(gm).locator("[data-type=enroll] [data-action=reveal]").click()
    expect(cards(ann)).to_contain_text([f"Aust hits {NAME}"])
    fight.macro("undo")
    assert NAME not in cards(ann).inner_text()

    button(gm.open_hud(foe), "revealName").dispatch_event("click")
    fight.settle()
    gm.update(foe, {"system.details.saves.untyped": -15})
    fight.wound(foe, "left_leg", attacker=fight.aust)
    expect(cards(ann)).to_contain_text([f"Aust hits {NAME}"] * 2)
