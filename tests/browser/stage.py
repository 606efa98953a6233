"""A stand-in world outside pytest, for screenshots and benchmarks."""

import shutil
from contextlib import closing, contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import CHROMIUM_FLAGS
from tests.browser.harness.files import FileServer
from tests.browser.harness.tab import PATIENCE_SECONDS
from tests.browser.harness.table import Table


@contextmanager
def stage():
    """Gives a function that opens a world of the named game system, as a context manager."""
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright, FileServer() as files:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        yield lambda system: closing(Table(browser, files, system, generation=14))
        files.shutdown()
