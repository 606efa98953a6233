"""Creatures and encounters of one name are told apart."""

import pytest

from woundledger.views.replay import ReplayRequest, compile_replay


@pytest.fixture
def goblins(game):
    for each in "abc":
        game.do("enroll", combatant=each, name="Goblin", side="foe", alias="Sneak", stats={"max_hp": 9})
    return game


def test_namesakes_are_numbered_in_rows_previews_the_state_and_the_replay(goblins):
    goblins.wound("b", "speed", id="blow", attacker="c", damage=2)
    row = goblins.row("blow")
    assert (row["headline"], row["players"]["headline"]) == ("Goblin 3 hits Goblin 2", "Sneak 3 hits Sneak 2")
    moved = goblins.do("amend", action="blow", changes={"target": "a"}, preview=True)
    assert {said.split(":")[0] for said in moved["consequences"][:2]} == {"Goblin", "Goblin 2"}
    assert [(goblins[each]["name"], goblins[each]["label"]) for each in "ab"] == [
        ("Goblin", "Goblin"),
        ("Goblin", "Goblin 2"),
    ]
    replay = compile_replay(goblins.campaign.journal, ReplayRequest("Campaign"))
    assert [member.name for member in replay.cast[-3:]] == ["Goblin", "Goblin 2", "Goblin 3"]
    assert replay.corrected[-1].headline == "Goblin 3 hits Goblin 2"


def test_a_number_stays_when_an_earlier_namesake_leaves_or_is_renamed(goblins):
    goblins.do("retire", target="a")
    goblins.do("enroll", combatant="b", name="Boss")
    assert [goblins.do("roster")["combatants"][each] for each in "abc"] == ["Goblin", "Boss", "Goblin 3"]


def test_one_that_is_renamed_to_a_name_in_use_is_told_apart_too(goblins):
    goblins.do("enroll", combatant="ogre", name="Aust")
    assert [goblins[each]["label"] for each in ("aust", "ogre")] == ["Aust", "Aust 2"]


def test_a_number_never_makes_the_name_of_another(goblins):
    goblins.do("enroll", combatant="d", name="Goblin 2")
    assert [goblins[each]["label"] for each in "bd"] == ["Goblin (2)", "Goblin 2"]


def test_encounters_of_one_name_are_numbered(game):
    for _ in range(2):
        game.do("begin", name="Crypt", alias="A cave")
    names = [(each["name"], each["alias"]) for each in game.do("encounters")["encounters"]]
    assert names == [("Crypt", "A cave"), ("Crypt (2)", "A cave (2)")]
    assert game.do("history")["encounters"] == {"5": "Crypt", "6": "Crypt (2)"}
    for reference in ("crypt", "Crypt (2)"):
        assert (
            compile_replay(game.campaign.journal, ReplayRequest("Campaign", reference)).title == "Crypt (2)"
        )
