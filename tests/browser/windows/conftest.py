import pytest

from tests.browser.play.fight import Fight
from tests.browser.windows.gestures import Skirmish


@pytest.fixture
def fight(bridge, dnd4e):
    return Fight(dnd4e, bridge)


@pytest.fixture
def skirmish(bridge, gurps):
    return Skirmish(gurps, bridge)
