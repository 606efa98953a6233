"""The tests here need the real game systems, and real actors. docs/testing.md says how to provide them."""

import os
from pathlib import Path

import pytest

from tests.browser.harness.installed import VARIABLE, system_folders
from tests.browser.real.samples import SampleDuel, SampleFight

SAMPLES = "WOUNDLEDGER_SAMPLES"


@pytest.fixture(scope="session", autouse=True)
def samples():
    if not system_folders():
        pytest.skip(f"The real game systems are not here: {VARIABLE} names no folder of them.")
    if not os.environ.get(SAMPLES):
        pytest.skip(f"The sample actors are not here: {SAMPLES} names no folder of them.")
    return Path(os.environ[SAMPLES])


@pytest.fixture
def fight(dnd4e, bridge, samples):
    return SampleFight(dnd4e, bridge, samples / "dnd4e")


@pytest.fixture
def duel(gurps, bridge, samples):
    return SampleDuel(gurps, bridge, samples / "gurps")
