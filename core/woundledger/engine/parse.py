"""Parses the JSON that was sent into a typed command."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from functools import cache

import msgspec

from woundledger.engine.commands import COMMANDS
from woundledger.errors import RefusalError, invalid, unknown
from woundledger.rules.actions import Command
from woundledger.rules.interface import AnyRuleSet, word_fields
from woundledger.rules.values import Json, as_name, conform

Sendable = Mapping[str, object] | str | bytes

DEEPEST_NESTING = 16

_WORDS = frozenset({"type", "ruleset", "side", "aim", "penalty"})
"""Fields that hold a word of the game, in any letter case. Ids and names are exact."""


def read(sent: Sendable, rule_sets: Iterable[type[AnyRuleSet]] = ()) -> Json:
    """Any JSON object, with its field names and these rule sets' words in lower case."""
    try:
        value = msgspec.json.decode(
            sent if isinstance(sent, str | bytes) else msgspec.json.encode(dict(sent))
        )
    except (msgspec.MsgspecError, UnicodeError, TypeError) as error:
        raise RefusalError("invalid_json", f"Not valid JSON: {error}.") from None
    except RecursionError:
        raise _too_deep() from None
    if not isinstance(value, dict):
        raise invalid('A command is a JSON object, such as {"type": "state"}.')
    return _tidy(value, DEEPEST_NESTING, _words(*rule_sets))


@cache
def _words(*rule_sets: type[AnyRuleSet]) -> Mapping[str, object]:
    return dict(ChainMap(dict.fromkeys(_WORDS), *map(word_fields, rule_sets)))


def _tidy(fields: Json, depth: int, words: Mapping[str, object]) -> Json:
    tidied = {}
    for key, value in fields.items():
        key = key.lower()
        if words.get(key) == "words" and isinstance(value, str | list):
            listed = value.split(",") if isinstance(value, str) else value
            value = [as_name(each) if isinstance(each, str) else each for each in listed if each != "none"]
        elif isinstance(value, dict | list):
            value = _tidy_inside(value, depth - 1, words)
        elif key in words and isinstance(value, str):
            value = as_name(value)
        tidied[key] = value
    return tidied


def _tidy_inside(value: object, depth: int, words: Mapping[str, object]) -> object:
    if depth == 0:
        raise _too_deep()
    if isinstance(value, list):
        return [_tidy_inside(item, depth - 1, words) for item in value]
    return _tidy(value, depth, words) if isinstance(value, dict) else value


def _too_deep() -> RefusalError:
    return invalid(f"A command is nested at most {DEEPEST_NESTING} deep.")


@cache
def command_types(ruleset: type[AnyRuleSet] | None) -> dict[str, type[Command]]:
    """Every `type` that a campaign of this rule set takes."""
    return {each.tag(): each for each in (*COMMANDS, *(ruleset.actions if ruleset else ()))}


def parse(fields: Json, ruleset: type[AnyRuleSet] | None) -> Command:
    kind, types = fields.get("type"), command_types(ruleset)
    if not isinstance(kind, str):
        raise invalid('A command needs a "type", such as "hit".')
    if kind not in types:
        if ruleset is None:
            raise not_started()
        refusal = unknown("command", kind, types)
        raise RefusalError(refusal.code, f"{refusal.message} This campaign plays by {ruleset.name!r}.")
    return conform(fields, types[kind], kind)


def not_started() -> RefusalError:
    return RefusalError("not_started", 'The campaign has not started: its first command is "start".')
