import random

import pytest

from tests.core.game import Game
from tests.core.views.test_revealing import reveal
from woundledger import Ledger
from woundledger.views.replay import ReplayRequest, compile_replay

ROOM = [[0, 0, 500, 0], [500, 0, 500, 300], [500, 300, 0, 300], [0, 300, 0, 0]]


def at(scene="hall", plan=None, **cells):
    places = [
        {"who": who, "x": 100 * column + 50, "y": 100 * row + 50, "hidden": bool(hidden)}
        for who, (column, row, *hidden) in cells.items()
    ]
    return {"scene": scene, "plan": plan, "places": places}


def columns(replay, name, view="corrected"):
    """Its column in each frame."""
    who, spot, found = [member.name for member in replay.cast].index(name), None, []
    for frame in getattr(replay, view):
        spot = frame.spots.get(who, spot)
        found.append(spot and spot[0] // 100)
    return found


def swing(game, **fields):
    game.do("miss", attacker="aust", target="ogre", **fields)


def test_a_move_is_in_no_row_and_a_bare_undo_takes_the_action(game, replay):
    game.do("begin", map=at(aust=(0, 0)))
    swing(game, id="swing", map=at(aust=(3, 0)))
    game.do("round", round=1, map=at(aust=(4, 0)))
    assert [row["type"] for row in game.do("history", limit=2)["rows"]] == ["miss", "begin"]
    assert "map" not in game.row("swing")["command"]
    assert game.do("undo")["corrects"] == [game.row("swing")["number"]]


def test_only_what_is_new_is_stored_even_after_reopening_and_a_repeat_stores_nothing(tmp_path):
    for step in range(3):
        with Ledger(tmp_path / "ledger.db") as ledger:
            game = Game(ledger.campaign())
            game.do("start", id="start", ruleset="dnd4e")
            game.do("begin", id="begin", map=at(plan={"walls": ROOM}, aust=(step, 0), ogre=(4, 0)))
            game.do("round", map=at(plan={"walls": ROOM}, aust=(step // 2, 0), ogre=(4, 0)))
            *stored, _ = game.campaign.journal.entry(game.campaign.version).events
            assert [[place.who for place in each.places] for each in stored] == [["aust"]] * (step == 2)


def test_a_refused_batch_leaves_no_move_behind(game, replay):
    game.do("begin", map=at(aust=(0, 0)))
    moves = [{"type": "miss", "target": who, "map": at(aust=(5, 0))} for who in ("aust", "aust", "nobody")]
    game.refusal("batch", commands=moves)
    swing(game, map=at(aust=(5, 0)))
    assert columns(replay(encounter="last"), "Aust") == [0, 5]


def test_each_action_keeps_its_places_through_a_rewind_and_a_forgotten_one(game, replay):
    game.do("begin", map=at(aust=(0, 0)))
    swing(game, id="first", map=at(aust=(1, 0)))
    swing(game, map=at(aust=(7, 0)))
    game.do("rewind", action="first")
    swing(game, map=at(aust=(2, 0)))
    swing(game, before="first", map=at(aust=(9, 0)))
    assert columns(replay(encounter="last"), "Aust") == [0, 1, 1, 2]
    assert columns(replay(encounter="last"), "Aust", "table") == [0, 1, 7, 7, 2, 2]


def test_the_dead_stay_where_they_fell(game, replay):
    game.do("begin", map=at(aust=(0, 0), ogre=(1, 0)))
    game.do("slay", target="ogre", map=at(ogre=(2, 0)))
    game.do("round", map=at(ogre=(9, 0, "hidden")))
    game.do("retire", target="ogre")
    game.do("end")
    for for_players in (False, True):
        seen = replay(encounter="last", for_players=for_players)
        assert columns(seen, seen.cast[-1].name)[:3] == [1, 2, 2]
        assert columns(seen, seen.cast[-1].name)[-1] == 2


@pytest.mark.parametrize("secret", [True, False])
def test_a_reveal_shows_who_has_hidden_so_far_until_it_is_undone(game, replay, secret):
    def seen():
        return replay(encounter="last", for_players=True)

    game.do("begin", name="Ambush", map=at(aust=(0, 0), ogre=(9, 0, "hidden")))
    game.do("miss", attacker="ogre", target="aust", secret=secret, map=at(ogre=(1, 0, "hidden")))
    swing(game, map=at(ogre=(2, 0)))
    before = seen(), replay(for_players=True)
    preview = game.do(**game.do("secrets")["amendments"][-1], preview=True)
    assert set(columns(seen(), "Foe 1")) == {None, 2}

    reveal(game)
    [row] = game.do("history", limit=1)["rows"]
    assert (row["headline"], row["players"]) == ("Reveal the hidden tokens of Ambush", None)
    assert (
        row["steps"]
        == preview["consequences"]
        == ["The players' replay of Ambush now shows its hidden tokens."]
    )
    assert columns(seen(), "Foe 1") == columns(seen(), "Foe 1", "table") == [9, 1, 2]
    assert reveal(game) == []
    game.do("undo")
    assert (seen(), replay(for_players=True)) == before

    reveal(game)
    game.do("round", map=at(ogre=(5, 0, "hidden")))
    assert columns(seen(), "Foe 1") == [9, 1, 2, None]
    reveal(game)
    assert columns(seen(), "Foe 1") == [9, 1, 2, 5]


def test_whoever_is_seen_at_the_start_is_there_before_being_enrolled(game, replay):
    game.do("begin", map=at(aust=(0, 0), tam=(1, 0), imp=(9, 0, "hidden")))
    swing(game, map=at(imp=(5, 0, "hidden")))
    game.do("round")
    game.do("enroll", combatant="tam", name="Tam")
    game.do("enroll", combatant="imp", alias="Imp", side="foe", secret=True)
    game.do("miss", attacker="imp", target="tam", map=at(imp=(2, 0)))
    seen = replay(encounter="last", for_players=True)
    assert (columns(seen, "Tam"), columns(seen, "Imp")) == ([1, 1, 1, 1], [None, None, None, 2])
    reveal(game)
    assert columns(replay(encounter="last", for_players=True), "Imp") == [9, 5, 5, 2]


def test_another_scene_is_another_ground_and_a_fight_without_places_has_none(game, replay):
    game.do("begin", map=at(plan={"grid": "hex_rows"}, aust=(0, 0), ogre=(1, 0)))
    swing(game, map=at("cellar", {"grid": "gridless"}, aust=(5, 0)))
    game.do("begin")
    swing(game)
    seen = replay()
    assert [ground.grid for ground in seen.grounds] == ["hex_rows", "gridless"]
    assert [frame.ground for frame in seen.corrected] == [0, 1, None, None]
    assert columns(seen, "Ogre")[:2] == [1, None]


def test_players_get_the_room_of_the_fight_and_not_the_one_behind_its_wall(game, replay):
    vault = [[500, 100, 560, 100], [560, 100, 560, 200]]
    game.do("begin", map=at(plan={"walls": ROOM + vault}, aust=(0, 0), ogre=(4, 2)))
    swing(game)
    [ground] = replay(for_players=True).grounds
    assert (ground.floor, [*map(list, ground.walls)]) == ([(0, 0, 500, 300)], ROOM)
    assert len(replay().grounds[0].walls) == 6


@pytest.mark.parametrize("seed", range(8))
def test_the_players_file_is_the_same_whatever_lies_beyond_the_visible_fight(new_campaign, seed):
    """Twice the same fight in a crooked room, but with other walls around it, and other hiding places."""

    def players_replay(beyond):
        chance, game = random.Random(seed), Game(new_campaign())
        corners = [(x + chance.randint(-40, 0), y + chance.randint(0, 40)) for x, y in ((0, 400), (0, -50))]
        corners += [
            (x + chance.randint(0, 40), y + chance.randint(0, 40)) for x, y in ((600, -50), (600, 400))
        ]
        walls = [[*corners[n - 1], *corners[n]] for n in range(4)]
        for _ in range(30):
            x, y = beyond.choice([-400, -130, 730, 1500]), beyond.randint(-500, 900)
            walls.append([x, y, x + beyond.randint(-30, 30), y + beyond.randint(-300, 300)])
        game.do("start", ruleset="dnd4e")
        for who, side in (("aust", "party"), ("ogre", "foe")):
            game.enroll(who, side)
        game.do("begin")
        for _ in range(12):
            aust, ogre = ((chance.randrange(6), chance.randrange(4)) for _ in range(2))
            lair = beyond.randint(-20, 20), beyond.randint(-20, 20)
            if is_hidden := chance.random() < 0.3:
                ogre = (*lair, "hidden")
            seen = at(plan={"walls": walls}, aust=aust, ogre=ogre, lurker=lair)
            story = {"with": f"Curse {beyond.random()}"} if is_hidden else {}
            game.do("miss", attacker="ogre", target="aust", secret=is_hidden, map=seen, **story)
            game.do("turn", target="aust")
        wanted = (ReplayRequest("Campaign", for_players=for_players) for for_players in (True, False))
        return [compile_replay(game.campaign.journal, each) for each in wanted]

    (players, gm), (other_players, other_gm) = (players_replay(random.Random(each)) for each in (1, 2))
    assert players == other_players
    assert players.grounds[0].walls
    assert gm.grounds != other_gm.grounds
