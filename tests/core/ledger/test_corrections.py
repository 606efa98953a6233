import pytest

from tests.core.table import Table
from woundledger import Ledger


def test_undoing_a_mistaken_hit_works_the_healing_out_again(table):
    table.do("adjust", target="mira", set=10)
    table.do("hit", id="h1", target="mira", damage=15, dice={"save": 20})
    table.do("surge", target="mira")
    table.do("undo", action="h1")
    assert table["mira"]["hp"] == 22


def test_an_action_can_be_named_by_its_number(table):
    number = table.wound("aust", "speed")["number"]
    table.do("undo", action=number)
    assert table["aust"]["wounds"] == []


def test_a_bare_undo_passes_over_enrolments_idle_markers_and_the_undone(table):
    first = table.wound("aust", "speed")["number"]
    table.wound("mira", None, id="h2")
    table.do("choose", action="h2", penalty="speed")
    table.do("undo", action="h2")
    table.do("turn", target="aust")
    table.do("round")
    table.do("enroll", combatant="aust", stats={"speed": 7})
    assert table.do("undo")["corrects"] == [first]
    assert table.refusal("undo")["message"] == "There is nothing to undo."


def test_a_bare_undo_takes_a_miss_and_not_the_hit_before_it(table):
    table.wound("aust", "speed")
    missed = table.do("miss", target="aust")["number"]
    assert table.do("undo")["corrects"] == [missed]


def test_a_bare_redo_brings_back_the_latest_undone_first(table):
    older, newer = (table.wound("aust", "speed")["number"] for _ in range(2))
    table.do("undo")
    table.do("undo")
    assert [table.do("redo")["corrects"] for _ in range(2)] == [[older], [newer]]
    table.refusal("redo")


def test_a_batch_is_undone_whole_or_one_target_at_a_time(table):
    hits = [{"type": "hit", "id": each, "target": each, "damage": 5} for each in ("aust", "mira")]
    table.do("batch", id="burst", commands=hits)
    table.do("undo", action="mira")
    assert (table["aust"]["hp"], table["mira"]["hp"]) == (27, 48)
    table.do("undo")
    assert table["aust"]["hp"] == 32
    table.do("redo", action="burst")
    assert (table["aust"]["hp"], table["mira"]["hp"]) == (27, 43)


@pytest.mark.parametrize("kind", ["undo", "redo", "amend"])
@pytest.mark.parametrize("action", ["start", 2, "u1", "r1"])
def test_some_entries_cannot_be_corrected(table, kind, action):
    table.do("surge", target="aust")
    table.do("undo", id="u1")
    table.do("redo", id="r1")
    changes = {"changes": {"secret": True}} if kind == "amend" else {}
    assert table.refusal(kind, action=action, **changes)["code"] == "not_correctable"


def test_a_correction_that_would_do_nothing_is_refused(table):
    table.wound("aust", "speed", id="h1")
    assert table.refusal("redo", action="h1")["code"] == "nothing_to_do"
    assert table.refusal("choose", action="h1", penalty="speed")["code"] == "not_pending"
    table.do("undo")
    assert table.refusal("undo", action="h1")["code"] == "nothing_to_do"
    assert table.refusal("amend", action="h1", changes={"damage": 1})["code"] == "nothing_to_do"


@pytest.mark.parametrize(
    "changes",
    [
        {"id": "x"},
        {"type": "surge"},
        {"observed": {"hp": 1}},
        {"dmg": None},
        {"target": None},
        {"target": "x"},
        {"dice": {"save": 21}},
        {"dice": 3},
        {"target": "ogre"},
        {},
    ],
)
def test_an_amended_command_must_be_valid(table, changes):
    table.do("retire", target="ogre")
    table.wound("aust", "speed", id="h1")
    table.refusal("amend", action="h1", changes=changes)


def test_an_amendment_cannot_be_taken_from_under_one_that_needs_it(table):
    table.do("adjust", id="d", target="aust", hp=-3)
    table.do("amend", id="a1", action="d", changes={"hp": None, "shift": -3})
    table.do("amend", action="d", changes={"shift": -4})
    assert "invalid" in table.refusal("undo", action="a1")["message"]


def test_a_late_answer_takes_effect_at_its_own_place(table):
    table.wound("aust", None, id="h1")
    table.do("surge", target="aust")
    table.do("choose", id="c1", action="h1", penalty="speed")
    assert (table["aust"]["penalties"], table.options()) == ({}, {})
    table.do("undo", action="c1")
    assert list(table.options()) == ["h1"]


def test_the_only_penalty_on_offer_counts_as_named_from_then_on(table):
    table.wound("aust", "stealth", id="h1")
    table.do("undo")
    table.wound("aust", "speed")
    table.do("surge", target="aust")
    table.do("redo", action="h1")
    assert (table["aust"]["penalties"], table.options()) == ({"stealth": 1}, {})


def test_of_the_amendments_that_stand_the_later_wins(table):
    table.do("hit", id="h1", target="aust", damage=1)
    for damage in (2, 3):
        table.do("amend", id=f"a{damage}", action="h1", changes={"damage": damage})
    table.do("undo", action="a2")
    table.do("redo", action="a2")
    assert table["aust"]["hp"] == 29
    table.do("undo", action="a3")
    assert table["aust"]["hp"] == 30


def test_a_reroll_of_the_save_leaves_the_location(table):
    landed = table.do("hit", id="h1", target="aust", dice={"save": 1})["location"]
    table.do("amend", action="h1", changes={"dice": {"save": 15}})
    assert table.row("h1")["result"] == {"location": landed, "critical": False, "saved": True}


def test_no_seed_changes_a_recorded_die_or_one_that_a_correction_needs(tmp_path):
    def after(seed, *commands):
        with Ledger(tmp_path / "ledger.db", seed=seed) as ledger:
            table = Table(ledger.campaign())
            return [table.do(**command) for command in commands][-1]

    after(1, {"type": "start", "ruleset": "dnd4e"}, {"type": "enroll", "combatant": "aust"})
    landed = after(2, {"type": "hit", "id": "h1", "target": "aust", "critical": True})["steps"][0]
    preview = {"type": "amend", "action": "h1", "changes": {"critical": False}, "preview": True}
    [told] = {after(seed, preview)["consequences"][-1] for seed in (None, 3, 4, 5)}
    assert f"{landed}; save d20" in told


def test_a_hit_can_move_to_someone_who_was_enrolled_after_it(table):
    table.wound("aust", "speed", id="h1", damage=4)
    table.enroll("kit", max_hp=20)
    table.do("amend", action="h1", changes={"target": "kit"})
    assert (table["kit"]["hp"], table["kit"]["penalties"], table["aust"]["hp"]) == (16, {"speed": 1}, 32)


def test_an_action_that_moved_with_nothing_to_do_wakes_when_it_has(table):
    table.wound("mira", "speed", id="h1")
    table.do("undo")
    table.wound("aust", "speed")
    table.do("treat", id="t1", target="aust")
    table.do("amend", action="t1", changes={"target": "mira"})
    table.do("redo", action="h1")
    assert (table["aust"]["penalties"], table["mira"]["penalties"]) == ({"speed": 1}, {})


def test_a_hit_is_picked_by_the_side_that_its_attacker_was_on_at_the_time(table):
    table.do("tables", options={"foes_pick": True})
    table.do("enroll", id="turned", combatant="mira", side="foe")
    table.do("undo", action="turned")
    table.wound("aust", None, id="h1", attacker="mira")
    table.do("enroll", combatant="mira", side="foe")
    table.do("amend", action="h1", changes={"damage": 1})
    assert list(table.options()) == ["h1"]
    table.do("redo", action="turned")
    assert (table.options(), table["aust"]["penalties"]) == ({}, {"speed": 1})


class TestCause:
    @pytest.fixture(autouse=True)
    def _detected_hit(self, table):
        table.do("hit", id="h1", target="aust", dice={"save": 20})
        table.do("adjust", id="d1", target="aust", hp=-9, cause="h1", observed={"hp": -9})

    def test_damage_follows_its_hit_and_both_sheets_are_owed_the_difference(self, table):
        assert table["aust"]["owed"]["hp"] == 0
        linked = table.do("amend", action="h1", changes={"target": "mira"})["linked"]
        assert [(entry["action"], entry["kept"]) for entry in linked] == [("d1", False)]
        assert [(table[each]["hp"], table[each]["owed"]["hp"]) for each in ("aust", "mira")] == [
            (32, 9),
            (39, -9),
        ]

    def test_damage_that_is_kept_stays_where_it_is(self, table):
        table.do("amend", action="h1", changes={"target": "mira"})
        assert table.do("undo", action="h1", keep=["d1"])["linked"][0]["kept"]
        assert (table["aust"]["hp"], table["mira"]["hp"]) == (32, 39)

    @pytest.mark.parametrize("back", [{"type": "redo"}, {"type": "rewind", "action": "d1"}])
    def test_damage_that_was_kept_goes_with_its_hit_again_once_that_is_back(self, table, back):
        table.do("undo", action="h1", keep=["d1"])
        assert table.do(**back)["corrects"] == [5]
        table.do("undo", action="h1")
        assert table["aust"]["hp"] == 32

    def test_redoing_a_rewind_keeps_what_was_kept(self, table):
        table.do("undo", action="h1", keep=["d1"])
        table.do("rewind", action="d1")
        table.do("redo")
        assert (table["aust"]["hp"], table.row("h1")["stands"]) == (23, False)

    def test_damage_cannot_be_moved_against_its_cause(self, table):
        table.do("amend", action="h1", changes={"target": "mira"})
        assert (
            "remove its cause" in table.refusal("amend", action="d1", changes={"target": "aust"})["message"]
        )
        table.do("amend", action="d1", changes={"target": "aust", "cause": None})
        assert table["aust"]["hp"] == 23

    def test_only_what_the_correction_touches_can_be_kept(self, table):
        table.do("hit", id="h2", target="aust")
        table.refusal("undo", action="h2", keep=["d1"])

    def test_damage_that_arrives_after_its_hit_was_undone_is_owed_back(self, table):
        table.do("undo", action="h1")
        table.do("adjust", target="aust", hp=-2, cause="h1", observed={"hp": -2})
        assert (table["aust"]["hp"], table["aust"]["owed"]["hp"]) == (32, 11)
        table.do("redo")
        assert (table["aust"]["hp"], table["aust"]["owed"]["hp"]) == (21, 0)


def test_an_undone_surge_is_owed_back_and_a_lost_one_is_not(table):
    table.do("surge", id="s1", target="aust", healing=0, observed={"surges": -1})
    table.do("amend", action="s1", changes={"lost": True})
    assert table["aust"]["owed"]["surges"] == 0
    table.do("undo", action="s1")
    assert table["aust"]["owed"]["surges"] == 1


def test_what_an_enrolment_reports_is_not_owed(table):
    table.enroll("kit")
    table.do("enroll", combatant="kit", stats={"max_hp": 20, "temp_hp": 3})
    assert table["kit"]["owed"] == {"hp": 0, "temp_hp": 0, "surges": 0}


class TestRewind:
    @pytest.fixture(autouse=True)
    def _two_rounds(self, table):
        table.do("begin")
        table.wound("aust", "speed", id="h1")
        table.do("round", id="round-2")
        table.wound("mira", "speed")
        table.do("enroll", combatant="mira", stats={"speed": 7})
        table.do("undo", action="h1")

    @pytest.mark.parametrize("point", [{"round": 2}, {"action": "h1"}])
    def test_it_takes_back_all_since_but_enrolments_and_one_redo_restores_it(self, table, point):
        before = table.state()
        table.do("rewind", id="r", **point)
        assert (table["aust"]["effective"]["speed"], table["mira"]["effective"]["speed"]) == (5, 7)
        table.do("redo", action="r")
        assert table.state() == before

    def test_it_takes_the_round_back_and_its_redo_forward(self, table):
        table.do("round")
        table.do("rewind", id="r1", round=2)
        table.do("redo", id="r2")
        assert (table.row("r1")["round"], table.row("r2")["round"]) == (2, 3)
        table.do("rewind", round=1)
        assert table.do("round")["headline"] == "Round 2"

    def test_it_knows_only_the_rounds_of_the_latest_encounter(self, table):
        table.do("begin")
        assert table.refusal("rewind", round=2)["code"] == "unknown_round"


class TestConfirming:
    @pytest.fixture
    def digest(self, table):
        table.wound("aust", "speed", id="h1", damage=5)
        return table.do("undo", action="h1", preview=True)["digest"]

    def test_a_preview_holds_while_others_are_hit(self, table, digest):
        table.wound("mira", "speed")
        assert table.do("undo", action="h1", expect=digest)["digest"] == digest

    def test_a_stale_preview_is_shown_anew(self, table, digest):
        table.do("adjust", target="aust", hp=-3)
        preview = table.refusal("undo", action="h1", expect=digest)["preview"]
        assert preview["consequences"] == ["Aust: 24 to 29 hit points, speed 5 to 6."]
        table.do("undo", action="h1", expect=preview["digest"])


def test_a_correction_reads_no_more_entries_in_a_long_campaign_than_in_a_short_one(tmp_path):
    def entries_read(length):
        with Ledger(tmp_path / f"{length}.db") as ledger:
            table = Table(ledger.campaign())
            table.do("start", ruleset="dnd4e")
            table.enroll("aust", max_hp=30)
            table.do("batch", commands=[{"type": "adjust", "target": "aust", "shift": 1}] * length)
            journal, read = table.campaign.journal, set()
            entry = journal.entry
            journal.entry = lambda number: read.add(number) or entry(number)
            table.do("undo", action=journal.version - 9)
            return len(read)

    assert entries_read(1000) == entries_read(50) < 20
