"""A progress bar for long work, which also lowers its priority so that a running game goes first."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from woundledger_bridge.cli.output import console

LONG = 2000
"""Entries. A shorter history is done before anyone could read a bar."""


@contextmanager
def progress_bar(
    verb: str, unit: str = "entries", long: int | None = None
) -> Iterator[Callable[[int, int | None], None]]:
    screen = console(stderr=True)
    columns = TextColumn(verb), BarColumn(), MofNCompleteColumn(), TextColumn(unit)
    bar = Progress(*columns, console=screen, transient=True, redirect_stdout=False)
    task = bar.add_task(verb, total=None)
    with ExitStack() as stack:
        begun = False

        def advance(done: int, total: int | None) -> None:
            nonlocal begun
            if not begun and max(done, total or 0) >= (long or LONG):
                begun = True
                if screen.is_terminal:
                    stack.enter_context(bar)
                if hasattr(os, "nice"):
                    os.nice(19)
            if begun:
                bar.update(task, completed=done, total=total)

        yield advance
