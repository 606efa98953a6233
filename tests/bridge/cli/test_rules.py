from pathlib import Path

import pytest

from tests.bridge.test_table_files import EVEN_LEGS
from woundledger.rules.catalog import rule_set


def where(cli, face):
    return cli(f"hit aust --roll location={face} --roll save=20").out


@pytest.fixture
def started(cli):
    cli("start dnd4e")
    cli("enroll aust")


def test_show_prints_tables_aim_penalties_and_rulings_without_a_ledger(cli, db):
    shown = " ".join(cli("rules show --ruleset GURPS").out.split())
    assert "11-12 arm* -4 3" in shown
    assert "2 eye* -9 2" in shown
    assert "9 Injury over HT/2: crippled. Injury at least HT/3: impaired." in shown
    assert "Standing still is safe." in shown
    assert not db.exists()


def test_show_follows_the_options_of_the_campaign(cli):
    cli("start gurps")
    assert cli("rules use -o thresholds=max_hp").status == 0
    assert "Injury over max HP/2: crippled" in cli("rules show").out
    assert cli("rules show --json").json["options"]["thresholds"] == "max_hp"


def test_show_without_a_campaign_points_to_the_rule_sets(cli):
    assert "add --ruleset" in cli("rules show").refusal


def test_an_exported_file_can_be_edited_and_played_by(cli, started):
    assert cli("rules export house.toml").status == 0
    file = Path("house.toml")
    file.write_text(file.read_text().replace("[1, 3]", "[1, 4]").replace("[4, 7]", "[5, 7]"))
    assert "left leg" in where(cli, 4)
    assert cli("rules use house.toml").status == 0
    assert "right leg" in where(cli, 4)
    assert cli("rules export").out == file.read_text()


def test_export_never_overwrites_a_file(cli):
    Path("house.toml").write_text("my edits")
    assert "exists" in cli("rules export house.toml --ruleset dnd4e").refusal
    assert Path("house.toml").read_text() == "my edits"


def test_deleting_the_file_changes_neither_the_past_nor_its_corrections(cli):
    file = Path("house.toml")
    file.write_bytes(EVEN_LEGS.read_bytes())
    assert cli("start dnd4e --tables house.toml").status == 0
    cli("enroll aust")
    cli("hit aust --roll location=7 --roll save=1 --pick damage")
    before = cli("status --json").json
    file.unlink()
    cli("undo")
    assert cli("status --json").json != before
    cli("redo")
    assert cli("status --json").json == before
    assert before["combatants"]["aust"]["wounds"][0]["location"] == "right_arm"
    assert "right arm" in where(cli, 7)


def test_a_file_leaves_the_options_that_it_does_not_set(cli):
    cli("start dnd4e -o foes_pick=yes")
    cli("rules export plain.toml --ruleset dnd4e")
    assert cli("rules use plain.toml -o defence_cap=score").status == 0
    assert cli("rules show --json").json["options"] == {
        "defence_cap": "score",
        "foes_pick": True,
        "rest_eases": 0,
        "surge_eases": 1,
        "wounds_on": "any",
    }


@pytest.mark.parametrize("ruleset", ["dnd4e", "gurps"])
def test_every_option_is_shown_and_exported_with_its_sentence(cli, ruleset, monkeypatch):
    monkeypatch.setenv("COLUMNS", "250")
    form = rule_set(ruleset).option_form()
    assert [each.name for each in form] == list(cli(f"rules show --ruleset {ruleset} --json").json["options"])
    for verb in ("show", "export"):
        shown = cli(f"rules {verb} --ruleset {ruleset}").out.replace("\n# ", " ")
        assert all(each.help.endswith(".") and each.help in shown for each in form)


def test_a_preview_tells_of_the_last_fight_and_records_nothing(cli, started):
    for words in ("begin Ford", "hit aust --crit --aim head --pick will", "begin Bridge"):
        cli(words)
    cli("hit aust --roll location=1 --roll save=1 --pick speed")
    before = cli("log").out
    shown = " ".join(cli("rules use -o wounds_on=Critical --preview").out.split())
    assert "Bridge would have ended otherwise for 1 creature" in shown
    assert "aust ended with: will -4; speed -1. Under these rules: will -4." in shown
    assert "They first part at #6 (aust is hit) in round 1." in shown
    assert cli("log").out == before


def test_tables_of_another_rule_set_are_refused(cli):
    cli("start gurps")
    assert "is 'dnd4e', and this campaign plays by 'gurps'" in cli("rules use", EVEN_LEGS).refusal


def test_a_name_in_the_tables_stays_text(cli):
    Path("house.toml").write_text(
        EVEN_LEGS.read_text().replace("\nhead = { roll", '\n"[red]\\u001b" = { roll')
    )
    for command in ("rules show", "odds"):
        assert "[red]\\x1b" in cli(f"{command} --tables house.toml").out
