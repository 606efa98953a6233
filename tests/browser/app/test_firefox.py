"""Pairing and a fight in Firefox."""

import shutil
from contextlib import closing

import pytest

from tests.browser.harness.firefox import FirefoxTable, launch
from tests.browser.play.fight import HP, SPEED, marks
from tests.platforms.programs import require


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program, "This test needs Firefox, which is not on PATH.")
    with launch(program, tmp_path / "firefox") as launched:
        yield launched


@pytest.fixture
def table(firefox, app, serve_files):
    with closing(FirefoxTable(firefox, serve_files(None, bundled=True), "dnd4e", 14)) as table:
        yield table


def test_a_gm_pairs_and_plays_a_fight(firefox, app, table):
    page = firefox.new_page()
    page.goto(app.opened())
    hero, monster = table.creature("Aust", owner="ann", hp=48, save=-20), table.creature("Corvac", save=-20)
    gm = table.join("gm", app=app, origin="http://127.0.0.1")

    gm.page.click("#wound-ledger-light", "Pair")
    page.find(".request", gm.page.find(".wound-ledger-code")["text"])
    page.click(".request button", "Allow")
    gm.page.find("#wound-ledger-light[data-status=Ready]")
    page.find("#worlds .lamp", "Connected")

    tables = app.send({"type": "rules"})["tables"]
    tables["locations"] = {"right_leg": tables["locations"]["right_leg"] | {"roll": [1, 20]}}
    app.send({"type": "tables", "tables": tables})
    gm.start_combat({hero: 20, monster: 10})
    gm.attack(hero, {monster: "hit"})
    gm.page.click("#wound-ledger-prompt [data-penalty=speed]")
    gm.until_read(monster, SPEED, 5)
    gm.wait_for(lambda: marks(gm, monster))

    gm.attack(monster, {hero: "hit"})
    gm.damage(hero, 20)
    gm.wait_for(lambda: marks(gm, hero))
    table.settle()
    gm.page.click("#chat [data-wound-ledger=undo]")
    gm.page.find(".wound-consequences", "Aust")
    table.settle()
    gm.page.click(".wound-correction [type=submit]")
    gm.until_read(hero, HP, 48)
    gm.end_combat()
    table.settle()
    assert (marks(gm, hero), app.history()["rows"][0]["type"]) == ({}, "end")
