"""The Foundry module's files: where they are, and two ways of getting them into Foundry."""

import json
import sys
import zipfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from woundledger import RefusalError
from woundledger.toolkit import publish, scratch_for, write_whole

MANIFEST = "module.json"
RUNTIME_FOLDERS = ("lang", "scripts", "styles", "templates")
"""All that Foundry loads. The wheel's list in pyproject.toml names the same."""


def module_folder() -> Path:
    """Beside this file when installed from a wheel, and at the top of a checkout."""
    packaged = Path(__file__).parent / "foundry-module"
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "foundry-module"


def runtime_files() -> list[Path]:
    """Relative to the module's folder. The manifest is last, so Foundry never lists half a first install."""
    root = module_folder()
    found = (path for folder in RUNTIME_FOLDERS for path in (root / folder).rglob("[!.]*") if path.is_file())
    return [*sorted(path.relative_to(root) for path in found), Path(MANIFEST)]


class Release(NamedTuple):
    """The addresses from which Foundry installs the module, and at which it later looks for a newer one."""

    manifest: str
    download: str


def manifest(release: Release | None = None) -> bytes:
    written = (module_folder() / MANIFEST).read_bytes()
    if not release:
        return written
    return f"{json.dumps(json.loads(written) | release._asdict(), indent=2)}\n".encode()


def archive(release: Release | None = None) -> bytes:
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in runtime_files()[:-1]:
            zipped.write(module_folder() / path, path.as_posix())
        zipped.writestr(MANIFEST, manifest(release))
    return content.getvalue()


def write_zip(file: Path, release: Release | None = None) -> None:
    """The manifest of a release is also written beside the zip, since both are to be published."""
    if file.is_file() and file.stat().st_size and not zipfile.is_zipfile(file):
        raise RefusalError("file_exists", f"{file} exists and is no zip archive. It was left as it is.")
    beside = file.with_name(MANIFEST)
    if release and beside.exists() and _field(beside, "id") != _field(module_folder() / MANIFEST, "id"):
        raise RefusalError("file_exists", f"{beside} is not Wound Ledger's manifest. It was left as it is.")
    write_whole(file, archive(release))
    if release:
        write_whole(beside, manifest(release))


def install(data_folder: Path) -> Path:
    """Copy the module in, over an earlier release. Deletes nothing: Foundry ignores a file left over."""
    source = module_folder()
    module_id = _field(source / MANIFEST, "id")
    assert module_id
    target = _modules_folder(data_folder) / module_id
    if (target / MANIFEST).exists():
        if _field(target / MANIFEST, "id") != module_id:
            raise RefusalError("other_module", f"{target} holds another module. It was left as it is.")
        if target.samefile(source):
            return target
    target.mkdir(parents=True, exist_ok=True)
    # All are written before any takes its place: a full disk must not leave half of each release.
    with scratch_for(target / MANIFEST) as scratch:
        staged = {path: scratch.with_name(str(number)) for number, path in enumerate(runtime_files())}
        for path, copy in staged.items():
            copy.write_bytes((source / path).read_bytes())
        for path, copy in staged.items():
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            publish(copy, target / path, replace=True)
    return target


def usual_folders() -> list[Path]:
    """Where Foundry puts its user data on this system, in the order that it tries them."""
    on_linux = [Path.home() / "FoundryVTT", Path("/local/FoundryVTT")] if sys.platform == "linux" else []
    return [user_data_path("FoundryVTT", appauthor=False), *on_linux]


def find_data_folder() -> Path:
    """The first usual folder that is in use, or the one that the options stored there point to."""
    usual = usual_folders()
    for folder in usual:
        chosen = Path(_field(folder / "Config" / "options.json", "dataPath") or folder)
        if (chosen / "Data").is_dir():
            return chosen
    raise RefusalError(
        "no_foundry",
        f"Foundry keeps no data at {usual[0]}. Give its User Data folder with --data, "
        "or use --zip for a hosted Foundry.",
    )


def _modules_folder(folder: Path) -> Path:
    """People name the user data folder, the `Data` inside it, or `Data/modules`."""
    folder = folder.resolve()
    if (folder / "Data").is_dir():
        return folder / "Data" / "modules"
    if folder.is_dir() and folder.name in ("Data", "modules"):
        return folder / "modules" if folder.name == "Data" else folder
    raise RefusalError("no_foundry", f"{folder} is not Foundry's User Data folder: it has no Data folder.")


def _field(file: Path, name: str) -> str | None:
    """A text field of a JSON file, or None if the file does not give one."""
    with suppress(OSError, ValueError):
        match json.loads(file.read_bytes()):
            case dict(fields) if isinstance(value := fields.get(name), str):
                return value
    return None
