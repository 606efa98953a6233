import pytest

ROLL = {"roll": 14, "total": 21, "against": "AC 18"}


def told(replay):
    return [(frame.weapon, frame.attack) for frame in replay.corrected if frame.target is not None]


def test_a_hit_its_damage_and_a_miss_say_what_they_were_made_with(game, replay):
    game.wound("ogre", "speed", id="blow", attacker="aust", attack=ROLL, **{"with": "Cleave"})
    game.do("adjust", target="ogre", hp=-4, cause="blow")
    game.do("miss", target="aust", attacker="ogre", attack={"roll": 15, "against": 12}, **{"with": "Club"})
    assert told(replay()) == [
        ("Cleave", "21 (rolled 14) against AC 18"),
        ("Cleave", None),
        ("Club", "rolled 15 against 12"),
    ]


def test_the_story_is_amended_and_outlives_the_change_from_hit_to_miss(game, replay):
    game.wound("ogre", "speed", id="blow", attack=ROLL, **{"with": "Cleave"})
    game.do("amend", action="blow", changes={"type": "miss", "with": "Reaping Strike"})
    assert told(replay()) == [("Reaping Strike", "21 (rolled 14) against AC 18")]


@pytest.mark.parametrize(
    ("attacker", "target", "said"),
    [
        ("aust", "mira", "21 (rolled 14) against AC 18"),
        ("aust", "ogre", "21 (rolled 14)"),
        ("ogre", "aust", "rolled 14"),
        (None, "aust", "rolled 14"),
    ],
)
def test_players_learn_no_defence_or_bonus_of_a_foe(game, replay, attacker, target, said):
    game.do("miss", attacker=attacker, target=target, attack=ROLL)
    assert told(replay(for_players=True)) == [(None, said)]


def test_players_learn_no_secret_power_and_none_that_names_a_foe(game, replay):
    game.enroll("vampire", side="foe", alias="Pale stranger")
    game.wound("aust", "speed", id="blow", attacker="vampire", secret=True, **{"with": "Dominate"})
    game.do("adjust", target="aust", hp=-4, cause="blow")
    for weapon in ("Vampire's Bite", "Pale Claw"):
        game.do("miss", attacker="vampire", target="aust", **{"with": weapon})
    seen = replay(for_players=True)
    assert told(seen) == [(None, None), ("Pale Claw", None)]
    assert "Dominate" not in repr(seen)
