"""Marks of death in Foundry, and death in the ledger, follow each other."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import HP, light

FAILED = "system.details.deathsavefail"


def life(fight, creature):
    """The ledger's word, the sheet's hit points, and the skulls on the token."""
    fight.settle()
    skulls = sum("dead" in effect["statuses"] for effect in fight.gm.effects(creature))
    return fight.bridge.combatant(creature)["vitality"], fight.gm.read(creature, HP), skulls


def verdicts(fight):
    return [row["type"] for row in fight.rows("slay", "revive")]


def test_the_trackers_skull_slays_once_and_taking_it_back_keeps_the_hit_points(fight):
    gm, corvac = fight.gm, fight.corvac
    gm.start_combat({fight.aust: 20, corvac: 10})
    gm.damage(corvac, 7)
    gm.toggle_defeated(corvac)
    assert life(fight, corvac) == ("dead", 33, 1)
    gm.toggle_defeated(corvac)
    assert life(fight, corvac) == ("up", 33, 0)
    assert (verdicts(fight), gm.notifications) == (["slay", "revive"], [])


def test_undoing_a_slay_takes_off_the_gms_own_marks(fight):
    gm, corvac = fight.gm, fight.corvac
    gm.start_combat({fight.aust: 20, corvac: 10})
    gm.toggle_defeated(corvac)
    fight.settle()
    gm.reload()
    fight.undo(fight.rows("slay")[0])
    assert life(fight, corvac) == ("up", 40, 0)
    assert gm.eval("game.combat.turns.map(({ isDefeated }) => isDefeated)") == [False, False]
    assert verdicts(fight) == ["slay"]


@pytest.mark.parametrize("outage", [False, True])
def test_marking_one_that_a_blow_has_killed_does_not_outlive_the_blow(fight, outage):
    gm, corvac = fight.gm, fight.corvac
    gm.start_combat({fight.aust: 20, corvac: 10})
    if outage:
        fight.stop_bridge()
    gm.damage(corvac, 45)
    fight.settle()
    gm.eval("async () => void await game.combat.turns[1].update({ defeated: true })")
    gm.toggle_status(corvac, "dead", active=True)
    if outage:
        light(gm).click()
        expect(gm.page.get_by_text("Death: Corvac")).to_have_count(2)
        fight.start_bridge()
    assert life(fight, corvac) == ("dead", -5, 1)
    fight.undo(fight.rows("adjust")[0])
    assert life(fight, corvac) == ("up", 40, 0)
    assert (verdicts(fight), gm.eval("game.combat.turns[1].isDefeated")) == ([], False)


def test_taking_the_skull_off_one_that_died_of_its_wounds_leaves_it_one_hit_point(fight):
    fight.gm.damage(fight.corvac, 45)
    fight.settle()
    fight.gm.toggle_status(fight.corvac, "dead", active=False)
    assert life(fight, fight.corvac) == ("up", 1, 0)


def test_a_player_cannot_take_off_the_ledgers_skull(fight):
    ann = fight.join("ann")
    fight.macro("slay", fight.aust)
    ann.toggle_status(fight.aust, "dead", active=False)
    assert life(fight, fight.aust) == ("dead", 48, 1)
    fight.macro("revive", fight.aust, hp=5)
    assert life(fight, fight.aust) == ("up", 5, 0)


def test_the_third_failed_death_save_slays_and_only_lowering_the_count_by_hand_revives(fight):
    ann, aust = fight.join("ann"), fight.aust
    if fight.table.is_real:  # Until this is chosen, no rest clears the count there.
        fight.gm.eval("async () => void await game.settings.set('dnd4e', 'deathSaveRest', 1)")
    fight.gm.damage(aust, 50)
    for vitality, skulls in [("down", 0), ("down", 0), ("dead", 1)]:
        ann.fail_death_save(aust)
        assert life(fight, aust) == (vitality, -2, skulls)
    ann.update(aust, {FAILED: 2})
    assert life(fight, aust) == ("down", -2, 0)

    ann.fail_death_save(aust)
    ann.long_rest(aust)
    vitality, _, skulls = life(fight, aust)
    assert (ann.read(aust, FAILED), vitality, skulls) == (0, "dead", 1)
    assert verdicts(fight) == ["slay", "revive", "slay"]


def test_a_mark_from_before_the_module_stays(fight):
    effect = {"name": "Dead", "statuses": ["dead"]}
    mummy = fight.table.creature("Mummy", hp=20, source={"effects": [effect]})
    fight.wound(mummy)
    assert life(fight, mummy) == ("up", 20, 1)
