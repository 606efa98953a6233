import sys
import webbrowser
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest

from woundledger import Ledger
from woundledger.toolkit import ReplayRequest, compile_replay
from woundledger_bridge.cli import demo

either_ruleset = pytest.mark.parametrize("ruleset", ["dnd4e", "gurps"])


@either_ruleset
def test_plays_a_mistake_and_its_undo_and_leaves_nothing_behind(cli, db, ruleset):
    called = cli("demo --ruleset", ruleset)
    assert (called.status, called.err) == (0, "")
    assert [word for word in ("Round 4", " misses ", "Amend #", "Undo #") if word not in called.out] == []
    assert called.out.endswith(f"woundledger demo --ruleset {ruleset} --html replay.html\n")
    assert list(db.parent.iterdir()) == []


@either_ruleset
def test_the_fight_leaves_no_die_to_chance_and_no_pick_open(db, ruleset):
    with Ledger(db) as ledger:
        campaign = ledger.campaign()
        assert all(campaign.send(command).ok for command in demo.demo_fight(ruleset))
        rows = campaign.send({"type": "history"}).result["rows"]
        assert {roll["given"] for row in rows for roll in row["dice"]} == {True}
        assert campaign.state().pending == []
        frames = compile_replay(campaign.journal, ReplayRequest("Demo", for_players=True)).corrected
        assert {frame.ground for frame in frames} == {0}
        assert all(frame.weapon for frame in frames if frame.kind in ("hit", "miss"))


def test_writes_the_replay_page_when_told_where(cli):
    cli("demo --html replay.html")
    assert "Ambush at the toll bridge" in Path("replay.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("answer", "pages"), [(True, 1), (False, 0)])
def test_at_a_terminal_it_offers_to_open_the_page(db, capsys, monkeypatch, answer, pages):
    opened = []
    monkeypatch.setattr("tempfile.tempdir", str(db.parent))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(demo, "confirm", lambda *_, **__: answer)
    monkeypatch.setattr(webbrowser, "open", opened.append)

    demo.demo(fast=True)

    assert len(opened) == pages
    assert [Path(url2pathname(urlparse(url).path)) for url in opened] == list(db.parent.iterdir())
