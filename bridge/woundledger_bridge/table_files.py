"""A rule set's tables as a TOML file that a GM can edit."""

import re
import tomllib
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

import tomlkit

from woundledger import RefusalError
from woundledger.toolkit import AnyRuleSet, Json, folded, rule_set, section
from woundledger_bridge.text_files import as_text

LARGEST_FILE = 250_000
LONGEST_LINE = 2_000
"""The time that TOML takes to read grows with the square of a dotted key's length."""
WIDTH = 110


class TableFile(NamedTuple):
    ruleset: str
    tables: Json
    options: Json
    """Only those that the file sets."""

    def rules(self) -> AnyRuleSet:
        return rule_set(self.ruleset)(self.tables, self.options)


def read_tables(path: str | PathLike[str]) -> TableFile:
    with Path(path).open("rb") as file:
        return tables_in(file.read(LARGEST_FILE + 1), str(path))


def tables_in(content: bytes, name: str) -> TableFile:
    """Refuses tables that the rule set would not play by."""
    text = as_text(content, name, LARGEST_FILE, "a file of tables")
    try:
        tables = folded(_parse(text))
        options = section("options", tables.pop("options", {}), Json)
        if not isinstance(ruleset := tables.get("ruleset"), str):
            raise _invalid('It does not name its rule set, as in ruleset = "NAME", before the first [table].')
        file = TableFile(ruleset, tables, options)
        file.rules()
    except RefusalError as refusal:
        raise RefusalError(refusal.code, f"{name}: {refusal}") from None
    return file


def _parse(content: str) -> Json:
    for number, line in enumerate(content.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise _invalid(f"Line {number} is longer than {LONGEST_LINE:,} characters.")
    try:
        return tomllib.loads(content)
    except tomllib.TOMLDecodeError as error:
        raise _invalid(f"Not valid TOML: {error}.") from None
    except RecursionError:
        raise _invalid("It is nested too deeply.") from None


def _invalid(message: str) -> RefusalError:
    return RefusalError("invalid_tables", message)


def write_tables(rules: AnyRuleSet) -> str:
    """The tables in force, under the comments of the house rule's own file, and then options and rulings."""
    lexicon, defaults = rules.lexicon(), type(rules)().lexicon().options
    lines = [
        *_Layout(rules.file("tables.toml").read_text("utf-8")).table((), lexicon.tables),
        "",
        "# An option that is left out, or commented out, stays as the campaign has it.",
        "[options]",
    ]
    meanings = {field.name: field.help for field in rules.option_form()}
    for name, value in lexicon.options.items():
        lines += wrap(meanings.get(name, ""), WIDTH, initial_indent="# ", subsequent_indent="# ")
        lines.append(f"{'# ' if value == defaults[name] else ''}{name} = {_inline(value)}")
    lines += ["", "# Rulings, where the house rule is silent. Editing these lines changes nothing."]
    for ruling in rules.handbook().rulings:
        lines += wrap(ruling, WIDTH, initial_indent="# - ", subsequent_indent="#   ")
    return "\n".join(lines) + "\n"


class _Layout:
    """Lays out any tables as a model file is laid out, and gives each part the comment that it has there."""

    def __init__(self, model: str) -> None:
        self._above: dict[tuple[str, ...], list[str]] = {}
        self._beside: dict[tuple[str, ...], str] = {}
        self._headers: set[tuple[str, ...]] = set()
        table: tuple[str, ...] = ()
        waiting: list[str] = []
        for line in model.splitlines():
            if line.startswith("#") or not line:
                waiting.append(line)
                continue
            if header := re.match(r"\[+(\w+(?:\.\w+)?)", line):
                path = table = tuple(header[1].split("."))
                self._headers.add(table)
            else:
                path = (*table, line.partition(" = ")[0])
                self._beside[path] = line.partition(" # ")[2]
            self._above.setdefault(path, waiting)
            waiting = []

    def table(self, path: tuple[str, ...], entries: Json) -> Iterator[str]:
        has_subtables = any(header[:-1] == path for header in self._headers)
        subtables = {
            key: value for key, value in entries.items() if has_subtables and isinstance(value, dict)
        }
        for key, value in entries.items():
            if key not in subtables:
                comment = self._beside.get((*path, key))
                yield from self._above.get((*path, key), ())
                yield _assignment(key, value) + (f" # {comment}" if comment else "")
        for key, value in subtables.items():
            yield from self._above.get((*path, key), [""])
            yield f"[{'.'.join(map(_key, (*path, key)))}]"
            yield from self.table((*path, key), value)


def _assignment(key: str, value: object) -> str:
    line = f"{_key(key)} = {_inline(value)}"
    if isinstance(value, list | tuple) and value and (len(line) > WIDTH or isinstance(value[0], dict)):
        return "\n".join([f"{_key(key)} = [", *(f"  {_inline(item)}," for item in value), "]"])
    return line


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return str(tomlkit.item(value).as_string())


def _key(key: str) -> str:
    return tomlkit.key(key).as_string()
