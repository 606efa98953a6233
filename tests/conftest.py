"""Left to its defaults, Python would spend a tenth of the tests' time searching for garbage."""

import gc

gc.set_threshold(20_000)


def pytest_collection_finish():
    gc.freeze()
