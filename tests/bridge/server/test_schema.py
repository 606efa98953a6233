import json

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

from tests.bridge.server import generated
from tests.bridge.server.harness import LEG_HIT, hello
from tests.bridge.server.schema import protocol_schema
from tests.core.fights import SEEDED, fights
from woundledger.engine.parse import command_types
from woundledger.rules.catalog import rule_sets

DEFINITIONS = protocol_schema()["$defs"]
RESULTS = {"state": "State", "history": "History", "encounters": "Encounters", "rules": "Lexicon"}


def validator(name):
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": DEFINITIONS})


def test_the_published_schema_has_not_drifted():
    is_current = generated.SCHEMA.read_text(encoding="utf-8") == generated.schema_text()
    assert is_current, f"Run: {generated.COMMAND}"


def test_the_modules_types_have_not_drifted():
    is_current = generated.TYPES.read_text(encoding="utf-8") == generated.types_text()
    assert is_current, f"Run: {generated.COMMAND}"


def test_the_replay_pages_types_have_not_drifted():
    is_current = generated.REPLAY_TYPES.read_text(encoding="utf-8") == generated.replay_types_text()
    assert is_current, f"Run: {generated.COMMAND}"


def test_the_schema_is_a_schema():
    Draft202012Validator.check_schema(json.loads(generated.schema_text()))


@pytest.mark.parametrize("ruleset", rule_sets())
def test_the_schema_has_every_command_of_every_rule_set(ruleset):
    requests = [DEFINITIONS[each["$ref"].rpartition("/")[2]] for each in DEFINITIONS["Request"]["anyOf"]]
    known = {(shape["properties"]["type"]["enum"][0], *shape["properties"]) for shape in requests}
    for kind, shape in command_types(rule_sets()[ruleset]).items():
        assert (kind, "type", *shape.__struct_encode_fields__) in known


def test_the_schema_refuses_what_the_bridge_refuses():
    assert validator("Request").is_valid(LEG_HIT)
    assert not validator("Request").is_valid(LEG_HIT | {"colour": "red"})
    assert not validator("Request").is_valid(hello(campaign="x" * 257))


@pytest.mark.parametrize("ruleset", rule_sets())
def test_real_traffic_fits_the_schema(bridge, ruleset):
    names = map(str, range(1000))

    @settings(SEEDED, max_examples=2)
    @given(fights([ruleset], length=25))
    def fits(fight):
        script = bridge.join(campaign=(name := next(names)))
        for command in fight.commands(bridge.ledger.campaign(name)):
            validator("Reply").validate(reply := script.ask(command))
            if reply["ok"]:
                validator("Request").validate(command)
        for update in script.pushed:
            validator("Update").validate(update)
        for query, shape in RESULTS.items():
            validator(shape).validate(script.do({"type": query}))
        validator("Welcome").validate(bridge.join(campaign=name).welcome)

    fits()
