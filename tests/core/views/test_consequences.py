import pytest


@pytest.fixture
def game(game):
    game.do("begin")
    game.do("round")
    return game


def test_a_retargeted_hit_is_told_in_words(game):
    game.wound("aust", "speed", id="h1", damage=9, critical=True)
    game.do("round")
    game.do("surge", target="aust", healing=0)
    assert game.do("amend", action="h1", changes={"target": "mira"}, preview=True)["consequences"] == [
        "Mira: 48 to 39 hit points, speed 5 to 3.",
        "Aust: 23 to 32 hit points, speed 5 to 6.",
        "The hit on Mira in round 2 (#7) now: d20 1: right leg; critical, no save; speed -2, now 3; "
        "9 damage: 48 to 39 hit points.",
        "Aust's surge in round 3 (#9) now: nothing left to ease.",
    ]


def test_a_correction_without_effect_says_so(game):
    game.do("hit", target="aust", dice={"save": 20})
    assert game.do("undo")["consequences"] == ["Nothing changes for anyone."]


def test_attacks_made_under_a_changed_penalty_are_listed_and_left_alone(game):
    game.do("hit", id="before", attacker="aust", target="ogre", damage=1)
    game.wound("aust", "melee_attack", location=8, id="h1")
    game.do("miss", id="missed", attacker="aust", target="ogre")
    game.do("hit", id="landed", attacker="aust", target="ogre", damage=1)
    game.do("surge", target="aust")
    game.do("hit", id="after", attacker="aust", target="ogre", damage=1)
    ogre = game["ogre"]
    attacks = game.do("undo", action="h1")["attacks"]
    assert [attack["action"] for attack in attacks] == ["missed", "landed"]
    assert attacks[0]["text"] == (
        "Aust misses Ogre in round 2 (#9): made with melee attack -1, and should have had none."
    )
    assert game["ogre"] == ogre


def test_a_penalty_that_hampers_no_attack_casts_no_doubt(game):
    game.wound("aust", "speed", id="h1")
    game.do("miss", attacker="aust", target="ogre")
    assert game.do("undo", action="h1")["attacks"] == []
