import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import await_status


def paired_gm(table, bridge):
    if table.system == "other":
        table.setting("wound-ledger.ruleset", "dnd4e")
    gm = table.join("gm", bridge=bridge)
    await_status(gm, "Ready")
    table.settle()
    return gm


def run(gm):
    """Opens the self-test from the settings, runs it, and returns the report that it copies."""
    settings = gm.open_settings()
    settings.get_by_label("Self-test").click()
    window = gm.page.locator("#wound-ledger-self-test")
    window.get_by_role("button", name="Run the checks").click()
    window.get_by_role("button", name="Copy the report").click()
    gm.table.settle()
    return gm.until("standin.clipboard")


def marked(report, outcome):
    return [
        line.removeprefix(f"[{outcome}] ") for line in report.splitlines() if line.startswith(f"[{outcome}]")
    ]


def everything_stored(table, bridge):
    """Less the times at which the gurps system and the server last touched a document."""
    text = json.dumps([table.world.documents, table.world.settings, bridge.history()])
    return json.loads(re.sub(r'"(modifiedTime|lastUpdate)": "?\d+"?', r'"\1": 0', text))


def play_a_little(gm, hero, foe):
    if gm.table.system == "dnd4e":
        gm.attack(hero, {foe: "miss"})
    if gm.table.system == "gurps":
        gm.roll_attack(hero)
        gm.roll_damage(hero, 3, "cr")
    gm.start_combat({hero: 12, foe: 8})
    gm.table.settle()


@pytest.mark.parametrize("system", ["dnd4e", "gurps", "other"])
def test_every_check_passes_and_leaves_no_trace(open_table, bridge, system):
    table = open_table(system)
    hero, foe = table.creature("Aust", owner="ann"), table.creature("Corvac")
    gm = paired_gm(table, bridge)
    if system != "other":
        play_a_little(gm, hero, foe)
    before = everything_stored(table, bridge)
    report = run(gm)
    assert marked(report, "FAILED") == marked(report, "not checked") == []
    assert f"{len(marked(report, 'ok'))} passed, 0 failed" in report
    assert everything_stored(table, bridge) == before
    assert gm.notifications == ["The report is on the clipboard."]


def test_the_report_names_the_versions_and_nothing_private(dnd4e, bridge):
    dnd4e.creature("Aust", owner="ann")
    report = run(paired_gm(dnd4e, bridge))
    assert f"Foundry: {dnd4e.generation}." in report
    assert "System: dnd4e 0." in report
    assert not any(private in report for private in (bridge.token, "Aust", "localhost"))


def test_what_cannot_be_checked_yet_is_not_called_passed(gurps):
    report = run(gurps.join("gm"))
    assert [line.split(":")[0] for line in marked(report, "FAILED")] == ["The bridge is connected"]
    advice = {line.split(": ")[1].split(",")[0] for line in marked(report, "not checked")}
    assert advice == {
        "View a scene with a token",
        "Pair this world with the bridge",
        "Roll an attack",
        "Roll damage",
    }


def test_each_dnd4e_fault_fails_its_own_check(dnd4e, bridge):
    keys = ["system.movement.base.untyped", "system.skills.stl.untyped", "power.attack.melee.untyped"]
    keys += ["power.damage.global.untyped"]
    dnd4e.without(
        *(f"effect:{key}" for key in keys), "Actor.shortRest", "hook:renderTokenHUD", "Combat.heedsTurn"
    )
    dnd4e.creature("Aust", owner="ann")
    gm = paired_gm(dnd4e, bridge)
    failures = marked(run(gm), "FAILED")
    for failure, named in zip(failures, ["current turn", "token HUD", *keys, "shortRest"], strict=True):
        assert named in failure
    assert failures[2].endswith("expected -2, found 0")
    expect(gm.page.locator(".wound-checks li").first).to_have_attribute("data-outcome", "failed")


def test_each_gurps_fault_fails_its_own_check(gurps, bridge):
    gurps.without("Actor.handleDamageDrop", "status:deaf", "Actor.setMoveDefault", "GURPS.lastTargetedRolls")
    failures = marked(run(paired_gm(gurps, bridge)), "FAILED")
    for failure, named in zip(
        failures, ["Dropped damage", '["deaf"]', "limit on Move", "attack roll"], strict=True
    ):
        assert named in failure


def test_the_next_run_clears_what_a_crashed_one_left(other, bridge):
    gm = paired_gm(other, bridge)
    gm.crash_after(5)
    gm.open_settings().get_by_label("Self-test").click()
    gm.page.get_by_role("button", name="Run the checks").click()
    gm.until("standin.hasCrashed")
    assert len(other.world.documents["Actor"]) == 1
    gm.reload()
    await_status(gm, "Ready")
    assert marked(run(gm), "FAILED") == []
    assert (len(other.world.documents["Actor"]), len(other.world.documents["Scene"])) == (0, 1)


@pytest.mark.unbundled
def test_two_runs_at_once_report_the_same_as_one(dnd4e, bridge):
    dnd4e.creature("Aust", owner="ann")
    both = """async () => {
        const { runChecks } = await import("/modules/wound-ledger/scripts/self-test/run.mjs");
        const runs = await Promise.all([runChecks(), runChecks()]);
        return runs.map((results) => results.filter(({ outcome }) => outcome === "failed"));
    }"""
    assert paired_gm(dnd4e, bridge).eval(both) == [[], []]


def test_players_are_not_offered_it(other):
    assert other.join("ann").open_settings().get_by_label("Self-test").count() == 0
