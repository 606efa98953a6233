"""Printing in which users' text stays text: never Rich markup, never an escape code."""

import io
import json
import os
import re
import sys
from functools import cache
from pathlib import Path
from typing import TextIO

import msgspec
from rich.console import Console
from rich.text import Text

Part = str | tuple[str, str] | Text
"""Words, words with their style, or something that `text` made."""

# Control characters, line and paragraph separators, and the marks that turn the direction of writing.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def prepare_streams() -> None:
    """Give the process the three streams if it was started without them, and let them spell every name."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # As for a service, or on Windows without a console.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    # Redirected on Windows, they would have a code page of 256 letters. A console there is UTF-8 already.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def safe(words: str) -> str:
    """Spell out what a terminal would obey."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], words)


def text(*parts: Part, style: str = "") -> Text:
    """One line, for `console().print` or a table's cell."""
    line = Text(style=style)
    for part in parts:
        words, own_style = part if isinstance(part, tuple) else (part, None)
        line.append(words if isinstance(words, Text) else safe(words), own_style)
    return line


def console(*, stderr: bool = False) -> Console:
    return _console_on(sys.stderr if stderr else sys.stdout)


@cache
def _console_on(stream: TextIO) -> Console:
    return Console(file=stream, markup=False, emoji=False, highlight=False)


def say(*parts: Part, style: str = "") -> None:
    """One line, never broken, so that a path or a pairing string can be copied."""
    console().print(text(*parts, style=style), soft_wrap=True)


def warn(message: str) -> None:
    console(stderr=True).print(text(("Warning: ", "bold yellow"), message), soft_wrap=True)


def complain(message: str) -> None:
    console(stderr=True).print(text(("Error: ", "bold red"), message), soft_wrap=True)


def print_json(value: object) -> None:
    """One line of ASCII, which comes through any code page and holds no escape code."""
    print(json.dumps(msgspec.to_builtins(value), separators=(",", ":")), flush=True)


def print_document(content: str) -> None:
    """Part of a file, such as TOML or CSV: UTF-8 exactly as given when redirected, made safe on a screen."""
    if sys.stdout.isatty():
        sys.stdout.write("\n".join(map(safe, re.split("\r?\n", content))))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(content.encode())
