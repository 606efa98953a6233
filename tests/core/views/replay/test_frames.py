from itertools import pairwise

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from tests.core.fights import SEEDED, fights
from tests.core.views.replay.oracle import held_at, play
from woundledger import RefusalError
from woundledger.engine.timeline import state_of
from woundledger.rules.dnd4e import Dnd4e
from woundledger.views.encounters import encounters
from woundledger.views.replay import ReplayRequest, compile_replay, numbered_replay


def headlines(frames):
    return [frame.headline for frame in frames]


def last_seen(frames):
    statuses = {}
    for frame in frames:
        statuses |= frame.statuses
    return {status.name: status for status in statuses.values()}


@settings(SEEDED, max_examples=30)
@given(fight=fights(length=60))
def test_every_frame_agrees_with_the_ledger(new_campaign, fight):
    campaign = new_campaign()
    play(fight, campaign)
    for for_players in (False, True):
        replay = numbered_replay(campaign.journal, ReplayRequest("Campaign", for_players=for_players))
        for view in ("corrected", "table"):
            statuses = {}
            for frame, following in pairwise([*getattr(replay, view), None]):
                statuses |= frame.statuses
                held = list(held_at(campaign.journal, frame.moment, view, for_players))
                shown = [statuses[who] for who in replay.scenes[frame.scene].cast]
                if not following or following.scene != frame.scene:
                    # A scene's last frame has the hit points that it ends on: see test_secrets.py.
                    held, shown = (
                        [replace(each, hp=0, max_hp=0, temp_hp=0) for each in own] for own in (held, shown)
                    )
                assert all(each in held for each in shown), frame


@settings(SEEDED, max_examples=30)
@given(fight=fights(length=60))
def test_one_encounter_shows_what_the_campaign_does_and_names_no_foe_to_players(new_campaign, fight):
    campaign = new_campaign()
    play(fight, campaign)
    journal = campaign.journal
    whole = {frame.moment: frame for frame in numbered_replay(journal, ReplayRequest("Campaign")).corrected}
    foes = [own.name for each in journal.index.enrolments if (own := state_of(journal, each)).side == "foe"]
    for encounter in encounters(journal):
        for frame in numbered_replay(journal, ReplayRequest("Campaign", encounter.number)).corrected:
            if frame.kind not in ("begin", "enroll"):
                assert (frame.headline, frame.steps) == (
                    whole[frame.moment].headline,
                    whole[frame.moment].steps,
                )
        seen = repr(
            compile_replay(journal, ReplayRequest("Campaign", encounter.number, for_players=True))
        ).lower()
        assert not any(name.lower() in seen for name in foes)


def test_both_views_end_in_the_state_of_the_ledger(game, replay):
    game.wound("aust", "speed", attacker="ogre", damage=30, id="wrong")
    game.do("surge", target="aust")
    game.do("amend", action="wrong", changes={"target": "mira"})
    held = {each["name"]: (each["hp"], each["summary"]) for each in game.state()["combatants"].values()}
    for frames in (replay().corrected, replay().table):
        assert {name: (own.hp, own.summary) for name, own in last_seen(frames).items()} == held


def test_a_replay_runs_no_rules(game, replay, monkeypatch):
    game.wound("aust", "speed", id="blow")
    game.do("undo")
    game.do("redo")
    before = replay()
    monkeypatch.setattr(Dnd4e, "decide", None)
    assert replay() == before


def test_last_weeks_fight_is_unchanged_by_new_stats_and_tables(game, replay):
    game.do("begin", name="Last week")
    game.wound("aust", "speed", attacker="ogre", damage=5)
    game.do("end")
    before = replay(encounter="last")
    game.do("enroll", combatant="aust", name="Aust the Bold", stats={"speed": 9, "max_hp": 50})
    game.do("tables", tables=game.do("rules")["tables"] | {"save_target": 15})
    game.do("retire", target="ogre")
    assert replay(encounter="last") == before


def test_a_pick_is_part_of_the_hit_as_corrected_and_a_moment_of_its_own_at_the_table(game, replay):
    game.do("hit", id="blow", attacker="aust", target="ogre", dice={"location": 1, "save": 1})
    game.do("choose", action="blow", penalty="speed")
    assert [(frame.kind, frame.wounds) for frame in replay().corrected[1:]] == [("hit", ["speed -1"])]
    assert [(frame.kind, frame.wounds) for frame in replay().table[1:]] == [("hit", []), ("choose", [])]


def test_an_undo_strikes_a_hit_with_its_damage_and_a_redo_restores_both(game, replay):
    game.wound("aust", "speed", id="blow")
    game.do("adjust", target="aust", hp=-4, cause="blow")
    game.do("undo", action="blow")
    game.do("redo")
    undo, redo = replay().table[-2:]
    assert (undo.strikes, undo.restores, redo.strikes, redo.restores) == ([5, 6], [], [], [5, 6])


def test_an_amendment_that_is_undone_is_struck_and_its_hit_is_not(game, replay):
    game.wound("aust", "speed", id="blow")
    game.do("amend", id="second thoughts", action="blow", changes={"damage": 3})
    game.do("undo", action="second thoughts")
    assert replay().table[-1].strikes == [6]


def test_a_correction_made_after_the_fight_closes_its_table_view(game, replay):
    game.do("begin", name="First")
    game.wound("aust", "speed", damage=10, id="wrong")
    game.do("begin", name="Second")
    game.do("adjust", target="aust", hp=-3)
    game.do("undo", action="wrong")
    first = replay(encounter="first")
    assert headlines(first.corrected) == ["First begins"]
    assert headlines(first.table) == ["First begins", "Aust is hit", "Undo #6 (Aust is hit)"]
    assert last_seen(first.table)["Aust"].hp == 32


def test_those_who_come_together_take_one_frame(game, replay):
    game.do("begin", name="Ambush")
    game.enroll("scout", side="foe")
    game.do("miss", target="aust", attacker="scout")
    game.enroll("wolf", side="foe")
    game.do("round")
    game.enroll("bat", side="foe")
    game.enroll("rat", side="foe")
    frames = replay().corrected
    assert headlines(frames) == [
        *("Ambush begins", "Scout misses Aust", "Wolf arrives", "Round 2", "Newcomers arrive")
    ]
    presences = {name: own.presence for name, own in last_seen(frames[:1]).items()}
    assert [name for name in presences if presences[name] == "awaited"] == ["Wolf", "Bat", "Rat"]


def test_an_encounter_leaves_out_the_foes_of_other_days(game, replay):
    game.do("begin")
    game.wound("aust", "speed")
    assert [member.name for member in replay(encounter="last").cast] == ["Aust", "Mira"]


def test_a_campaign_has_a_scene_between_encounters_only_if_something_happened(game, replay):
    for kind in ("begin", "end", "begin", "end"):
        game.do(kind)
    game.do("surge", target="aust")
    assert [scene.name for scene in replay().scenes] == ["Encounter 1", "Encounter 2", "Between encounters"]


@pytest.mark.parametrize("reference", [5, "5", "#5", "The Bridge", " the bridge "])
def test_an_encounter_is_found_by_number_or_name(game, replay, reference):
    game.do("begin", name="The bridge")
    game.do("begin", name="The cave")
    assert replay(encounter=reference).title == "The bridge"


@pytest.mark.parametrize(
    ("reference", "hint"), [("The brigde", "Did you mean 'The bridge'"), (2, "The latest is 5")]
)
def test_an_unknown_encounter_is_refused_with_a_hint(game, replay, reference, hint):
    game.do("begin", name="The bridge")
    with pytest.raises(RefusalError, match=hint) as refused:
        replay(encounter=reference)
    assert refused.value.code == "unknown_encounter"


def test_progress_rises_to_the_number_of_entries(game):
    reports = []
    compile_replay(game.campaign.journal, ReplayRequest("Campaign"), lambda *report: reports.append(report))
    assert reports == sorted(reports)
    assert reports[-1] == (4, 4)


def test_a_scene_that_ends_on_a_lowered_maximum_shows_it_with_the_hit_points(new_campaign):
    campaign = new_campaign()
    for command in (
        {"type": "start", "ruleset": "dnd4e"},
        {"type": "enroll", "combatant": "kit", "stats": {"max_hp": 11}},
        {"type": "miss", "target": "kit"},
        {"type": "enroll", "combatant": "kit", "stats": {"max_hp": 8}},
    ):
        assert campaign.send(command).ok
    [kit] = compile_replay(campaign.journal, ReplayRequest("Fight")).corrected[-1].statuses.values()
    assert (kit.hp, kit.max_hp) == (8, 8)
