"""The files that are made from the protocol's Structs. Running this module rewrites them."""

import json
import shutil
import subprocess
from pathlib import Path

import msgspec

from tests.bridge.server.schema import protocol_schema
from woundledger.views.replay import Replay

ROOT = Path(__file__).parents[3]
SCHEMA = ROOT / "docs" / "protocol.schema.json"
TYPES = ROOT / "foundry-module" / "types" / "protocol.d.ts"
REPLAY_TYPES = TYPES.with_name("replay.d.ts")
COMMAND = "python -m tests.bridge.server.generated"

DROPPED = ("default", "minItems", "maxItems")
COMPILE = r"""
import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";
import { format, resolveConfig } from "prettier";

const options = { bannerComment: "", additionalProperties: false };
const types = await compile(await json(process.stdin), "Anything", options);
const bare = types.replace(/^export /gm, "");
const style = { ...(await resolveConfig("types/protocol.d.ts")), parser: "typescript" };
const [, namespace] = process.argv;
process.stdout.write(await format(namespace ? `declare namespace ${namespace} {\n${bare}}` : bare, style));
"""


def schema_text():
    return json.dumps(protocol_schema(), indent=2) + "\n"


def types_text():
    schema = protocol_schema()
    everything = {"$defs": schema["$defs"], "anyOf": [*schema["anyOf"], {"$ref": "#/$defs/Result"}]}
    types = _compiled(everything, "Protocol").replace("Dnd4E", "Dnd4e")  # It takes a digit for a word's end.
    return f"// Generated from docs/protocol.schema.json by `{COMMAND}`. Do not edit.\n\n{types}"


def replay_types_text():
    """What Python writes into the replay page, which is every field."""
    [whole], shapes = msgspec.json.schema_components([Replay])
    for name in shapes.keys() - {"Shape"}:
        shapes[name]["required"] = list(shapes[name]["properties"])
    types = _compiled({"$defs": shapes, "anyOf": [whole]})
    return f"// Generated from views/replay/model.py by `{COMMAND}`. Do not edit.\n\n{types}"


def _compiled(schema, namespace=""):
    compiled = subprocess.run(
        [shutil.which("node") or "node", "--input-type=module", "--eval", COMPILE, namespace],
        input=json.dumps(_for_typescript(schema)),
        cwd=ROOT / "foundry-module",
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    return compiled.stdout


def _for_typescript(shape):
    """The compiler would make a copy of a type for each default beside it, and close a free-form object."""
    if isinstance(shape, list):
        return [_for_typescript(each) for each in shape]
    if not isinstance(shape, dict):
        return shape
    plain = {key: _for_typescript(value) for key, value in shape.items() if key not in DROPPED}
    if plain.get("type") == "object" and "properties" not in plain:
        plain.setdefault("additionalProperties", {"tsType": "any"})
    if members := plain.pop("prefixItems", None):  # It knows only the older spelling of a tuple.
        plain |= {"items": members, "minItems": len(members), "maxItems": len(members)}
    return plain or {"tsType": "any"}


if __name__ == "__main__":
    SCHEMA.write_text(schema_text(), encoding="utf-8", newline="\n")
    TYPES.write_text(types_text(), encoding="utf-8", newline="\n")
    REPLAY_TYPES.write_text(replay_types_text(), encoding="utf-8", newline="\n")
