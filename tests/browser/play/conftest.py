import pytest

from tests.browser.play.fight import Fight


@pytest.fixture
def fight(bridge, dnd4e):
    return Fight(dnd4e, bridge)
