"""Two settings that each save about a tenth of the tests' time."""

import gc
import os
import sys

gc.set_threshold(20_000)

# Browsers and bridges inherit this. Without it, every message between them interrupts another test.
if sys.platform == "linux":
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def pytest_collection_finish():
    gc.freeze()
