import os
import subprocess
import sys

import pytest
from rich.text import Text

from woundledger_bridge.cli.output import safe

NAME = "[red]:smile:\x1b[2J\x9b\n\u202e"
SHOWN = r"[red]:smile:\x1b[2J\x9b\n\u202e"


def test_every_name_and_reason_stays_text_wherever_it_is_shown(dnd4e):
    calls = [
        dnd4e("enroll", NAME, "hp=9"),
        dnd4e("begin", NAME),
        dnd4e("hit --crit --aim torso --by", NAME, NAME),
        dnd4e("status"),
        dnd4e("undo 7 --preview"),
        dnd4e("undo 7 --reason", NAME),
        dnd4e("log --combatant", NAME),
        dnd4e("encounters"),
        dnd4e("run", NAME),
        dnd4e("status", NAME),
    ]
    for called in calls:
        assert SHOWN[:19] in called.out + called.err
        assert (called.out + called.err).replace("\n", "").isprintable()


@pytest.mark.parametrize("name", ["Zoë", "狼", "أسد", "👩\u200d🚀"])
def test_real_names_pass_unchanged(name):
    assert safe(name) == name


def test_on_a_narrow_screen_a_line_breaks_between_steps(dnd4e):
    words = "hit aust --crit -d 11 -r location=3 -p speed"
    call = [sys.executable, "-m", "woundledger_bridge", *words.split()]
    screen = os.environ | {"FORCE_COLOR": "1", "COLUMNS": "60", "TERM": "xterm"}
    shown = Text.from_ansi(subprocess.check_output(call, env=screen, encoding="utf-8"))
    assert shown.plain.splitlines()[1:] == [
        "      d20 3: right leg; critical, no save; speed -2, now 4",
        "      11 damage: 32 to 21 hit points",
    ]
