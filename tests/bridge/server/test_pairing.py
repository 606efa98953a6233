import stat
import sys

import pytest

from tests.bridge.server.harness import START, hello
from woundledger import RefusalError
from woundledger_bridge.server.pairing import NotLetInError, Pairing, origin_of, pairing_string


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "settings"


@pytest.fixture
def pairing(folder):
    return Pairing(folder)


def test_the_token_is_made_once_and_kept(pairing, folder, tmp_path):
    assert pairing.token() == Pairing(folder).token() != Pairing(tmp_path / "elsewhere").token()
    assert len(pairing.token()) == 48


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guards the whole profile instead.")
def test_only_the_user_can_read_the_files(pairing, folder):
    pairing.token()
    pairing.allow("http://localhost:30000")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())}
    assert modes == {"settings": 0o700, "token": 0o600, "origins": 0o600}


def test_a_given_token_overrides_the_stored_one(pairing, folder):
    stored, overridden = pairing.token(), Pairing(folder, "given")
    assert (overridden.accepts("given"), overridden.accepts(stored)) == (True, False)


@pytest.mark.parametrize("blank", ["", " \r\n"])
def test_a_blank_token_never_becomes_the_token(home, monkeypatch, blank):
    monkeypatch.setenv("WOUNDLEDGER_TOKEN", blank)
    (home / "woundledger").mkdir(parents=True)
    (home / "woundledger" / "token").write_text(blank)
    assert not Pairing.of_user().accepts("")
    assert not Pairing.of_user().accepts(blank)


def test_files_as_notepad_saves_them_mean_the_same(pairing, folder):
    folder.mkdir()
    (folder / "token").write_bytes(b"\xef\xbb\xbfsesame\r\n\r\n")
    (folder / "origins").write_bytes(b"\xef\xbb\xbf HTTP://Localhost:30000/\r\n\r\nhttps://keep.example\r\n")
    assert pairing.token() == "sesame"
    assert pairing.origins() == ["http://localhost:30000", "https://keep.example"]


def test_a_spoilt_list_of_origins_lets_no_page_in(pairing, folder):
    folder.mkdir()
    (folder / "origins").write_text("localhost:30000\n")
    with pytest.raises(RefusalError, match="line 1"):
        pairing.pair("https://other.example")


def test_a_new_token_ends_the_old_one_and_its_pairings(pairing):
    old = pairing.token()
    pairing.pair("http://localhost:30000")
    pairing.replace_token()
    assert (pairing.accepts(old), pairing.accepts(pairing.token()), pairing.origins()) == (False, True, [])


def test_a_new_token_takes_effect_in_a_running_bridge(start_bridge, monkeypatch):
    monkeypatch.delenv("WOUNDLEDGER_TOKEN")
    bridge, pairing = start_bridge(), Pairing.of_user()
    old = pairing.token()
    intruder = bridge.join(token=old)
    pairing.replace_token()
    gm = bridge.join(token=pairing.token())
    assert bridge.connect().refusal(hello(token=old)) == "wrong_token"
    assert intruder.close_code() == 1008
    assert gm.ask(START)["ok"]


def test_an_origin_is_remembered_across_restarts(pairing, folder):
    pairing.pair("http://localhost:30000")
    restarted = Pairing(folder)
    restarted.pair("http://localhost:30000")
    with pytest.raises(NotLetInError, match="not paired with http://localhost:30001"):
        restarted.pair("http://localhost:30001")


@pytest.mark.parametrize(
    "origin", ["null", "", "file://", "http://a.example http://b.example", "http://a;rm"]
)
def test_what_is_no_web_page_never_pairs(pairing, origin):
    with pytest.raises(NotLetInError, match="Only http and https pages"):
        pairing.pair(origin)
    assert pairing.origins() == []


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("http://localhost:30000/game", "http://localhost:30000"),
        (" HTTPS://Keep.Example:443/join?x=1 ", "https://keep.example"),
        ("http://[::1]:30000", "http://[::1]:30000"),
        ("keep.example", None),
    ],
)
def test_an_address_as_pasted_becomes_its_origin(typed, origin):
    assert origin_of(typed) == origin


def test_any_token_survives_the_pairing_string():
    assert pairing_string("ws://127.0.0.1:8744/", "a b#c%") == "ws://127.0.0.1:8744/#a%20b%23c%25"
