import json
import shutil
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest

from woundledger_bridge import foundry


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def installed(db):
    """Where the module belongs in a Foundry data folder named `vtt`."""
    Path("vtt/Data/modules").mkdir(parents=True)
    return Path("vtt/Data/modules/wound-ledger")


def test_the_zip_has_the_manifest_at_its_root_and_all_that_it_names(cli):
    cli("module --zip module.zip")
    with ZipFile("module.zip") as archive:
        names, manifest = set(archive.namelist()), json.loads(archive.read("module.json"))
    styles, languages = manifest["styles"], manifest["languages"]
    assert names > {
        *manifest["esmodules"],
        *(s["src"] for s in styles),
        *(each["path"] for each in languages),
    }
    assert {name.split("/")[0] for name in names} == {"module.json", "lang", "scripts", "styles", "templates"}


def test_the_wheel_carries_the_same_files_as_the_zip():
    project = tomllib.loads((foundry.module_folder().parent / "pyproject.toml").read_text(encoding="utf-8"))
    shipped = [f"foundry-module/{name}" for name in (foundry.MANIFEST, *foundry.RUNTIME_FOLDERS)]
    included = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert included == {path: f"woundledger_bridge/{path}" for path in shipped}


def test_the_zip_replaces_an_older_zip_and_no_other_file(dnd4e, db):
    assert dnd4e("module --zip module.zip").status == dnd4e("module --zip module.zip").status == 0
    assert "is no zip archive" in dnd4e("module --zip", db).refusal
    assert dnd4e("status").status == 0


RELEASE = {"manifest": "https://example.org/latest/module.json", "download": "https://example.org/1/wl.zip"}
AS_RELEASE = "module --zip wl.zip --manifest {manifest} --download {download}".format(**RELEASE)


def test_a_release_names_its_addresses_in_the_zip_and_in_a_manifest_beside_it(cli):
    assert cli(AS_RELEASE).status == cli(AS_RELEASE).status == 0
    with ZipFile("wl.zip") as archive:
        assert archive.read("module.json") == Path("module.json").read_bytes()
    assert json.loads(Path("module.json").read_bytes()) == json.loads(foundry.manifest()) | RELEASE


def test_a_release_needs_both_addresses_and_replaces_no_other_manifest(cli, db):
    assert "needs all of" in cli(AS_RELEASE.partition(" --download")[0]).err
    assert "not a file's web address" in cli(AS_RELEASE.replace("https://", "")).err
    Path("module.json").write_text('{"id": "another"}')
    assert "was left as it is" in cli(AS_RELEASE).refusal
    assert files_in(db.parent) == {"module.json"}


@pytest.mark.parametrize("named", ["vtt", "vtt/Data", "vtt/Data/modules"])
def test_installs_what_the_zip_holds(cli, installed, named):
    cli("module --data", named)
    cli("module --zip module.zip")
    with ZipFile("module.zip") as archive:
        assert files_in(installed) == set(archive.namelist())


def test_an_upgrade_replaces_our_files_and_keeps_all_others(cli, installed):
    cli("module --data vtt")
    (installed / "lang/en.json").write_text("{}")
    (installed / "lang/fr.json").write_text("{}")
    cli("module --data vtt")
    assert "WOUNDLEDGER" in (installed / "lang/en.json").read_text(encoding="utf-8")
    assert (installed / "lang/fr.json").exists()


def test_another_module_in_our_place_is_left_alone(cli, installed):
    installed.mkdir()
    (installed / "module.json").write_text('{"id": "another"}')
    assert "holds another module" in cli("module --data vtt").refusal
    assert files_in(installed) == {"module.json"}


def test_a_link_to_the_checkout_is_installed_already(cli, installed, monkeypatch):
    checkout = Path("checkout").resolve()
    checkout.mkdir()
    shutil.copy(foundry.module_folder() / "module.json", checkout)
    monkeypatch.setattr(foundry, "module_folder", lambda: checkout)
    installed.symlink_to(checkout)
    assert cli("module --data vtt").status == 0


def test_a_folder_that_is_not_foundrys_gets_nothing(cli, db):
    assert "it has no Data folder" in cli("module --data .").refusal
    assert files_in(db.parent) == set()


@pytest.mark.skipif(sys.platform != "linux", reason="The usual folder is moved by XDG_DATA_HOME.")
class TestTheUsualFolder:
    @pytest.fixture(autouse=True)
    def _home(self, db, monkeypatch):
        monkeypatch.setenv("HOME", str(db.parent))
        ours = [folder for folder in foundry.usual_folders() if folder.is_relative_to(db.parent)]
        monkeypatch.setattr(foundry, "usual_folders", lambda: ours)  # Never a real Foundry's.

    @pytest.mark.parametrize("usual", ["data/FoundryVTT", "FoundryVTT"])
    def test_is_found(self, cli, usual):
        Path(usual, "Data").mkdir(parents=True)
        cli("module")
        assert Path(usual, "Data/modules/wound-ledger/module.json").exists()

    def test_may_point_to_another(self, cli, installed):
        Path("data/FoundryVTT/Config").mkdir(parents=True)
        options = json.dumps({"dataPath": str(Path("vtt").resolve())})
        Path("data/FoundryVTT/Config/options.json").write_text(options, encoding="utf-8-sig")
        cli("module")
        assert (installed / "module.json").exists()

    def test_is_named_when_it_is_missing(self, cli, db):
        assert cli("module").refusal.startswith(f"Foundry keeps no data at {db.parent}/data/FoundryVTT.")
