"""Omissions put right: actions added to the past, and amended or undone set-up."""

import pytest

from woundledger.rules.dnd4e import Dnd4e

LEG = {"penalty": "speed", "dice": {"location": 1, "save": 1}}


def order(game):
    return [row["id"] for row in sorted(game.do("history")["rows"], key=lambda row: row["place"])]


def moment(game, action):
    return game.row(action)["encounter"], game.row(action)["round"]


def test_forgotten_damage_goes_ahead_of_the_surge_that_followed(game):
    game.do("adjust", target="mira", set=10)
    game.do("surge", id="surge", target="mira")
    added = game.do("adjust", id="ongoing", target="mira", hp=-15, before="surge")
    assert "Mira: 22 to 12 hit points." in added["consequences"]
    assert game.do("state", at="surge")["combatants"]["mira"]["hp"] == 22
    game.do("undo")
    assert game["mira"]["hp"] == 22
    game.do("redo")
    assert game["mira"]["hp"] == 12


def test_actions_put_before_the_same_one_keep_the_order_in_which_they_were_given(game):
    game.do("miss", id="anchor", target="aust")
    for name, before in [("a", "anchor"), ("b", "anchor"), ("c", "b")]:
        game.do("miss", id=name, target="aust", before=before)
    assert order(game)[-4:] == ["a", "c", "b", "anchor"]


def test_a_forgotten_action_has_the_encounter_and_round_of_its_place(game):
    fight = game.do("begin")["number"]
    game.do("round", id="second")
    game.do("miss", id="anchor", target="aust")
    game.do("end")
    game.do("miss", id="within", target="aust", before="anchor")
    game.do("miss", id="ahead", target="aust", before="second")
    assert [moment(game, each) for each in ("within", "ahead")] == [(fight, 2), (fight, 1)]


def test_a_miss_becomes_a_hit_and_a_miss_again(game):
    game.do("miss", id="swing", target="aust", attacker="ogre")
    assert "amend its type too" in game.refusal("amend", action="swing", changes={"damage": 5})["message"]
    game.do("amend", action="swing", changes={"type": "hit", "damage": 5, **LEG})
    assert (game["aust"]["hp"], game["aust"]["penalties"]) == (27, {"speed": 1})
    game.do("amend", action="swing", changes={"type": "miss"})
    assert (game["aust"]["hp"], game["aust"]["penalties"]) == (32, {})
    assert game.row("swing")["headline"] == "Ogre misses Aust"


def test_he_started_on_40_not_10(game):
    game.do("enroll", id="bo", combatant="bo", stats={"max_hp": 10, "speed": 6})
    game.do("adjust", target="bo", hp=-18)
    assert game["bo"]["vitality"] == "dead"
    game.do("amend", action="bo", changes={"name": "Bo", "stats": {"max_hp": 40}})
    assert [game["bo"][field] for field in ("name", "hp", "vitality")] == ["Bo", 22, "up"]
    assert "speed" not in game["bo"]["effective"]


def test_an_encounter_is_renamed_and_its_mistaken_end_undone(game):
    game.do("begin", id="first", name="The bridge")
    game.do("round")
    game.do("end", id="end")
    game.do("begin", id="second")
    game.do("miss", id="swing", target="aust")
    game.do("amend", action="first", changes={"name": "The ford"})
    for marker in ("end", "second"):
        game.do("undo", action=marker)
    assert [each["name"] for each in game.do("encounters")["encounters"]] == ["The ford"]
    assert moment(game, "swing") == (5, 2)
    game.do("redo", action="second")
    assert moment(game, "swing") == (8, 1)


def test_undoing_a_change_of_tables_plays_what_followed_by_the_earlier_ones(game):
    game.wound("aust", "speed", critical=True)
    game.do("tables", id="kinder", options={"rest_eases": "all"})
    game.do("rest", target="aust")
    assert game["aust"]["penalties"] == {}
    game.do("undo", action="kinder")
    assert game["aust"]["penalties"] == {"speed": 2}
    game.do("redo")
    assert game["aust"]["penalties"] == {}


def test_a_hit_is_moved_onto_a_creature_that_has_since_retired(game):
    game.wound("aust", "speed", id="blow", damage=9)
    game.do("retire", target="ogre")
    game.do("amend", action="blow", changes={"target": "ogre"})
    game.do("enroll", combatant="ogre")
    assert (game["aust"]["hp"], game["ogre"]["hp"]) == (32, 82)


def test_an_area_attacks_damage_moves_by_the_same_amount_for_every_target(game):
    hits = [
        {"type": "hit", "id": target, "target": target, "attacker": "ogre", "damage": damage}
        for target, damage in [("aust", 10), ("mira", 5)]
    ]
    game.do("batch", commands=hits)
    game.do("amend", action="aust", damage=14, all_targets=True)
    assert (game["aust"]["hp"], game["mira"]["hp"]) == (18, 39)
    refusal = game.refusal("amend", action="aust", changes={"dice": {"save": 1}}, all_targets=True)
    assert "one target at a time" in refusal["message"]


@pytest.mark.parametrize("correction", [{"type": "undo"}, {"type": "amend", "changes": {"hp": -7}}])
def test_a_creature_is_reworked_only_until_it_is_as_it_was(game, monkeypatch, correction):
    game.do("adjust", id="old", target="aust", hp=-5)
    game.do("rest", target="aust")
    for _ in range(60):
        game.do("adjust", target="aust", shift=-1)
        game.do("adjust", target="aust", shift=1)
    before, judged, decide = game["aust"]["hp"], [], Dnd4e.decide
    monkeypatch.setattr(Dnd4e, "decide", lambda *given: judged.append(given) or decide(*given))
    game.do(action="old", **correction)
    assert game["aust"]["hp"] == before
    assert 0 < len(judged) < 8
