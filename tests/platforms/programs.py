"""Wound Ledger as a GM has it, on Linux or on Windows under Wine, with a home folder of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

PATIENCE_SECONDS = 120
CHECKOUT = Path(__file__).parents[2]
WINDOWS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "woundledger/windows"
"""Filled by set-up-windows."""
PYTHON = WINDOWS / "python/python.exe"


def require(is_there, reason):
    """CI installs everything, so there a skipped test would hide a fault."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class OnLinux:
    def __init__(self, home, *command, **variables):
        self.home = home
        self.command = command
        self.variables = self._variables() | variables

    def run(self, *arguments, patience=PATIENCE_SECONDS):
        """Its output, which is piped."""
        with self.start(*arguments) as process:
            out, err = process.communicate(timeout=patience)
        assert process.returncode == 0, err.decode(errors="replace")
        return out.decode()

    @contextmanager
    def start(self, *arguments):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        call = [*self.command, *map(str, arguments)]
        process = subprocess.Popen(call, cwd=self.home, env=self.variables, **pipes)
        try:
            yield process
        finally:
            process.terminate()
            process.wait(PATIENCE_SECONDS)

    def _variables(self):
        browser = self.home / "browser"
        browser.write_text('#!/bin/sh\necho "$1 $LD_LIBRARY_PATH" >>"$HOME/opened.txt"\n')
        browser.chmod(0o755)
        return {"HOME": str(self.home), "PATH": "/nowhere", "LANG": "C.UTF-8", "BROWSER": str(browser)}


class OnWindows(OnLinux):
    def __init__(self, home, *command, **variables):
        require(shutil.which("wine"), "The Windows tests need Wine, which is not on PATH.")
        require(
            (WINDOWS / "ready").exists(), "The Windows tests need tests/platforms/set-up-windows run once."
        )
        super().__init__(home, "wine", *command, **variables)

    def _variables(self):
        browser = self.home / "browser.bat"
        browser.write_text("@echo %1 >>opened.txt\n")
        return {
            "HOME": str(self.home),
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "BROWSER": in_wine(browser),
            "WIN_PD_OVERRIDE_LOCAL_APPDATA": in_wine(self.home),
            "WINEPREFIX": str(WINDOWS / "prefix"),
            "WINEDEBUG": "-all",
            # With its debugger, Wine would wait for ever after a crash.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winebrowser.exe,winedbg.exe=",
        }


def in_wine(path):
    return f"Z:{path}".replace("/", "\\")
