"""A smoke test of this checkout, on the Windows build of Python under Wine."""

import socket
import struct
from contextlib import closing, suppress

import pytest

from tests.bridge.server.harness import eventually
from tests.platforms import evening
from tests.platforms.programs import CHECKOUT, PYTHON, OnWindows, in_wine

pytestmark = pytest.mark.server


def resets_have_closed_the_port(app):
    """Whether a reset comes at just the wrong moment is a matter of luck, so this takes many tries."""
    for _ in range(10):
        with suppress(OSError), socket.create_connection(("127.0.0.1", app.port), timeout=1) as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    return "Accept failed" in app.page.do("log")["data"]


def answers(app):
    with suppress(OSError):
        return evening.fetch(app, "health") == b"OK\n"


def test_an_evening_on_windows_outlasts_clients_that_reset(tmp_path):
    (home := tmp_path / evening.FOLDER).mkdir()
    source = ";".join(in_wine(CHECKOUT / part) for part in ("core", "bridge"))
    program = OnWindows(home, PYTHON, "-m", "woundledger_bridge", PYTHONPATH=source)

    with evening.running(program) as app:
        evening.play(program, app)
        eventually(lambda: resets_have_closed_the_port(app))
        eventually(lambda: answers(app))
        with closing(evening.pair(app)) as tab:
            assert "aust" in tab.do({"type": "state"})["combatants"]
    evening.log_in_to_windows(program)
