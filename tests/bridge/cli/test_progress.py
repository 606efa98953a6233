import os

import pytest

from woundledger_bridge.cli.progress import LONG, progress_bar


@pytest.fixture
def niceness(monkeypatch):
    """The real call cannot be taken back, and would slow every test that follows."""
    asked = []
    monkeypatch.setattr(os, "nice", asked.append)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return asked


def work(total):
    with progress_bar("Exporting") as advance:
        for done in (1, total // 2, total):
            advance(done, total)


def test_a_long_job_shows_its_progress_on_a_terminal(niceness, monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    work(LONG)
    out, err = capsys.readouterr()
    assert (out, f"{LONG}/{LONG}" in err) == ("", True)


def test_a_long_job_gives_way_and_keeps_a_log_file_clean(niceness, capsys):
    work(LONG)
    assert (niceness, *capsys.readouterr()) == ([19], "", "")


def test_a_short_job_does_neither(niceness, monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    work(LONG - 1)
    assert (niceness, *capsys.readouterr()) == ([], "", "")
