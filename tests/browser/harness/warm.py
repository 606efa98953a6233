"""Imported by the process that bridges are forked from, so that none of them repeats the work of starting."""

import gc
from contextlib import redirect_stdout
from io import StringIO

import woundledger_bridge.cli.serve
import woundledger_bridge.server.service  # noqa: F401
from woundledger.rules.catalog import rule_sets
from woundledger_bridge.cli import main

# Much is imported and prepared only on first use.
with redirect_stdout(StringIO()):
    for ruleset in rule_sets():
        main(["odds", "--ruleset", ruleset])

gc.freeze()
