"""A smoke test of this checkout, on the Windows build of Python under Wine."""

from contextlib import closing

import pytest

from tests.bridge.server.harness import eventually
from tests.platforms import evening
from tests.platforms.programs import CHECKOUT, PYTHON, OnWindows, in_wine

pytestmark = pytest.mark.server

# Wine accepts a client that has reset, so this raises the error that Windows gives, where Windows gives it.
WITH_A_RESET = """
import asyncio, pathlib, sys
from woundledger_bridge.cli import main

accept = asyncio.IocpProactor.accept

def accept_or_fail(proactor, listener):
    async def finish(accepting):
        connection, address = await accepting
        if (signal := pathlib.Path("reset")).exists():
            signal.unlink()
            connection.close()
            raise OSError(22, "The specified network name is no longer available", None, 64)
        return connection, address

    return asyncio.ensure_future(finish(accept(proactor, listener)))

asyncio.IocpProactor.accept = accept_or_fail
sys.exit(main())
"""


def answers(app):
    try:
        return evening.fetch(app, "health") == b"OK\n"
    except OSError:
        return False


def test_an_evening_on_windows_outlasts_a_client_that_resets(tmp_path):
    (home := tmp_path / evening.FOLDER).mkdir()
    source = ";".join(in_wine(CHECKOUT / part) for part in ("core", "bridge"))
    program = OnWindows(home, PYTHON, "-c", WITH_A_RESET, PYTHONPATH=source)

    with evening.running(program) as app:
        evening.play(program, app)

        (home / "reset").touch()
        assert not answers(app)
        eventually(lambda: answers(app))
        assert "Opening it again" in app.page.do("log")["data"]
        with closing(evening.pair(app)) as tab:
            assert "aust" in tab.do({"type": "state"})["combatants"]
