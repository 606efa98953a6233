"""What the bridge itself does differently when its ledger is on a server."""

import pytest

from tests.bridge.server.harness import AUST, START, eventually, hello
from tests.core.store.conftest import postgres, url  # noqa: F401
from woundledger_bridge.cli import main


@pytest.fixture
def db(request):
    return request.getfixturevalue("url")


def test_the_command_line_goes_through_whichever_bridge_has_the_campaign(start_bridge, db):
    tables = {name: start_bridge().join(campaign=name) for name in ("north", "south")}
    for name, gm in tables.items():
        gm.do(START, AUST)
        assert main(["miss", "aust", "--db", db, "--campaign", name]) == 0
        assert gm.receive()["rows"][0]["type"] == "miss"


def test_a_campaign_that_one_bridge_has_let_go_can_be_played_on_another(start_bridge):
    first, second = start_bridge(idle_seconds=0), start_bridge()
    gm = first.join()
    gm.do(START)
    assert second.connect().refusal(hello()) == "locked"
    gm.close()
    eventually(lambda: second.connect().ask(hello())["ok"])


def test_a_replay_is_made_from_the_server(gm):
    assert "aust" in gm.do({"type": "replay"})["html"]
