"""Starting Wound Ledger when its user logs in, by the means that each system has for that."""

import plistlib
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from woundledger.toolkit import write_whole

NAME = "Wound Ledger"


def is_on(options: Sequence[str] = ()) -> bool:
    """Whether this very copy starts at log-in, with these options of `app`. A moved download does not."""
    try:
        return _read() == _entry(_command(options))
    except FileNotFoundError:
        return False


def turn(on: bool, options: Sequence[str] = ()) -> None:
    """Takes effect at the next log-in. A user has one entry, so this replaces that of another copy."""
    if on:
        _write(_entry(_command(options)))
    else:
        with suppress(FileNotFoundError):
            _remove()


def _command(options: Sequence[str]) -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, "app", "--no-browser", *options]
    # On Windows, pythonw is the same Python without a console window.
    python = Path(sys.executable).with_name("pythonw.exe") if sys.platform == "win32" else sys.executable
    return [str(python), "-P", "-m", "woundledger_bridge", "app", "--no-browser", *options]


if sys.platform == "win32":
    import winreg

    _RUN = winreg.HKEY_CURRENT_USER, r"Software\Microsoft\Windows\CurrentVersion\Run"

    def _entry(command: list[str]) -> str:
        return subprocess.list2cmdline(command)

    def _read() -> str:
        with winreg.OpenKey(*_RUN) as key:
            return str(winreg.QueryValueEx(key, NAME)[0])

    def _write(entry: str) -> None:
        with winreg.CreateKey(*_RUN) as key:
            winreg.SetValueEx(key, NAME, 0, winreg.REG_SZ, entry)

    def _remove() -> None:
        with winreg.CreateKey(*_RUN) as key:
            winreg.DeleteValue(key, NAME)

else:

    def _file() -> Path:
        if sys.platform == "darwin":
            return Path.home() / "Library" / "LaunchAgents" / "woundledger.plist"
        return user_config_path("autostart") / "woundledger.desktop"

    def _entry(command: list[str]) -> bytes:
        if sys.platform == "darwin":
            return plistlib.dumps({"Label": "woundledger", "ProgramArguments": command, "RunAtLoad": True})
        line = " ".join(map(_desktop_argument, command))
        return f"[Desktop Entry]\nType=Application\nName={NAME}\nExec={line}\nTerminal=false\n".encode()

    def _desktop_argument(argument: str) -> str:
        """A desktop entry is unescaped twice: once as a string, and once as a command line."""
        quoted = re.sub(r'["`$\\]', r"\\\g<0>", argument)
        return '"' + quoted.replace("\\", "\\\\").replace("%", "%%") + '"'

    def _read() -> bytes:
        return _file().read_bytes()

    def _write(entry: bytes) -> None:
        _file().parent.mkdir(parents=True, exist_ok=True)
        write_whole(_file(), entry)

    def _remove() -> None:
        _file().unlink()
