import pytest

from woundledger.views.replay import ReplayRequest, compile_replay


@pytest.fixture
def replay(game):
    return lambda **wanted: compile_replay(game.campaign.journal, ReplayRequest("Campaign", **wanted))
