"""A fight to watch again: frames and statistics, read from recorded outcomes. No rule is run."""

from woundledger.views.replay.compile import Progress, ReplayRequest, compile_replay, numbered_replay
from woundledger.views.replay.model import Frame, Replay, Status

__all__ = ["Frame", "Progress", "Replay", "ReplayRequest", "Status", "compile_replay", "numbered_replay"]
