import re

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import button, cards, marks, prompt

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
