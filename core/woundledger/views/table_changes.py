"""What new tables or options changed, a line for each difference."""

from collections.abc import Iterator

import msgspec

from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.rules.interface import AnyRuleSet
from woundledger.rules.values import Json

MOST_LINES = 20
LONGEST_CHANGE = 100
_DROPPED = "These tables lack the newer rules ({}). To add them again: woundledger rules update"


def table_changes(journal: Journal, entry: Entry) -> list[str]:
    return rule_changes(journal.rules(entry.number - 1), journal.rules(entry.number)) or [
        "Nothing has changed."
    ]


def rule_changes(before: AnyRuleSet, after: AnyRuleSet) -> list[str]:
    old, new = (msgspec.to_builtins(rules.document) for rules in (before, after))
    # A section as it is shipped is told by what it does.
    added = [
        name for name in after.additions if name not in old and new.get(name) == after.shipped_tables()[name]
    ]
    dropped = [name for name in after.additions if name in old and name not in new]
    lines = [
        *[_DROPPED.format(", ".join(dropped))] * bool(dropped),
        *(after.additions[name] for name in added),
        *_differences("option ", msgspec.to_builtins(before.options), msgspec.to_builtins(after.options)),
        *_differences(
            "",
            {name: value for name, value in old.items() if name not in dropped},
            {name: value for name, value in new.items() if name not in added},
        ),
    ]
    more = [f"and {len(lines) - MOST_LINES} more changes"] * (len(lines) > MOST_LINES)
    return [*lines[:MOST_LINES], *more]


def _differences(path: str, old: Json, new: Json) -> Iterator[str]:
    for name in old | new:
        if name not in old or name not in new:
            yield f"{path}{name}: {'added' if name in new else 'removed'}"
        elif isinstance(old[name], dict) and isinstance(new[name], dict):
            yield from _differences(f"{path}{name}.", old[name], new[name])
        else:
            was, now = (msgspec.json.encode(each[name]).decode() for each in (old, new))
            if was != now:
                yield f"{path}{name}: " + (
                    "changed" if len(was + now) > LONGEST_CHANGE else f"{was} to {now}"
                )
