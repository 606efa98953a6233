"""The files that are made from the protocol's Structs. Running this module rewrites them."""

import json
import shutil
import subprocess
from pathlib import Path

from woundledger_bridge.server.schema import protocol_schema

ROOT = Path(__file__).parents[3]
SCHEMA = ROOT / "docs" / "protocol.schema.json"
TYPES = ROOT / "foundry-module" / "types" / "protocol.d.ts"
COMMAND = "python -m tests.bridge.server.generated"

DROPPED = ("default", "minItems", "maxItems")
COMPILE = r"""
import { readFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { format, resolveConfig } from "prettier";

const options = { bannerComment: "", additionalProperties: false };
const types = await compile(JSON.parse(readFileSync(0, "utf8")), "Anything", options);
const bare = types.replace(/^export /gm, "");
const style = { ...(await resolveConfig("types/protocol.d.ts")), parser: "typescript" };
process.stdout.write(await format(`declare namespace Protocol {\n${bare}}`, style));
"""


def schema_text():
    return json.dumps(protocol_schema(), indent=2) + "\n"


def types_text():
    schema = protocol_schema()
    everything = {"$defs": schema["$defs"], "anyOf": [*schema["anyOf"], {"$ref": "#/$defs/Result"}]}
    compiled = subprocess.run(
        [shutil.which("node") or "node", "--input-type=module", "--eval", COMPILE],
        input=json.dumps(_for_typescript(everything)),
        cwd=ROOT / "foundry-module",
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    types = compiled.stdout.replace("Dnd4E", "Dnd4e")  # The compiler takes a digit for the end of a word.
    return f"// Generated from docs/protocol.schema.json by `{COMMAND}`. Do not edit.\n\n{types}"


def _for_typescript(shape):
    """The compiler would make a copy of a type for each default beside it, and close a free-form object."""
    if isinstance(shape, list):
        return [_for_typescript(each) for each in shape]
    if not isinstance(shape, dict):
        return shape
    plain = {key: _for_typescript(value) for key, value in shape.items() if key not in DROPPED}
    if plain.get("type") == "object" and "properties" not in plain:
        plain.setdefault("additionalProperties", {"tsType": "any"})
    return plain or {"tsType": "any"}


if __name__ == "__main__":
    SCHEMA.write_text(schema_text(), encoding="utf-8", newline="\n")
    TYPES.write_text(types_text(), encoding="utf-8", newline="\n")
