from itertools import count

import pytest

from tests.bridge.server.harness import AUST, MIRA, START, TOKEN, ProcessBridge, ThreadBridge
from tests.bridge.server.page import ThreadApp
from woundledger_bridge.server.pairing import Pairing


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the token or the notes of whoever runs it."""
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("WOUNDLEDGER_DB", "WOUNDLEDGER_CAMPAIGN", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("WOUNDLEDGER_TOKEN", TOKEN)
    return tmp_path / "home"


@pytest.fixture
def db(tmp_path):
    return tmp_path / "ledger.db"


@pytest.fixture
def running():
    bridges = []
    yield bridges
    for bridge in bridges:
        bridge.stop()


@pytest.fixture
def start_bridge(db, running):
    """Takes other limits than the usual ones."""

    def start(db=db, **options):
        running.append(ThreadBridge(db, Pairing.of_user(), **options))
        return running[-1]

    return start


@pytest.fixture
def bridge(start_bridge, request):
    return start_bridge(**getattr(request, "param", {}))


@pytest.fixture
def app(db, running, request):
    """A bridge with a page. Its parameter gives other limits than the usual ones."""
    running.append(ThreadApp(db, Pairing.of_user(), **getattr(request, "param", {})))
    return running[-1]


@pytest.fixture
def gm(bridge):
    """A client of a 4e campaign with two heroes."""
    script = bridge.join()
    script.do(START, AUST, MIRA)
    script.pushed.clear()
    return script


@pytest.fixture
def serve(tmp_path, db, running):
    """Starts a real `woundledger serve`, and waits until it listens or has failed."""
    numbers = count()

    def start(*arguments):
        output = tmp_path / f"output-{next(numbers)}.txt"
        running.append(ProcessBridge(output, "--port", 0, "--db", db, *arguments))
        return running[-1]

    return start
