from fractions import Fraction
from pathlib import Path

import pytest

from tests.core.rules.test_tables import GONE, edited
from woundledger import RefusalError
from woundledger.rules.catalog import rule_set, rule_sets
from woundledger.views.odds import location_odds
from woundledger_bridge.table_files import LARGEST_FILE, read_tables, write_tables

EVEN_LEGS = Path(__file__).parents[2] / "docs" / "examples" / "dnd4e-even-legs.toml"


def shipped_text(ruleset):
    return rule_set(ruleset).file("tables.toml").read_text("utf-8")


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "house.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_tables(path)

    return read


@pytest.mark.parametrize("ruleset", rule_sets())
def test_an_export_has_every_comment_and_reads_back_the_same(read, ruleset):
    written = write_tables(rule_sets()[ruleset]())
    assert read(written) == (ruleset, rule_set(ruleset).shipped_tables(), {})
    for line in shipped_text(ruleset).splitlines():
        assert line.partition("# ")[2] in written


@pytest.mark.parametrize(
    ("ruleset", "changes", "options"),
    [
        (
            "dnd4e",
            ("groups", GONE, "menus.head", {"will": 3, "ac": 1}, "foe_preference", []),
            {"foes_pick": True},
        ),
        ("gurps", ("parts.leg.toes.max_move", None), {}),
        ("dnd4e", ("menus.l'œil\"#\x1b", {}, "save_target", 12), {}),
        (
            "gurps",
            ("notes.16", {}, "multipliers.acid+", 1.25, "notes.1.effects", []),
            {"thresholds": "max_hp"},
        ),
    ],
)
def test_edited_tables_and_options_are_exported_as_they_are_in_force(read, ruleset, changes, options):
    rules = rule_sets()[ruleset](edited(ruleset, *changes), options)
    file = read(write_tables(rules))
    assert file.options == options
    assert repr(file.rules().lexicon()) == repr(rules.lexicon())


@pytest.mark.parametrize("ruleset", rule_sets())
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.upper().replace("= TRUE", "= true"),
    ],
    ids=["byte-order mark", "CRLF", "CR", "capitals"],
)
def test_a_file_as_people_save_it_gives_the_same_tables(read, ruleset, saved):
    assert read(saved(shipped_text(ruleset))).tables == rule_set(ruleset).shipped_tables()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "does not name its rule set"),
        ('ruleset = "gurp"', "Did you mean 'gurps'?"),
        ('ruleset = "gurps"\narea_die = six', "line 2"),
        (shipped_text("dnd4e").replace("[4, 7]", "[5, 7]"), "[locations] has a gap"),
        (shipped_text("dnd4e") + "[options]\nfoes_pik = true", "has no field 'foes_pik'"),
        (shipped_text("dnd4e") + "[Menus]", "[menus] is given twice"),
        (shipped_text("dnd4e").replace("= 10 ", "= 1979-05-27 "), "save target must be a whole number"),
        (shipped_text("dnd4e").encode("utf-16"), "not UTF-8 text"),
        ("a" + ".a" * 50_000 + " = 1", "Line 1 is longer"),
        ("a" + ".a" * 50 + " = 1", "nested too deeply"),
        ("a = " + "[\n" * 5_000, "nested too deeply"),
        ("\n" * (LARGEST_FILE + 1), "too large"),
    ],
    ids=lambda value: value if len(value) < 40 else "file",
)
def test_a_faulty_file_is_refused_with_its_name_and_the_cause(read, content, cause):
    with pytest.raises(RefusalError) as refused:
        read(content)
    assert cause in refused.value.message
    assert "house.toml" in refused.value.message


def test_the_example_has_even_legs_and_is_otherwise_the_house_rule():
    example = read_tables(EVEN_LEGS)
    odds = location_odds(example.rules())
    assert odds["left_leg"] == odds["right_leg"] == Fraction(3, 20)
    assert example.tables | {"locations": None} == rule_set("dnd4e").shipped_tables() | {"locations": None}
