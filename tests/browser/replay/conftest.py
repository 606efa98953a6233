import pytest

from tests.browser.replay.viewer import Viewer
from tests.core.table import Table
from woundledger import Ledger
from woundledger_bridge.cli.demo import demo_fight


@pytest.fixture
def ledger(tmp_path):
    with Ledger(tmp_path / "ledger.db", seed=1) as opened:
        yield opened


@pytest.fixture
def viewer(browser, tmp_path):
    """Any error on the page, and any request beyond the file itself, fails the test."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        opened = Viewer(context.new_page(), tmp_path)
        yield opened
        assert opened.complaints == []


@pytest.fixture
def demo_of(ledger):
    def play(ruleset):
        table = Table(ledger.campaign(ruleset))
        for command in demo_fight(ruleset):
            table.do(**command)
        return table

    return play


@pytest.fixture(params=["dnd4e", "gurps"])
def demo(request, demo_of):
    return demo_of(request.param)


@pytest.fixture
def skirmish(ledger):
    """Moments 5 to 13. The hit on Mira, 8, is taken back at 11, and the one at 10 is amended at 12."""
    table = Table(ledger.campaign("Skirmish"))
    table.do("start", ruleset="dnd4e")
    table.enroll("aust", max_hp=32, speed=6)
    table.enroll("mira", max_hp=48, speed=5)
    table.enroll("ogre", side="foe", alias="The brute", max_hp=91, speed=8)
    table.do("begin", name="The bridge")
    table.wound("aust", "speed", attacker="ogre", damage=14, critical=True)
    table.do("miss", attacker="aust", target="ogre")
    table.wound("mira", "speed", location=5, attacker="ogre", damage=9, id="mistake")
    table.do("round")
    table.wound("ogre", "speed", attacker="mira", damage=7, id="misread")
    table.do("undo", action="mistake", reason="She had cover")
    table.do("amend", action="misread", changes={"damage": 17})
    table.do("end")
    return table
