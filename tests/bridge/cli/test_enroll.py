import json
from pathlib import Path

import pytest

EVEN_LEGS = Path(__file__).parents[3] / "docs/examples/dnd4e-even-legs.toml"


@pytest.fixture
def sheet(db):
    def armour(location, dr):
        return {"id": location, "calc": {"dr": {"all": dr}}}

    content = {
        "profile": {"name": "Brenna", "gender": "Unsaid"},
        "attributes": [
            {"attr_id": "ht", "calc": {"value": 12}},
            {"attr_id": "hp", "calc": {"value": 14, "current": 13}},
        ],
        "settings": {"body_type": {"name": "Humanoid", "locations": [armour("torso", 4), armour("neck", 1)]}},
    }
    Path("brenna.gcs").write_text(json.dumps(content))
    return "brenna.gcs"


def options_of(cli):
    return cli("run - --json", stdin=b'{"type": "rules"}').json["result"]["options"]


def test_start_takes_the_rule_sets_options(cli):
    cli("start DnD4e -o foes_pick=yes --option defence_cap=Score")
    untouched = {"rest_eases": 0, "surge_eases": 1, "wounds_on": "any"}
    assert options_of(cli) == {"foes_pick": True, "defence_cap": "score"} | untouched


def test_a_second_start_says_how_to_have_two_campaigns(dnd4e):
    assert dnd4e("start gurps").refusal.endswith("For another, add --campaign NAME.")


def test_a_campaign_can_start_from_edited_tables(cli):
    cli("start -o foes_pick=yes --tables", EVEN_LEGS)
    cli("enroll aust")
    assert "d20 7: right arm" in cli("hit aust -r location=7").out
    assert options_of(cli)["foes_pick"] is True


def test_tables_of_another_rule_set_start_nothing(cli, db):
    assert cli("start gurps --tables", EVEN_LEGS).refusal.endswith("holds tables for dnd4e, not gurps.")
    assert not db.exists()


def test_enrolling_again_changes_only_what_is_named(dnd4e, state_of):
    dnd4e("enroll CORVAC speed=8 --alias 'The knight'")
    corvac = state_of("corvac")
    assert [corvac[field] for field in ("name", "alias", "side", "hp")] == ["Corvac", "The knight", "foe", 40]
    assert corvac["effective"] == {"speed": 8}


def test_an_id_that_is_another_combatants_name_is_a_new_combatant(dnd4e):
    dnd4e("enroll g1 --name Goblin")
    dnd4e("enroll goblin")
    assert dnd4e("status --json").json["combatants"].keys() >= {"g1", "goblin"}


def test_a_misspelt_stat_is_refused(dnd4e):
    assert dnd4e("enroll tam sped=6").refusal == "No stat 'sped'. Did you mean 'speed'?"


def test_retire_takes_a_combatant_out_of_the_state(dnd4e):
    dnd4e("retire Corvac")
    assert list(dnd4e("status --json").json["combatants"]) == ["aust", "mira"]


def test_enroll_from_a_file_prints_what_it_read(cli, sheet, state_of):
    cli("start gurps")
    called = cli("enroll b --from", sheet)
    assert "HT 12, 13 of 14 hit points" in called.out
    assert "Warning: The sex 'Unsaid' is taken as male" in called.err
    assert (state_of("b")["name"], state_of("b")["hp"]) == ("Brenna", 13)


def test_what_is_typed_wins_over_the_file_and_leaves_the_rest(cli, sheet, state_of):
    cli("start gurps")
    cli("enroll b male=no dr.neck=3 --name Bren --from", sheet)
    stats = state_of("b")["stats"]
    assert (state_of("b")["name"], stats["male"]) == ("Bren", False)
    assert (stats["dr"]["neck"], stats["dr"]["torso"]) == (3, 4)


@pytest.mark.parametrize("meanwhile", ["status", "retire b"])
def test_reading_the_file_again_heals_nobody(cli, sheet, state_of, meanwhile):
    for words in ("start gurps", f"enroll b --from {sheet}", "adjust b -d 5", meanwhile):
        cli(words)
    assert cli("enroll b --from", sheet).status == 0
    assert state_of("b")["hp"] == 8


def test_a_character_file_is_for_gurps(dnd4e, sheet):
    assert dnd4e("enroll b --from", sheet).refusal.endswith("this campaign plays dnd4e.")
