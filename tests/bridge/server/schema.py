"""The protocol's JSON Schema, made from the Structs that the bridge reads and writes.

To rewrite the schema and the module's types: python -m tests.bridge.server.generated
"""

import re
from typing import Any

import msgspec

from woundledger import Reply, State, Update
from woundledger.engine.commands import COMMANDS
from woundledger.rules.catalog import rule_sets
from woundledger.rules.display import Lexicon
from woundledger.rules.values import Json
from woundledger.views.encounters import Encounter
from woundledger.views.history import History
from woundledger.views.lean import LeanUpdate
from woundledger.views.medical_record import MedicalRecord
from woundledger.views.results import CorrectionResult
from woundledger.views.secrets import Secrets
from woundledger.views.state import Roster, StatsRead
from woundledger.views.whatif.preview import RulesPreview
from woundledger_bridge.server.messages import (
    PROTOCOL,
    Follow,
    GetReplay,
    Hello,
    Pair,
    PairCode,
    Paired,
    ReplayPage,
    Welcome,
    WriterNamed,
)
from woundledger_bridge.server.window_queries import WINDOW_QUERIES, Recap, TablesRead, TablesText


class Encounters(msgspec.Struct):
    encounters: list[Encounter]


REQUESTS = (Hello, Pair, *COMMANDS, Follow, GetReplay, *WINDOW_QUERIES.values())
FROM_BRIDGE = (Reply, Update, LeanUpdate, WriterNamed, Paired)
RESULTS = (
    Welcome,
    State,
    History,
    Encounters,
    Roster,
    StatsRead,
    MedicalRecord,
    Secrets,
    Lexicon,
    ReplayPage,
)
RESULTS += (CorrectionResult, PairCode, RulesPreview, Recap, TablesText, TablesRead)


def protocol_schema() -> Json:
    """Any one frame, in either direction. A rule set's own types have its name in front."""
    common = _definitions((*REQUESTS, *FROM_BRIDGE, *RESULTS))
    definitions = dict(common)
    requests, states = _names(REQUESTS), []
    for rules in rule_sets().values():
        own = _definitions((*rules.actions, rules.state_type))
        prefix = rules.name.capitalize()
        names = {
            name: name if common.get(name) == shape else prefix + name.removeprefix(prefix)
            for name, shape in own.items()
        }
        definitions |= {names[name]: _renamed(shape, names) for name, shape in own.items()}
        requests += [names[name] for name in _names(rules.actions)]
        states.append(names[rules.state_type.__name__])
    definitions |= {
        "CombatantState": _any_of(states),
        "Request": _any_of(requests),
        "Message": _any_of(_names(FROM_BRIDGE)),
        "Result": _any_of(_names(RESULTS))
        | {"description": "What hello, the queries and the corrections give."},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Frame",
        "description": f"Wound Ledger's protocol {PROTOCOL}: a Request to the bridge, or a Message from it.",
        **_any_of(["Request", "Message"]),
        "$defs": {name: shape | {"title": name} for name, shape in sorted(definitions.items())},
    }


def _definitions(types: tuple[type, ...]) -> dict[str, Json]:
    return msgspec.json.schema_components(types)[1]


def _names(types: tuple[type, ...]) -> list[str]:
    return [each.__name__ for each in types]


def _any_of(names: list[str]) -> Json:
    return {"anyOf": [{"$ref": f"#/$defs/{name}"} for name in names]}


def _renamed(shape: Json, names: dict[str, str]) -> Any:
    written = msgspec.json.encode(shape).decode()
    return msgspec.json.decode(re.sub(r"(?<=#/\$defs/)\w+", lambda found: names[found[0]], written))
