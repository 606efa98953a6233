"""The command line's way through a running bridge."""

import socket
import ssl
import stat
import sys

import pytest
import trustme

from tests.bridge.server.harness import LEG_HIT, START, TOKEN, hello
from woundledger import StorageError, WoundLedgerError
from woundledger_bridge.server.client import connect
from woundledger_bridge.server.discovery import Contact, advertise, find_bridges

URL = "postgresql://gm:secret@127.0.0.1:5432/tables"


def test_a_command_goes_through_the_bridge_so_that_its_clients_see_it(bridge, gm):
    with connect(bridge.db, "keep") as send:
        assert send(LEG_HIT).result["location"] == "right_leg"
    assert list(gm.receive()["combatants"]) == ["aust"]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"type": "hit", "target": "auts"}, "unknown_combatant"),
        (b"\xff{", "invalid_json"),
        ({"type": "begin", "name": "x" * 2**20}, "too_large"),
    ],
    ids=["refused", "broken", "huge"],
)
def test_a_refusal_is_a_reply_and_the_link_holds(bridge, gm, command, code):
    with connect(bridge.db, "keep") as send:
        assert send(command).error.code == code
        assert send(LEG_HIT).ok


def test_the_ledger_is_found_by_any_path_to_it(bridge, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with connect("./ledger.db", "keep") as send:
        assert send(START).ok


def test_a_refused_campaign_is_reported_in_the_bridges_words(bridge):
    with pytest.raises(WoundLedgerError, match="printable"), connect(bridge.db, "two\nlines"):
        pass


def test_a_bridge_that_stops_midway_is_one_error(bridge):
    with connect(bridge.db, "keep") as send:
        bridge.stop()
        with pytest.raises(StorageError, match="stopped answering"):
            send(START)


def test_the_note_is_private_lacks_the_token_and_goes_with_the_bridge(bridge, db):
    contact = db.with_name("ledger.db.bridge")
    assert sys.platform == "win32" or stat.S_IMODE(contact.stat().st_mode) == 0o600
    assert TOKEN not in contact.read_text()
    bridge.stop()
    assert not contact.exists()


def test_the_note_of_a_crashed_bridge_leads_nowhere(db):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        crashed = advertise(str(db), Contact(unanswered.getsockname()[1], "stale"))
        with crashed, pytest.raises(StorageError, match="no bridge"), connect(str(db), "keep"):
            pass


def test_a_stale_note_never_leads_into_another_ledger_on_the_same_port(bridge, tmp_path):
    other = str(tmp_path / "other.db")
    stale = advertise(other, Contact(bridge.port, "stale"))
    with stale, pytest.raises(StorageError, match="no bridge"), connect(other, "keep"):
        pass


def test_of_several_bridges_on_a_server_the_one_with_the_campaign_is_found(
    start_bridge, tmp_path, monkeypatch
):
    def taken(name):
        raise StorageError("locked", "Another bridge serves this campaign.")

    bridges = [start_bridge(tmp_path / name) for name in ("a.db", "b.db")]
    tried_first, holder = sorted(bridges, key=lambda bridge: str(bridge.port))
    monkeypatch.setattr(tried_first.ledger, "campaign", taken)
    with (
        advertise(URL, *find_bridges(tried_first.db)),
        advertise(URL, *find_bridges(holder.db)),
        connect(URL.replace("gm:secret@", "assistant@"), "keep") as send,
    ):
        assert send(START).ok
    assert holder.join().welcome["ruleset"] == "dnd4e"


def test_a_bridge_with_tls_serves_browsers_and_the_command_line(start_bridge):
    authority = trustme.CA()
    own, trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context()
    authority.issue_cert("keep.example").configure_cert(own)
    authority.configure_trust(trusting)
    bridge = start_bridge(tls=own)
    tab = bridge.connect(ssl=trusting, server_hostname="keep.example")
    tab.do(hello())
    with connect(bridge.db, "keep") as send:
        send(START)
    assert tab.receive()["version"] == 1
