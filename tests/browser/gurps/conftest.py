import pytest

from tests.browser.gurps.duel import Duel


@pytest.fixture
def duel(bridge, gurps):
    return Duel(gurps, bridge)
