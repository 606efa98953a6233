"""Pairing by a click on each side, and the keys that come of it."""

import json

import pytest

from tests.bridge.server.harness import AUST, START, TOKEN, eventually
from tests.bridge.server.page import FOUNDRY, PAIR
from woundledger_bridge.cli import main
from woundledger_bridge.server.release import RELEASE


def test_the_page_shows_who_asks_with_the_code_that_they_got_and_allowing_gives_them_a_key(app, home):
    tab = app.ask_to_pair(release="0.0.1")
    (request,) = app.page.look()["requests"]
    assert (request["origin"], request["code"]) == (FOUNDRY, tab.answer["result"]["code"])
    assert request["asked"] == PAIR | {"release": "0.0.1"}

    app.page.do("allow", request=request["id"])
    key = tab.receive()["key"]
    assert (tab.close_code(), app.page.overview["requests"]) == (1000, [])
    assert "withdrawn" in app.page.ask("allow", request=request["id"])["failed"]

    assert app.greet(key, release="0.0.1").answer["result"]["release"] == RELEASE
    (listed,) = app.page.do("settings")["data"]["keys"]
    assert app.page.look()["connected"] == [
        {"campaign": "keep", "origin": FOUNDRY, "release": "0.0.1", "key": listed["digest"]}
    ]
    assert [file for file in home.rglob("*") if file.is_file() and key in file.read_text()] == []


def test_a_key_opens_one_campaign_to_one_address_and_leaves_the_token_as_it_was(app, bridge_without_page):
    key = app.pair()
    for other in [{"campaign": "other"}, {"origin": "https://other.example"}, {"origin": None}]:
        assert app.greet(key, **other).answer["error"]["code"] == "wrong_token"
    app.greet(key).do(START, AUST)
    assert app.greet(TOKEN, origin="http://localhost:30000").answer["result"]["version"] == 2
    assert app.greet(TOKEN).answer["error"]["code"] == "origin_refused"

    tab = bridge_without_page.connect(origin=FOUNDRY)
    assert tab.refusal(PAIR) == "hello_required"
    assert tab.ask({"type": "hello", "protocol": 1, "token": key, "campaign": "keep"})["ok"]


@pytest.fixture
def bridge_without_page(start_bridge, tmp_path):
    return start_bridge(tmp_path / "served.db")


def test_revoking_hangs_up_on_that_key_alone(app):
    revoked, kept = app.pair(), app.pair()
    first, second = app.greet(revoked), app.greet(kept)
    app.page.do("revoke", digest=app.page.do("settings")["data"]["keys"][0]["digest"])
    assert first.close_code() == 1008
    assert app.greet(revoked).answer["error"]["code"] == "wrong_token"
    second.do(START)


def test_a_new_token_revokes_every_key(app, monkeypatch):
    key = app.pair()
    monkeypatch.delenv("WOUNDLEDGER_TOKEN")
    assert main(["token", "--new"]) == 0
    assert app.greet(key).answer["error"]["code"] == "wrong_token"


def test_a_damaged_file_of_keys_lets_no_key_in_and_is_named(app, home):
    key = app.pair()
    (file,) = home.rglob("keys.json")
    file.write_bytes(b"\xef\xbb\xbf" + json.dumps(json.loads(file.read_text())).encode() + b"\r\n")
    assert app.greet(key).answer["ok"]
    file.write_text("[{")
    assert f"{file} is damaged" in app.greet(key).answer["error"]["message"]


@pytest.mark.parametrize("app", [{"hello_seconds": 0.5, "pair_seconds": 1.5}], indirect=True)
def test_a_request_outlasts_a_hello_and_ends_with_its_tab_or_its_time(app):
    leaving, waiting = app.ask_to_pair("https://leaving.example"), app.ask_to_pair()
    assert app.connect().close_code() == 1008
    leaving.close()
    eventually(lambda: [each["origin"] for each in app.page.look()["requests"]] == [FOUNDRY])
    assert waiting.close_code() == 1008
    assert app.page.look()["requests"] == []


def test_a_request_that_cannot_be_shown_truthfully_is_refused(app):
    for fields, code in [
        ({"origin": None}, "origin_refused"),
        ({"origin": "null"}, "origin_refused"),
        ({"protocol": 2}, "unsupported_protocol"),
        ({"world": "x" * 101}, "invalid_command"),
    ]:
        assert app.ask_to_pair(**fields).answer["error"]["code"] == code
    assert app.page.look()["requests"] == []
