"""A fight to watch again: frames and statistics, read from recorded outcomes. No rule is run."""

from woundledger.views.replay.compile import Progress, Wanted, compile_replay, numbered_replay
from woundledger.views.replay.model import Frame, Replay, Standing

__all__ = ["Frame", "Progress", "Replay", "Standing", "Wanted", "compile_replay", "numbered_replay"]
