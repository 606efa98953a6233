import json
from fractions import Fraction
from pathlib import Path

import pytest

from tests.bridge.sheets.files import gcs
from tests.bridge.test_table_files import EVEN_LEGS


@pytest.mark.parametrize(
    ("ruleset", "location", "chance"), [("dnd4e", "head", "1/20"), ("gurps", "jaw", "1/324")]
)
def test_locations_are_exact_fractions_and_need_no_ledger(cli, db, ruleset, location, chance):
    odds = cli(f"odds --ruleset {ruleset} --json").json
    assert list(odds) == ["locations"]
    assert odds["locations"][location] == chance
    assert sum(map(Fraction, odds["locations"].values())) == 1
    assert not db.exists()


def test_bars_are_in_proportion(cli):
    rows = {line.split()[0]: line for line in cli("odds --tables", EVEN_LEGS).out.splitlines() if line}
    assert rows["torso"].split()[1:] == ["7/20", "35.0%", "█" * 40]
    assert rows["head"].split()[1:] == ["1/20", "5.0%", "█████▊"]


def test_odds_follow_the_tables_of_the_campaign(cli):
    cli("start dnd4e")
    cli("rules use", EVEN_LEGS)
    assert cli("odds --json").json["locations"]["left_leg"] == "3/20"


@pytest.mark.parametrize(("save", "chance"), [(0, "9/20"), (2, "7/20"), (-1, "1/2")])
def test_a_save_bonus_gives_the_chance_of_a_wound(cli, save, chance):
    assert cli(f"odds --ruleset dnd4e --save {save} --json").json["wound"] == chance


def test_a_blow_is_weighed_against_a_combatant_stats_or_a_file_alike(cli):
    Path("orc.gcs").write_text(json.dumps(gcs({"Torso": {"all": 2}})))
    cli("start gurps")
    cli("enroll orc ht=11 dr=2 --name Grum")
    for target in ("grum", "HT=11 dr.rib=2", "--from orc.gcs"):
        assert cli(f"odds {target} --damage 6 --type CUT --aim Rib --json").json == {
            "locations": {"rib": "1"},
            "wound": "1",
            "injury": {"6": "1"},
            "conditions": {"broken_rib": "3/8"},
        }


def test_stats_beside_a_combatant_ask_what_if(cli):
    cli("start gurps")
    cli("enroll orc ht=11")
    assert cli("odds orc dr=5 -d 6 -t cr --aim rib --json").json["injury"] == {"1": "1"}
    assert cli("status --json").json["combatants"]["orc"]["stats"]["dr"] == 0


def test_a_gurps_blow_is_charted_by_area_injury_and_condition(cli):
    shown = " ".join(cli("odds --ruleset gurps ht=11 -d 7 -t cut").out.split())
    for row in ("head 1/54 1.9%", "20 1/324 0.3%", "amputated 7/72 9.7%"):
        assert row in shown


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--ruleset dnd5e", "Did you mean 'dnd4e'?"),
        ("--ruleset gurps --aim tail", "No location 'tail'"),
        ("--ruleset gurps -d 5 -t cut", 'needs the stat "ht"'),
        ("--ruleset gurps ht=10 -d 5", "damage type is missing"),
        ("--ruleset gurps --save 2", "No stat 'save'"),
        ("--ruleset dnd4e --type cut", "has no field 'damage_type'"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(cli, words, cause):
    assert cause in cli(f"odds {words}").refusal
