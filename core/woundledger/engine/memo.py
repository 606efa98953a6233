"""Caches answers until the next write: a reply, its update and its history row ask much the same."""

from collections import OrderedDict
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
        memo: OrderedDict[tuple[*Arguments], Answer] = journal.memo[ask]
        if arguments in memo:
            memo.move_to_end(arguments)
            return memo[arguments]
        answer = memo[arguments] = ask(journal, *arguments)
        if len(memo) > LARGEST_MEMO:
            memo.popitem(last=False)  # The least recently used: a stream of foes must not crowd out a hero.
        return answer

    return remembered
