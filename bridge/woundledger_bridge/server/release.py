"""The version of this bridge, which a module compares with its own."""

import json

from woundledger_bridge.foundry import manifest

RELEASE: str = json.loads(manifest())["version"]
