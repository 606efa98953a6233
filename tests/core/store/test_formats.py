"""Every release opens what every earlier one wrote."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from tests.core.game import Game, plain
from tests.core.store.formats.make import FORMATS
from tests.core.store.formats.shapes import event_types, fields_of, stored_shapes
from tests.core.store.ledgers import exported, import_, play, sound_entries
from woundledger import Ledger
from woundledger.engine.events import FORMAT
from woundledger.rules.catalog import rule_sets
from woundledger.store import snapshots
from woundledger.store.exports import export_to
from woundledger.store.location import connect

FIXTURES = sorted(FORMATS.glob("*/*.sqlite"))

each_fixture = pytest.mark.parametrize(
    "fixture", FIXTURES, ids=lambda path: f"{path.parent.name}-{path.stem}"
)


def lines_of(fixture, kind):
    return [json.loads(line) for line in fixture.with_suffix(f".{kind}.jsonl").read_bytes().splitlines()]


def holds(found, expected):
    """A later release may add fields."""
    if isinstance(expected, dict) and expected:
        return all(name in found and holds(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def assert_tells_its_story(db, fixture):
    expected = lines_of(fixture, "states")
    assert sound_entries(db, fixture.stem) == len(expected)
    with Ledger(db) as ledger:
        campaign = ledger.campaign(fixture.stem)
        for then in expected:
            assert campaign.checksum(then["version"]) == then["checksum"]
            assert holds(plain(campaign.state(then["version"])), then["state"]), then["version"]
        assert len(Game(campaign).do("history", limit=500)["rows"]) > 20
        now = campaign.state()
        play(campaign, [{"type": "undo", "action": "first"}])
        assert campaign.state() != now
        assert play(campaign, [{"type": "redo"}]).state() == now


@each_fixture
def test_an_old_ledger_opens_with_the_same_past_and_can_be_corrected(fixture, path):
    assert_tells_its_story(shutil.copy(fixture, path), fixture)


@each_fixture
def test_an_old_export_imports_with_the_same_past_and_can_be_corrected(fixture, db):
    import_(fixture.with_suffix(".export.jsonl").read_bytes(), db, fixture.stem)
    assert_tells_its_story(db, fixture)


@pytest.mark.parametrize("ruleset", rule_sets())
def test_the_export_of_the_current_format_is_written_as_it_always_was(ruleset, path):
    fixture = FORMATS / str(FORMAT) / f"{ruleset}.sqlite"
    assert exported(shutil.copy(fixture, path), ruleset) == fixture.with_suffix(".export.jsonl").read_bytes()


@each_fixture
def test_the_checksum_in_the_docs_is_the_one_in_the_files(fixture):
    page = (Path(__file__).parents[3] / "docs" / "storage-format.md").read_text()
    exec(page.split("```python")[1].split("```")[0], documented := {})
    checksum = ""
    for entry in lines_of(fixture, "export")[1:-1]:
        events = [(event["event"], msgspec.json.encode(event)) for event in entry["events"]]
        checksum = documented["checksum"](checksum, events)
    assert checksum == lines_of(fixture, "states")[-1]["checksum"]


def test_the_fixtures_use_every_stored_event():
    used = {
        event["event"]
        for fixture in FIXTURES
        for line in lines_of(fixture, "export")
        for event in line.get("events", ())
    }
    assert used == set(event_types(*rule_sets().values()))


def test_no_stored_event_has_changed_its_name_or_shape():
    """A new shape needs a new tag and a new format: see docs/storage-format.md."""
    assert stored_shapes() == json.loads((FORMATS / str(FORMAT) / "shapes.json").read_text())


def test_every_event_of_an_earlier_format_keeps_its_shape():
    for shapes in FORMATS.glob("*/shapes.json"):
        # Format 1 allowed twelve names for a figure's regions. Any name is allowed now.
        widened = re.sub(r"\['abdomen' \|[^]]*]", "[str]", shapes.read_text())
        assert json.loads(widened).items() <= stored_shapes().items()


def test_an_old_ledger_is_marked_with_the_new_format_only_once_it_is_written_to(path):
    def marked():
        with closing(sqlite3.connect(path)) as database:
            return database.execute("PRAGMA user_version").fetchone()[0]

    with Ledger(shutil.copy(FORMATS / "1" / "dnd4e.sqlite", path)) as ledger:
        game = Game(ledger.campaign())
        assert marked() == 1
        game.do("rest", target="aust")
        assert (marked(), game["aust"]["hp"]) == (FORMAT, 32)


def test_an_export_replaces_one_of_an_earlier_format_that_it_continues(path, tmp_path):
    old = Path(shutil.copy(FORMATS / "1" / "dnd4e.export.jsonl", tmp_path))
    with closing(connect(shutil.copy(FORMATS / "1" / "dnd4e.sqlite", path), read_only=True)) as database:
        export_to(database, "dnd4e", old)
    assert json.loads(old.read_bytes().splitlines()[0])["version"] == FORMAT


def test_the_snapshots_layout_is_renamed_when_its_shape_changes():
    shapes = [
        fields_of(inspect.type_info(snapshots.Snapshot[rules.body_type])) for rules in rule_sets().values()
    ]
    digest = sha256(json.dumps([shapes, stored_shapes()]).encode()).hexdigest()[:8]
    assert digest in snapshots.LAYOUT.decode(), f"Put {digest} into snapshots.LAYOUT."
