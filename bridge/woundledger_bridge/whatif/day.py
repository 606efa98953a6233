"""The built-in adventuring day of a rule set."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import to_builtins

from woundledger import Campaign, Ledger
from woundledger.toolkit import AnyRuleSet, Chart, Question, trials
from woundledger_bridge.whatif import figure

QUICK_TRIALS = 200
"""About a second's work, which a GM will wait for after each change in a form."""


def has_day(rules: type[AnyRuleSet]) -> bool:
    return rules.file("day.jsonl").exists()


@contextmanager
def built_in_day(rules: AnyRuleSet, seed: int = 0) -> Iterator[Campaign]:
    """Played by these rules, without any action that they refuse."""
    _start, *commands = rules.file("day.jsonl").read_bytes().splitlines()
    own = {"tables": to_builtins(rules.document), "options": to_builtins(rules.options)}
    with Ledger(":memory:", seed=seed) as ledger:
        day = ledger.campaign(rules.name)
        day.send({"type": "start", "ruleset": rules.name, **own})
        for command in commands:
            day.send(command)
        yield day


def day_chart(rules: AnyRuleSet, question: Question) -> Chart | None:
    """What the day does to whoever is hit most, by these rules and by the others."""
    with built_in_day(rules) as day:
        creatures = trials(day.journal, question, QUICK_TRIALS).creatures
    if not creatures:
        return None
    hero = max(creatures, key=lambda each: each.hits)
    rows = [
        (
            each.name,
            *("{} ({})".format(*figure(e, is_chance=each.is_chance)) for e in (each.did, each.would) if e),
        )
        for each in hero.measures
    ]
    columns = (f"{QUICK_TRIALS} days (95% interval)", "Now", "Changed")[: len(rows[0])]
    return Chart(f"A {hero.name.lower()} who is hit {hero.hits} times a day", columns, rows)
