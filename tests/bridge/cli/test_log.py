import re

import pytest

from woundledger.views.history import LONGEST_SEARCH


@pytest.fixture
def fought(dnd4e):
    dnd4e("hit aust --by corvac --crit -d 11 -r location=3 -p speed")
    dnd4e("adjust mira -d 4")
    dnd4e("undo --reason 'Wrong hero'")
    return dnd4e


def numbers(called):
    return [int(number) for number in re.findall(r"^ {0,3}(\d+)  ", called.out, re.MULTILINE)]


def test_an_undone_entry_stays_readable(fought):
    assert fought("log").out.splitlines()[-5:] == [
        "   6  Mira takes damage  [undone]",
        "      4 damage: 48 to 44 hit points",
        "   7  Undo #6 (Mira takes damage)",
        "      Reason: Wrong hero",
        "      Mira: 44 to 48 hit points.",
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", [1, 2, 3, 4, 5, 6, 7]),
        ("-n 2", [6, 7]),
        ("--combatant Mira", [3, 6, 7]),
        ("--combatant corvac", [4, 5]),
        ("--text 'LEG right'", [5]),
        ("--combatant mira --text damage -n 1", [7]),
    ],
)
def test_filters_keep_the_order_of_play(fought, options, expected):
    assert numbers(fought(f"log {options}")) == expected


def test_one_combatants_history_has_who_when_before_and_after(fought):
    last = fought("log --combatant aust").out.splitlines()[-1]
    assert re.fullmatch(
        r" +[\d-]+ [\d:]+ by command line; Aust: 32 to 21 hit points; Aust: speed 6 to 4", last
    )


def test_a_search_reaches_the_start_of_a_long_campaign(fought):
    turns = ", ".join(['{"type": "turn", "target": "mira"}'] * LONGEST_SEARCH)
    assert fought("run - --json", stdin=f'{{"type": "batch", "commands": [{turns}]}}'.encode()).status == 0
    assert numbers(fought("log --text leg")) == [5]


def test_says_so_when_nothing_matches(fought):
    assert fought("log --text dragon").out == "No entry matches.\n"


def test_an_unknown_combatant_is_refused(fought):
    assert fought("log --combatant mria").refusal == "No combatant 'mria'. Did you mean 'mira'?"


def test_one_encounter_can_be_picked_out(fought):
    for words in ("begin Ambush", "miss aust", "end", "miss mira"):
        fought(words)
    assert numbers(fought("log --encounter ambush")) == [8, 9, 10]


@pytest.mark.parametrize("form", ["markdown", "CSV"])
def test_a_recap_takes_the_same_filters(fought, form):
    recap = fought("log --combatant Aust --format", form).out
    assert "Corvac hits Aust" in recap
    assert "Mira takes damage" not in recap


@pytest.mark.parametrize("form", ["markdown", "csv"])
def test_a_recap_for_players_names_no_foe(fought, form):
    recap = fought("log --for players --format", form).out
    assert "Foe 1 hits Aust" in recap
    assert "corvac" not in recap.lower()
