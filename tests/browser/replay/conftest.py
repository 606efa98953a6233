import pytest

from tests.browser.replay.viewer import Viewer
from tests.core.game import Game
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
        game = Game(ledger.campaign(ruleset))
        for command in demo_fight(ruleset):
            game.do(**command)
        return game

    return play


@pytest.fixture(params=["dnd4e", "gurps"])
def demo(request, demo_of):
    return demo_of(request.param)


@pytest.fixture
def skirmish(ledger):
    """Moments 5 to 13. The hit on Mira, 8, is taken back at 11, and the one at 10 is amended at 12."""
    game = Game(ledger.campaign("Skirmish"))
    game.do("start", ruleset="dnd4e")
    game.enroll("aust", max_hp=32, speed=6)
    game.enroll("mira", max_hp=48, speed=5)
    game.enroll("ogre", side="foe", alias="The brute", max_hp=91, speed=8)
    game.do("begin", name="The bridge")
    game.wound("aust", "speed", attacker="ogre", damage=14, critical=True)
    game.do("miss", attacker="aust", target="ogre")
    game.wound("mira", "speed", location=5, attacker="ogre", damage=9, id="mistake")
    game.do("round")
    game.wound("ogre", "speed", attacker="mira", damage=7, id="misread")
    game.do("undo", action="mistake", reason="She had cover")
    game.do("amend", action="misread", changes={"damage": 17})
    game.do("end")
    return game


@pytest.fixture
def hunt(ledger):
    """A human and beasts. It ends with a hit on the wolf's head, and one on a swarm with no locations."""
    game = Game(ledger.campaign("Hunt"))
    game.do("start", ruleset="gurps")
    game.enroll("ann", ht=12, hp=30)
    game.enroll("wolf", side="foe", ht=12, hp=30, body="quadruped")
    game.enroll("swarm", side="foe", ht=12, hp=30, body="winged_hexapod", locations=False)
    for attacker, target in [("wolf", "ann"), ("ann", "wolf"), ("ann", "swarm")]:
        aim = {} if target == "swarm" else {"aim": "jaw"}
        game.do("hit", attacker=attacker, target=target, damage=1, damage_type="cr", **aim)
    return game
