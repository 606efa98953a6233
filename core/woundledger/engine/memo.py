"""Caches answers until the next write: a reply, its update and its history row ask much the same."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from woundledger.engine.journal import Journal

LARGEST_MEMO = 512
"""Answers to one kind of question. A long export asks without ever writing."""

Arguments = TypeVarTuple("Arguments")
Answer = TypeVar("Answer")


def until_next_write(ask: Callable[[Journal, *Arguments], Answer]) -> Callable[[Journal, *Arguments], Answer]:
    """Callers share the answer, so they must not change it."""

    @wraps(ask)
    def remembered(journal: Journal, *arguments: *Arguments) -> Answer:
        memo: dict[tuple[*Arguments], Answer] = journal.memo[ask]
        if arguments not in memo:
            answer = ask(journal, *arguments)
            if len(memo) >= LARGEST_MEMO:
                memo.clear()
            memo[arguments] = answer
        return memo[arguments]

    return remembered
