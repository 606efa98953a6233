"""An action in a trial of `whatif` against one in a bare loop over `decide` and `evolve`, and its memory."""

import time
import tracemalloc
from functools import partial

from msgspec.structs import replace

from tests.benchmarks.harness import Figure, medians
from woundledger import Ledger
from woundledger.rules.catalog import rule_sets
from woundledger.rules.interface import Context
from woundledger.views.whatif.script import Question, Script
from woundledger.views.whatif.trials import FreshDice, Step, parts_of, trials

TRIALS, ROUNDS = 200, 9
CHANGES = {"dnd4e": {"rest_eases": 1}, "gurps": {"knockout_needs_injury": True}}


def bare(days):
    """The same actions, dice and picks. Each fact is given its action's id, which wounds go by."""
    for trial in range(TRIALS):
        secret = trial.to_bytes(16)
        for body, steps in days:
            for action_id, action, context, rules in steps:
                dice = FreshDice({}, {}, secret, action_id)
                for fact in list(rules.decide(body, action, Context(dice, context.is_foe, pick=dice.pick))):
                    body = rules.evolve(body, replace(fact, action=action_id))


def processor_time(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def peak(work):
    tracemalloc.start()
    work()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def measure(folder):
    for name, rules in rule_sets().items():
        with Ledger(":memory:", seed=1) as ledger:
            day, question = ledger.campaign(), Question(options=CHANGES[name])
            for line in rules.file("day.jsonl").read_bytes().splitlines():
                assert day.send(line).ok
            script, run = Script(day.journal, question), partial(trials, day.journal, question)
            days = [
                (script.cast[each].body, [step for step in part if isinstance(step, Step)])
                for parts in parts_of(script)
                for each, part in parts.items()
            ]
            seconds = medians(
                ROUNDS,
                trial=partial(processor_time, partial(run, TRIALS)),
                bare=partial(processor_time, partial(bare, days)),
            )
            actions = TRIALS * sum(len(steps) for _, steps in days)
            trial, loop = (seconds[each] / actions * 1e6 for each in ("trial", "bare"))
            detail = f"{trial:.1f} against {loop:.1f} microseconds"
            yield Figure(f"An action in a trial, {name}", trial / loop, 2, detail)
            few, many = (peak(partial(run, count)) for count in (100, 2000))
            detail = f"{many / 1000:.0f} against {few / 1000:.0f} kB"
            yield Figure(f"Peak memory of 2,000 trials against 100, {name}", many / few, 1.25, detail)
