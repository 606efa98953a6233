"""Caches answers until the next write: a reply, its update and its history row ask much the same."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from woundledger.engine.journal import Journal

LARGEST_MEMO = 512
"""A long export asks without ever writing."""

Arguments = TypeVarTuple("Arguments")
Answer = TypeVar("Answer")


def until_next_write(ask: Callable[[Journal, *Arguments], Answer]) -> Callable[[Journal, *Arguments], Answer]:
    """Callers share the answer, so they must not change it."""

    @wraps(ask)
    def remembered(journal: Journal, *arguments: *Arguments) -> Answer:
        memo, question = journal.memo, (ask, arguments)
        if question not in memo:
            answer = ask(journal, *arguments)
            if len(memo) >= LARGEST_MEMO:
                memo.clear()
            memo[question] = answer
        found: Answer = memo[question]
        return found

    return remembered
