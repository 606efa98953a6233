import pytest

from woundledger_bridge.cli import replay


@pytest.fixture
def fought(dnd4e):
    """Entries 5 to 11. The hit on Mira is undone."""
    for words in (
        "begin Ambush",
        "hit aust --by corvac --damage 9 --roll location=1 --roll save=1 --pick speed",
        "hit mira --damage 5 --roll location=1 --roll save=20",
        "undo",
        "round",
        "miss corvac --by aust",
        "end",
    ):
        assert (called := dnd4e(words)).status == 0, called
    return dnd4e


@pytest.fixture
def stepping(fought, monkeypatch):
    """The numbers that are printed, when these keys are pressed in a terminal."""

    def press(*keys):
        monkeypatch.setattr(replay, "_is_interactive", lambda: True)
        monkeypatch.setattr(replay, "getchar", iter(keys).__next__)
        lines = fought("replay").out.splitlines()
        return [int(line[:4]) for line in lines if line[:4].strip().isdigit()]

    return press


def test_the_page_is_one_file_that_names_no_address(fought, tmp_path):
    assert "GM's copy" in fought("replay --html fight.html").out
    page = (tmp_path / "fight.html").read_text(encoding="utf-8")
    assert "Corvac hits Aust" in page
    assert "export function figureSvg" in page
    assert "//" not in page.replace("http://www.w3.org/2000/svg", "").replace("// ", "")


def test_the_players_page_is_asked_for_in_any_letter_case(fought):
    page = fought("replay --html - --for Players --encounter ambush").out
    assert "Foe 1 hits Aust" in page
    assert "corvac" not in page.lower()


def test_the_terminal_tells_what_an_attack_was_made_with(fought):
    fought("miss aust --by corvac --with", "Reaping Strike")
    assert "with Reaping Strike" in fought("replay").out


def test_an_opening_has_its_number_in_the_log_whoever_arrives_with_it(fought):
    for words in ("begin Cellar", "enroll rat --count 2", "miss aust --by rat1"):
        assert fought(words).status == 0
    lines = [" ".join(line.split()) for line in fought("replay --encounter last").out.splitlines()]
    assert "12 Cellar begins" in lines


def test_a_page_replaces_a_page_and_never_the_ledger(fought, db):
    for _ in range(2):
        assert fought("replay --html fight.html").status == 0
    assert "is not a page" in fought("replay --html", db).refusal
    assert fought("verify").status == 0


def test_an_unknown_encounter_leaves_no_file(fought, tmp_path):
    assert "Did you mean 'Ambush'?" in fought("replay --html fight.html --encounter ambsh").refusal
    assert not (tmp_path / "fight.html").exists()


def test_a_missing_folder_is_one_line(fought):
    assert "fight.html" in fought("replay --html nowhere/fight.html").refusal


def test_into_a_pipe_the_whole_fight_is_printed_as_corrected(fought):
    out = fought("replay").out
    assert "Corvac hits Aust" in out
    assert "23/32  speed -1, now 5" in out
    assert "Mira is hit" not in out


def test_the_table_view_prints_the_mistake_and_its_undoing(fought):
    out = fought("replay --view table").out
    assert out.index("43/48") < out.index("Undo #7 (Mira is hit)") < out.rindex("48/48")


@pytest.mark.parametrize(
    ("keys", "numbers"),
    [
        (["q"], [5]),
        (["\r", " ", "b", "\x1b[D", "b", "Q"], [5, 6, 9, 6, 5, 5]),
        (["n", "q"], [5, 6, 9]),
        (["s", "a"], [5, 6, 9, 10, 11]),
    ],
)
def test_keys_step_through_in_a_terminal(stepping, keys, numbers):
    assert stepping(*keys) == numbers


def test_a_name_cannot_command_the_terminal(fought):
    fought("enroll aust --name", "\x1b[2J[bold]Aust")
    fought("surge aust")
    out = fought("replay").out
    assert "\\x1b[2J[bold]Aust" in out
    assert "\x1b" not in out
