"""The page of `whatif --html`: one file with charts, which has no script and asks the network for nothing."""

from collections.abc import Iterator
from html import escape
from math import ceil
from pathlib import Path
from string import Template

from woundledger.toolkit import Estimate, Measure, Prospects, Trials, WhatIf, counted
from woundledger_bridge.whatif import OTHER_RULES, Report, figure

FEWEST_COLUMNS, MOST_COLUMNS = 7, 14
KINDS = ("did", "would")


def page_of(reports: list[Report]) -> str:
    template = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
    return template.substitute(
        title=escape(", ".join(each.title for each in reports)),
        styles=Path(__file__).with_name("page.css").read_text("utf-8"),
        reports="\n".join(line for each in reports for line in _report(each)),
    )


def _report(report: Report) -> Iterator[str]:
    yield f"<article><h2>{escape(report.title)}</h2>"
    yield _list(report.recorded.changes, "changes")
    if not report.is_built_in:
        yield from _recorded(report.recorded)
    if report.trials:
        yield from _trials(report.trials, (report.own_rules, OTHER_RULES))
    yield _list(report.recorded.left_out, "notes")
    yield "</article>"


def _list(lines: list[str], kind: str) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return items and f'<ul class="{kind}">{items}</ul>'


def _recorded(answer: WhatIf) -> Iterator[str]:
    yield f"<h3>{escape(answer.sentences[0])}</h3>"
    changed = (each for each in answer.endings if each.did != each.would)
    rows = [(each.name, each.did.parts(), each.would.parts()) for each in changed]
    yield '<div class="recorded">'
    yield _side_by_side("How it ended", "How it would have ended", rows)
    if parting := answer.parting:
        rows = [(f"They first part at #{parting.number}: {parting.headline}", parting.did, parting.would)]
        yield _side_by_side("How it went", "How it would have gone", rows)
    yield "</div>"


def _side_by_side(left: str, right: str, rows: list[tuple[str, list[str], list[str]]]) -> str:
    def cell(kind: str, own: list[str], other: list[str]) -> str:
        lines = (escape(line) if line in other else f"<mark>{escape(line)}</mark>" for line in own)
        return f'<td class="{kind}">{"<br>".join(lines)}</td>'

    head = f'<thead><tr><th class="did">{left}</th><th class="would">{right}</th></tr></thead>'
    body = "".join(
        f'<tbody><tr><th colspan="2" scope="rowgroup">{escape(name)}</th></tr>'
        f"<tr>{cell('did', did, would)}{cell('would', would, did)}</tr></tbody>"
        for name, did, would in rows
    )
    return body and f"<table>{head}{body}</table>"


def _trials(trials: Trials, names: tuple[str, str]) -> Iterator[str]:
    yield f"<h3>With fresh dice: {trials.count:,} trials</h3>"
    if not trials.creatures:
        yield "<p>Nobody was hit.</p>"
        return
    shown = zip(KINDS, names, trials.creatures[0].spread, strict=False)
    keys = "".join(f'<li class="{kind}">{name}</li>' for kind, name, _ in shown)
    yield f'<ul class="legend">{keys}<li class="interval">95% interval</li></ul><div class="creatures">'
    # One scale for everyone, so that cards can be compared.
    amounts = (each for creature in trials.creatures for each in creature.measures if not each.is_chance)
    longest = max(estimate.high for each in amounts for estimate in filter(None, (each.did, each.would))) or 1
    for creature in trials.creatures:
        yield f"<section><h4>{escape(creature.name)} <small>{counted(creature.hits, 'hit')}</small></h4><dl>"
        for measure in creature.measures:
            yield _measure(measure, names, 1 if measure.is_chance else longest)
        yield f"</dl>{_spread(creature, trials.burden, names)}</section>"
    yield "</div>"
    yield _list(trials.notes, "notes")


def _measure(measure: Measure, names: tuple[str, str], whole: float) -> str:
    def bar(kind: str, name: str, estimate: Estimate) -> str:
        value, interval = figure(estimate, is_chance=measure.is_chance)
        sizes = ";".join(
            f"--{each}:{getattr(estimate, each) / whole:.1%}" for each in ("value", "low", "high")
        )
        return (
            f'<dd class="{kind}"><span class="unseen">{name}: </span>'
            f'<span class="bar" style="{sizes}"></span><b>{value}</b> <small>{interval}</small></dd>'
        )

    bars = zip(KINDS, names, filter(None, (measure.did, measure.would)), strict=False)
    return f"<dt>{escape(measure.name)}</dt>{''.join(bar(*each) for each in bars)}"


def _spread(creature: Prospects, burden: str, names: tuple[str, str]) -> str:
    """A histogram, whose last column also holds the rare days beyond it."""
    common = (amount for own in creature.spread for amount in own if _share_from(own, amount) >= 0.01)
    most, rarest = max(*common, FEWEST_COLUMNS - 1), max(map(max, creature.spread))
    width = ceil((most + 1) / MOST_COLUMNS)
    lows = range(0, most + 1, width)
    columns = [
        [_share_from(own, low) - _share_from(own, low + width) * (low != lows[-1]) for own in creature.spread]
        for low in lows
    ]
    tallest, drawn = max(map(max, columns)), []
    for low, shares in zip(lows, columns, strict=True):
        tick = f"{low}+" if low == lows[-1] < rarest else str(low)
        said = ", ".join(f"{name}: {share:.1%}" for name, share in zip(names, shares, strict=False))
        bars = (
            f'<i class="{k}" style="height:{s / tallest:.1%}"></i>'
            for k, s in zip(KINDS, shares, strict=False)
        )
        drawn.append(
            f'<li title="{said}"><span role="img" aria-label="{said}">{"".join(bars)}</span>{tick}</li>'
        )
    caption = f"{escape(burden)} at day's end <small>The tallest column is {tallest:.0%} of days.</small>"
    return f"<figure><figcaption>{caption}</figcaption><ol>{''.join(drawn)}</ol></figure>"


def _share_from(spread: dict[int, float], least: int) -> float:
    return sum(share for amount, share in spread.items() if amount >= least)
