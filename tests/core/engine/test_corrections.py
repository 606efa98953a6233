import pytest

from tests.core.game import Game
from woundledger import Ledger


def test_undoing_a_mistaken_hit_works_the_healing_out_again(game):
    game.do("adjust", target="mira", set=10)
    game.do("hit", id="h1", target="mira", damage=15, dice={"save": 20})
    game.do("surge", target="mira")
    game.do("undo", action="h1")
    assert game["mira"]["hp"] == 22


def test_an_action_can_be_named_by_its_number(game):
    number = game.wound("aust", "speed")["number"]
    game.do("undo", action=number)
    assert game["aust"]["wounds"] == []


def test_a_bare_undo_passes_over_enrolments_idle_markers_and_the_undone(game):
    first = game.wound("aust", "speed")["number"]
    game.wound("mira", None, id="h2")
    game.do("choose", action="h2", penalty="speed")
    game.do("undo", action="h2")
    game.do("turn", target="aust")
    game.do("round")
    game.do("enroll", combatant="aust", stats={"speed": 7})
    assert game.do("undo")["corrects"] == [first]
    assert game.refusal("undo")["message"] == "There is nothing to undo."


def test_a_bare_undo_takes_a_miss_and_not_the_hit_before_it(game):
    game.wound("aust", "speed")
    missed = game.do("miss", target="aust")["number"]
    assert game.do("undo")["corrects"] == [missed]


def test_a_bare_redo_brings_back_the_latest_undone_first(game):
    older, newer = (game.wound("aust", "speed")["number"] for _ in range(2))
    game.do("undo")
    game.do("undo")
    assert [game.do("redo")["corrects"] for _ in range(2)] == [[older], [newer]]
    assert game.refusal("redo")["message"] == "There is nothing to redo."


def test_a_batch_is_undone_whole_or_one_target_at_a_time(game):
    hits = [{"type": "hit", "id": each, "target": each, "damage": 5} for each in ("aust", "mira")]
    game.do("batch", id="burst", commands=hits)
    game.do("undo", action="mira")
    assert (game["aust"]["hp"], game["mira"]["hp"]) == (27, 48)
    game.do("undo")
    assert game["aust"]["hp"] == 32
    game.do("redo", action="burst")
    assert (game["aust"]["hp"], game["mira"]["hp"]) == (27, 43)


@pytest.mark.parametrize("kind", ["undo", "redo", "amend"])
@pytest.mark.parametrize("action", ["start", 2, "u1", "r1"])
def test_some_entries_cannot_be_corrected(game, kind, action):
    game.do("surge", target="aust")
    game.do("undo", id="u1")
    game.do("redo", id="r1")
    changes = {"changes": {"secret": True}} if kind == "amend" else {}
    assert game.refusal(kind, action=action, **changes)["code"] == "not_correctable"


def test_a_correction_that_would_do_nothing_is_refused(game):
    game.wound("aust", "speed", id="h1")
    assert game.refusal("redo", action="h1")["code"] == "nothing_to_do"
    assert game.refusal("choose", action="h1", penalty="speed")["code"] == "not_pending"
    game.do("undo")
    assert game.refusal("undo", action="h1")["code"] == "nothing_to_do"
    assert game.refusal("amend", action="h1", changes={"damage": 1})["code"] == "nothing_to_do"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"id": "x"}, "cannot change 'id'"),
        ({"type": "surge"}, "cannot change 'type'"),
        ({"observed": {"hp": 1}}, "cannot change 'observed'"),
        ({"dmg": None}, "No field 'dmg'"),
        ({"target": None}, "target is missing"),
        ({"target": "x"}, "No combatant 'x'"),
        ({"dice": {"save": 21}}, "cannot show 21"),
        ({"dice": 3}, "dice must be a set of named values"),
        ({"target": "ogre"}, "Ogre has retired"),
        ({}, "changes must not be empty"),
    ],
)
def test_an_amended_command_must_be_valid(game, changes, cause):
    game.do("retire", target="ogre")
    game.wound("aust", "speed", id="h1")
    assert cause in game.refusal("amend", action="h1", changes=changes)["message"]


def test_an_amendment_cannot_be_taken_from_under_one_that_needs_it(game):
    game.do("adjust", id="d", target="aust", hp=-3)
    game.do("amend", id="a1", action="d", changes={"hp": None, "shift": -3})
    game.do("amend", action="d", changes={"shift": -4})
    assert "invalid" in game.refusal("undo", action="a1")["message"]


def test_a_late_answer_takes_effect_at_its_own_place(game):
    game.wound("aust", None, id="h1")
    game.do("surge", target="aust")
    game.do("choose", id="c1", action="h1", penalty="speed")
    assert (game["aust"]["penalties"], game.options()) == ({}, {})
    game.do("undo", action="c1")
    assert list(game.options()) == ["h1"]


def test_the_only_penalty_on_offer_counts_as_named_from_then_on(game):
    game.wound("aust", "stealth", id="h1")
    game.do("undo")
    game.wound("aust", "speed")
    game.do("surge", target="aust")
    game.do("redo", action="h1")
    assert (game["aust"]["penalties"], game.options()) == ({"stealth": 1}, {})


def test_of_the_amendments_that_stand_the_later_wins(game):
    game.do("hit", id="h1", target="aust", damage=1)
    for damage in (2, 3):
        game.do("amend", id=f"a{damage}", action="h1", changes={"damage": damage})
    game.do("undo", action="a2")
    game.do("redo", action="a2")
    assert game["aust"]["hp"] == 29
    game.do("undo", action="a3")
    assert game["aust"]["hp"] == 30


def test_a_reroll_of_the_save_leaves_the_location(game):
    landed = game.do("hit", id="h1", target="aust", dice={"save": 1})["location"]
    game.do("amend", action="h1", changes={"dice": {"save": 15}})
    assert game.row("h1")["result"] == {"location": landed, "critical": False, "saved": True}


def test_no_seed_changes_a_recorded_die_or_one_that_a_correction_needs(tmp_path):
    def after(seed, *commands):
        with Ledger(tmp_path / "ledger.db", seed=seed) as ledger:
            game = Game(ledger.campaign())
            return [game.do(**command) for command in commands][-1]

    after(1, {"type": "start", "ruleset": "dnd4e"}, {"type": "enroll", "combatant": "aust"})
    landed = after(2, {"type": "hit", "id": "h1", "target": "aust", "critical": True})["steps"][0]
    preview = {"type": "amend", "action": "h1", "changes": {"critical": False}, "preview": True}
    [told] = {after(seed, preview)["consequences"][-1] for seed in (None, 3, 4, 5)}
    assert f"{landed}; save d20" in told


def test_a_hit_can_move_to_someone_who_was_enrolled_after_it(game):
    game.wound("aust", "speed", id="h1", damage=4)
    game.enroll("kit", max_hp=20)
    game.do("amend", action="h1", changes={"target": "kit"})
    assert (game["kit"]["hp"], game["kit"]["penalties"], game["aust"]["hp"]) == (16, {"speed": 1}, 32)


def test_an_action_that_moved_with_nothing_to_do_wakes_when_it_has(game):
    game.wound("mira", "speed", id="h1")
    game.do("undo")
    game.wound("aust", "speed")
    game.do("treat", id="t1", target="aust")
    game.do("amend", action="t1", changes={"target": "mira"})
    game.do("redo", action="h1")
    assert (game["aust"]["penalties"], game["mira"]["penalties"]) == ({"speed": 1}, {})


def test_a_hit_is_picked_by_the_side_that_its_attacker_was_on_at_the_time(game):
    game.do("tables", options={"foes_pick": True})
    game.do("enroll", id="turned", combatant="mira", side="foe")
    game.do("undo", action="turned")
    game.wound("aust", None, id="h1", attacker="mira")
    game.do("enroll", combatant="mira", side="foe")
    game.do("amend", action="h1", changes={"damage": 1})
    assert list(game.options()) == ["h1"]
    game.do("redo", action="turned")
    assert (game.options(), game["aust"]["penalties"]) == ({}, {"speed": 1})


class TestCause:
    @pytest.fixture(autouse=True)
    def _detected_hit(self, game):
        game.do("hit", id="h1", target="aust", dice={"save": 20})
        game.do("adjust", id="d1", target="aust", hp=-9, cause="h1", observed={"hp": -9})

    def test_damage_follows_its_hit_and_both_sheets_are_owed_the_difference(self, game):
        assert game["aust"]["owed"]["hp"] == 0
        linked = game.do("amend", action="h1", changes={"target": "mira"})["linked"]
        assert [(entry["action"], entry["kept"]) for entry in linked] == [("d1", False)]
        assert [(game[each]["hp"], game[each]["owed"]["hp"]) for each in ("aust", "mira")] == [
            (32, 9),
            (39, -9),
        ]

    def test_damage_that_is_kept_stays_where_it_is(self, game):
        game.do("amend", action="h1", changes={"target": "mira"})
        assert game.do("undo", action="h1", keep=["d1"])["linked"][0]["kept"]
        assert (game["aust"]["hp"], game["mira"]["hp"]) == (32, 39)

    @pytest.mark.parametrize("back", [{"type": "redo"}, {"type": "rewind", "action": "d1"}])
    def test_damage_that_was_kept_goes_with_its_hit_again_once_that_is_back(self, game, back):
        game.do("undo", action="h1", keep=["d1"])
        assert game.do(**back)["corrects"] == [5]
        game.do("undo", action="h1")
        assert game["aust"]["hp"] == 32

    def test_redoing_a_rewind_keeps_what_was_kept(self, game):
        game.do("undo", action="h1", keep=["d1"])
        game.do("rewind", action="d1")
        game.do("redo")
        assert (game["aust"]["hp"], game.row("h1")["stands"]) == (23, False)

    def test_damage_cannot_be_moved_against_its_cause(self, game):
        game.do("amend", action="h1", changes={"target": "mira"})
        assert "remove its cause" in game.refusal("amend", action="d1", changes={"target": "aust"})["message"]
        game.do("amend", action="d1", changes={"target": "aust", "cause": None})
        assert game["aust"]["hp"] == 23

    def test_only_what_the_correction_touches_can_be_kept(self, game):
        game.do("hit", id="h2", target="aust")
        assert "does not touch its cause" in game.refusal("undo", action="h2", keep=["d1"])["message"]

    def test_damage_that_arrives_after_its_hit_was_undone_is_owed_back(self, game):
        game.do("undo", action="h1")
        game.do("adjust", target="aust", hp=-2, cause="h1", observed={"hp": -2})
        assert (game["aust"]["hp"], game["aust"]["owed"]["hp"]) == (32, 11)
        game.do("redo")
        assert (game["aust"]["hp"], game["aust"]["owed"]["hp"]) == (21, 0)


def test_an_undone_surge_is_owed_back_and_a_lost_one_is_not(game):
    game.do("surge", id="s1", target="aust", healing=0, observed={"surges": -1})
    game.do("amend", action="s1", changes={"lost": True})
    assert game["aust"]["owed"]["surges"] == 0
    game.do("undo", action="s1")
    assert game["aust"]["owed"]["surges"] == 1


def test_what_an_enrolment_reports_is_not_owed(game):
    game.enroll("kit")
    game.do("enroll", combatant="kit", stats={"max_hp": 20, "temp_hp": 3})
    assert game["kit"]["owed"] == {"hp": 0, "temp_hp": 0, "surges": 0}


class TestRewind:
    @pytest.fixture(autouse=True)
    def _two_rounds(self, game):
        game.do("begin")
        game.wound("aust", "speed", id="h1")
        game.do("round", id="round-2")
        game.wound("mira", "speed")
        game.do("enroll", combatant="mira", stats={"speed": 7})
        game.do("undo", action="h1")

    @pytest.mark.parametrize("point", [{"round": 2}, {"action": "h1"}])
    def test_it_takes_back_all_since_but_enrolments_and_one_redo_restores_it(self, game, point):
        before = game.state()
        game.do("rewind", id="r", **point)
        assert (game["aust"]["effective"]["speed"], game["mira"]["effective"]["speed"]) == (5, 7)
        game.do("redo", action="r")
        assert game.state() == before

    def test_it_takes_the_round_back_and_its_redo_forward(self, game):
        game.do("round")
        game.do("rewind", id="r1", round=2)
        game.do("redo", id="r2")
        assert (game.row("r1")["round"], game.row("r2")["round"]) == (2, 3)
        game.do("rewind", round=1)
        assert game.do("round")["headline"] == "Round 2"

    def test_it_knows_only_the_rounds_of_the_latest_encounter(self, game):
        game.do("begin")
        assert game.refusal("rewind", round=2)["code"] == "unknown_round"


class TestConfirming:
    @pytest.fixture
    def digest(self, game):
        game.wound("aust", "speed", id="h1", damage=5)
        return game.do("undo", action="h1", preview=True)["digest"]

    def test_a_preview_holds_while_others_are_hit(self, game, digest):
        game.wound("mira", "speed")
        assert game.do("undo", action="h1", expect=digest)["digest"] == digest

    def test_a_stale_preview_is_shown_anew(self, game, digest):
        game.do("adjust", target="aust", hp=-3)
        preview = game.refusal("undo", action="h1", expect=digest)["preview"]
        assert preview["consequences"] == ["Aust: 24 to 29 hit points, speed 5 to 6."]
        game.do("undo", action="h1", expect=preview["digest"])


def test_a_correction_reads_no_more_entries_in_a_long_campaign_than_in_a_short_one(tmp_path):
    def entries_read(length):
        with Ledger(tmp_path / f"{length}.db") as ledger:
            game = Game(ledger.campaign())
            game.do("start", ruleset="dnd4e")
            game.enroll("aust", max_hp=30)
            game.do("batch", commands=[{"type": "adjust", "target": "aust", "shift": 1}] * length)
            journal, read = game.campaign.journal, set()
            entry = journal.entry
            journal.entry = lambda number: read.add(number) or entry(number)
            game.do("undo", action=journal.version - 9)
            return len(read)

    assert entries_read(1000) == entries_read(50) < 20


def test_a_rewind_keeps_a_miss_that_has_proved_a_hit_unless_it_goes_back_before_it(game):
    game.wound("mira", "speed", id="first")
    game.do("miss", id="swing", target="aust", attacker="ogre")
    game.wound("mira", "speed", id="later")
    game.do("amend", action="swing", changes={"type": "hit", "damage": 5})
    game.do("rewind", action="swing")
    assert (game.row("swing")["type"], game.row("swing")["stands"]) == ("hit", True)
    assert not game.row("later")["stands"]
    game.do("rewind", action="first")
    assert not game.row("swing")["stands"]
