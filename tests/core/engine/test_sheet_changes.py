"""What the ledger takes a sheet's change to mean, and the causes that it guesses."""

import pytest
from hypothesis import given, settings

from tests.core.fights import SEEDED, Fight, fights
from tests.core.game import Game

NOON = 1_000_000_000_000
MINUTE = 60_000


def sheet(game, before, after, at=NOON, **fields):
    observed = {pool: after[pool] - before.get(pool, 0) for pool in after}
    return game.do("sheet", target="aust", observed=observed, after=after, happened=at, **fields)


def recorded(game, since):
    rows = reversed(game.do("history", changed_since=since)["rows"])
    told = [row["command"] for row in rows if row["number"] > since]
    return [{name: each[name] for name in each.keys() - {"id", "target", "observed"}} for each in told]


def damage(game, id, at=NOON, **meant):
    sheet(game, {"hp": 32}, {"hp": 30}, at, id=id, meant={"hp": -2, **meant})
    return game.row(id)["command"].get("cause")


SURGE = {"type": "surge", "healing": 0}


def adjust(**fields):
    return {"type": "adjust", **fields}


@pytest.mark.parametrize(
    ("before", "after", "meant", "actions"),
    [
        ({"hp": -5}, {"hp": 12}, {"hp": 12}, [adjust(hp=12)]),
        ({"hp": 9, "temp_hp": 3}, {"hp": 5, "temp_hp": 0}, {"hp": -7}, [adjust(hp=-7)]),
        ({"hp": 9}, {"hp": 12}, {}, [adjust(shift=3)]),
        ({"surges": 4}, {"surges": 3}, {"hp": 0}, [SURGE]),
        ({"temp_hp": 2}, {"temp_hp": 5}, {}, [adjust(temp_hp=5)]),
        ({"temp_hp": 5}, {"temp_hp": 2}, {}, [adjust(set_temp_hp=2)]),
        ({}, {}, {"per_surge": 8, "ends_temp_hp": True}, [adjust(set_temp_hp=0)]),
        (
            {"hp": 30, "surges": 4},
            {"hp": 32, "surges": 3},
            {"per_surge": 8},
            [SURGE, adjust(hp=8, cause="s.0")],
        ),
        (
            {"hp": -3, "surges": 4},
            {"hp": 17, "surges": 2},
            {"per_surge": 8},
            [SURGE, SURGE, adjust(hp=8, cause="s.0"), adjust(hp=9, cause="s.1")],
        ),
        (
            {"hp": 3, "surges": 1},
            {"hp": 32, "surges": 8},
            {"extended_rest": True},
            [{"type": "rest", "hp": 32}],
        ),
    ],
)
def test_a_4e_change_is_recorded_as_it_was_meant(game, before, after, meant, actions):
    since = game.campaign.version
    sheet(game, before, after, id="s", max_hp=32, meant=meant)
    assert recorded(game, since) == actions


def test_a_rise_on_a_gurps_sheet_heals_to_the_maximum_and_shifts_the_rest(blank):
    blank.do("start", ruleset="gurps")
    blank.enroll("aust", ht=10, hp=7, max_hp=10)
    sheet(blank, {"hp": 7}, {"hp": 12}, max_hp=10)
    sheet(blank, {"hp": 12}, {"hp": 8}, max_hp=10)
    assert recorded(blank, 2) == [adjust(hp=3), adjust(shift=2), adjust(shift=-4)]
    assert (blank["aust"]["hp"], blank["aust"]["owed"]["hp"]) == (8, 0)


def test_damage_goes_to_the_oldest_hit_on_its_target_that_has_had_none(game):
    game.do("hit", id="typed", target="aust", damage=3, happened=NOON)
    game.do("hit", id="undone", target="aust", happened=NOON)
    game.do("undo")
    for id, target in [("other", "mira"), ("first", "aust"), ("second", "aust")]:
        game.do("hit", id=id, target=target, happened=NOON)
    assert [damage(game, id) for id in "abc"] == ["first", "second", None]


def test_damage_that_is_resisted_in_full_settles_its_hit(game):
    for id in ("resisted", "second"):
        game.do("hit", id=id, target="aust", happened=NOON)
    sheet(game, {"hp": 32}, {"hp": 32}, id="none", meant={"hp": 0})
    assert game.row("none")["headline"] == "Aust takes no damage"
    assert (game.row("none")["command"]["cause"], damage(game, "some")) == ("resisted", "second")


def test_a_hit_of_an_earlier_turn_or_of_long_ago_is_no_cause(game):
    game.do("hit", id="old", target="aust", happened=NOON)
    assert damage(game, "late", NOON + 10 * MINUTE + 1) is None
    game.do("hit", id="new", target="aust", happened=NOON)
    game.do("turn", target="mira")
    assert damage(game, "next") is None


def test_nothing_is_guessed_for_a_named_cause_or_for_a_sender_who_gives_no_time(game):
    game.do("hit", id="hit", target="aust", happened=NOON)
    seen = {"target": "aust", "hp": -2, "observed": {"hp": -2}}
    game.do("adjust", id="untimed", **seen)
    game.do("adjust", id="none", cause=None, happened=NOON, **seen)
    game.do("adjust", id="unseen", target="aust", hp=-2, happened=NOON)
    assert [game.row(id)["command"].get("cause") for id in ("untimed", "none", "unseen")] == [None] * 3
    assert damage(game, "ongoing", ongoing=True) is None
    game.do("adjust", id="timed", happened=NOON, **seen)
    assert game.row("timed")["command"]["cause"] == "hit"


@pytest.mark.parametrize(("seconds", "cause"), [(15, "price"), (16, None)])
def test_a_surge_takes_the_healing_that_came_just_before_it(game, seconds, cause):
    sheet(game, {"hp": 10}, {"hp": 18}, id="healing", meant={"hp": 8})
    first = sheet(game, {"surges": 4}, {"surges": 3}, NOON + seconds * 1000, id="price")
    assert game.row("healing")["command"].get("cause") == cause
    assert sheet(game, {"surges": 4}, {"surges": 3}, NOON, id="price") == first


def test_a_change_that_is_sent_again_keeps_its_first_guess(game):
    for id in ("first", "second"):
        game.do("hit", id=id, target="aust", happened=NOON)
    assert damage(game, "d") == damage(game, "d", NOON + MINUTE) == "first"
    other = {"target": "aust", "observed": {"hp": -3}, "after": {"hp": 29}}
    assert game.refusal("sheet", id="d", **other)["code"] == "id_reused"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"observed": {"surges": 2}}, "nothing that the ledger keeps"),
        ({"observed": {"surges": -(2**60)}}, "more than 1,000 actions"),
        ({"observed": {"hp": 2**60}}, "1,000,000"),
        ({"observed": {"hp": 1}, "meant": {"wish": 1}}, "wish"),
    ],
)
def test_a_change_that_cannot_be_recorded_says_why(game, fields, words):
    assert words in game.refusal("sheet", target="aust", after={}, **fields)["message"]


def test_a_batch_holds_no_change_of_a_sheet(game):
    change = {"type": "sheet", "target": "aust", "observed": {"hp": 1}, "after": {"hp": 2}}
    assert "no change of a sheet" in game.refusal("batch", commands=[change])["message"]


class AtSheets(Fight):
    """A fight in which sheets report too."""

    def _action(self):
        if self._maybe(0.7):
            return super()._action()
        between = self.chance.randint
        observed = {"hp": between(-9, 9), "surges": between(-2, 0) * self._maybe(0.3)}
        meant = self._some(hp=observed["hp"], per_surge=5) if self.ruleset == "dnd4e" else {}
        change = {"type": "sheet", "target": self._anyone(), "observed": observed, "after": {"hp": 12}}
        return change | {"meant": meant, "happened": 0} | self._some(0.2, secret=True)


@settings(SEEDED, max_examples=20)
@given(fights())
def test_a_change_leaves_just_the_plain_commands_that_it_was_taken_for(new_campaign, fight):
    """So all that is promised of those holds for it: corrections, previews and secrets."""
    real, spelled_out = Game(new_campaign()), Game(new_campaign())
    for command in AtSheets(fight.ruleset, fight.chance).commands(real.campaign):
        since = real.campaign.version
        if real.campaign.send(command).ok:
            header = real.campaign.journal.entry(since + 1).header
            assert header.command["type"] != "sheet"
            assert spelled_out.campaign.send(header.command).ok
    assert real.state() == spelled_out.state()
    rows = [game.do("history", limit=500)["rows"] for game in (real, spelled_out)]
    told = [[(row["steps"], row["secret"], bool(row["players"])) for row in each] for each in rows]
    assert told[0] == told[1]
