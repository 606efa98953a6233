import pytest

from woundledger.views.replay import Wanted, compile_replay


@pytest.fixture
def replay(table):
    return lambda **wanted: compile_replay(table.campaign.journal, Wanted("Campaign", **wanted))
