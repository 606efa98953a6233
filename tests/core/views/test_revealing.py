"""Revealing a whole encounter or a true name, and where a hero's player takes up the dice."""

from hypothesis import assume, given, settings

from tests.core.fights import SEEDED, fights
from tests.core.game import Game
from tests.core.views.test_secrets import Intrigue, all_that_players_see, rows


def reveal(game, **about):
    if amendments := game.do("secrets", **about)["amendments"]:
        game.do("batch", commands=amendments)
    return amendments


def headline(game, action):
    return game.row(action)["players"]["headline"]


@settings(SEEDED, max_examples=15)
@given(fights())
def test_a_reveal_leaves_no_secret_changes_no_outcome_and_is_undone_in_one_step(new_campaign, fight):
    game = Game(new_campaign())
    for command in Intrigue(fight.ruleset, fight.chance).commands(game.campaign):
        game.campaign.send(command)
    assume(fought := game.do("encounters")["encounters"])
    game.do("begin")
    game.do("enroll", combatant="imp", side="foe", stats={"ht": 9} if fight.ruleset == "gurps" else {})
    game.do("miss", id="later", target="imp", secret=True)
    first = fought[0]["number"]
    state, seen = game.state(), all_that_players_see(game)

    assume(reveal(game, encounter=first))
    hidden = [row for row in rows(game) if row["secret"] and row["stands"] and row["undoable"]]
    # What came of a secret outside this fight stays secret with it.
    outside = {row["id"] for row in hidden if row["encounter"] != first}
    assert "later" in outside
    assert [row["id"] for row in hidden if not outside & {row["id"], row["command"].get("cause")}] == []
    assert (game.state(), reveal(game, encounter=first)) == (state, [])

    game.do("undo")
    again = all_that_players_see(game)
    assert (again["view"], again["cards"]) == (seen["view"], seen["cards"])


def test_a_true_name_holds_through_every_enrolment_until_it_is_undone(game):
    game.do("enroll", combatant="ogre", name="Grull", alias="A shadow")
    game.do("enroll", combatant="ogre", alias=None, stats={"speed": 5})
    game.do("miss", id="swing", attacker="ogre", target="aust")
    assert not game.do("secrets", combatant="ogre")["is_alias_amended"]

    reveal(game, combatant="ogre")
    assert headline(game, "swing") == "Grull misses Aust"
    assert game.do("secrets", combatant="ogre") == {"amendments": [], "is_alias_amended": True}
    assert reveal(game, combatant="aust") == []

    game.do("undo")
    assert headline(game, "swing") == "Foe 1 misses Aust"


def test_a_foe_that_has_retired_can_be_named_and_a_stranger_cannot(game):
    game.do("miss", id="swing", attacker="ogre", target="aust")
    game.do("retire", target="ogre")
    reveal(game, combatant="ogre")
    assert headline(game, "swing") == "Ogre misses Aust"
    assert game.refusal("secrets", combatant="orge")["code"] == "unknown_combatant"
    assert game.refusal("secrets", combatant="ogre", encounter=1)["code"] == "invalid_command"


def test_only_a_heros_save_that_nobody_typed_is_a_players_to_roll(game):
    def own_roll(target, **dice):
        number = game.do("hit", target=target, dice={"location": 1, **dice})["number"]
        return game.row(number)["players"]["own_roll"]

    own = own_roll("aust")
    assert (own["name"], [roll["name"] for roll in own["dice"]]) == ("saving throw", ["save"])
    assert own["steps"] == ["d20 1: right leg"]
    assert (own_roll("aust", save=3), own_roll("ogre")) == (None, None)


def test_what_is_told_before_an_ht_roll_is_the_same_however_it_falls(blank):
    blank.do("start", ruleset="gurps", options={"base_game": "4e"})
    told, outcomes = set(), set()
    for hero in map(str, range(12)):
        blank.enroll(hero, ht=10, max_hp=20)
        number = blank.do("hit", target=hero, aim="torso_flesh", damage=11, damage_type="cr")["number"]
        seen = blank.row(number)["players"]
        told.add(tuple(seen["own_roll"]["steps"]))
        outcomes.add(bool(blank[hero]["conditions"]))
    assert outcomes == {True, False}
    [steps] = told
    assert steps
    assert "roll" not in " ".join(steps)
