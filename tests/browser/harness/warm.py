"""Imported by the process that bridges are forked from, so that none of them repeats the work of starting."""

import gc
from contextlib import redirect_stdout
from io import StringIO

import woundledger_bridge.cli.serve
import woundledger_bridge.server.service  # noqa: F401
from woundledger import Ledger
from woundledger.rules.catalog import rule_sets
from woundledger_bridge.cli import main
from woundledger_bridge.cli.demo import demo_fight

# Much is imported and prepared only on first use.
with redirect_stdout(StringIO()), Ledger(":memory:") as ledger:
    for ruleset in rule_sets():
        main(["odds", "--ruleset", ruleset])
        for command in demo_fight(ruleset):
            ledger.campaign(ruleset).send(command)
        ledger.campaign(ruleset).update(0)

gc.freeze()
