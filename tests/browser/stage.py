"""A stand-in world outside pytest, for screenshots and benchmarks."""

import shutil
from contextlib import closing, contextmanager
from functools import partial

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import CHROMIUM_FLAGS
from tests.browser.harness.files import FileServer
from tests.browser.harness.tab import PATIENCE_SECONDS
from tests.browser.harness.table import Table

# Chromium's cheaper default compositor can leave the canvas out of a cropped screenshot.
FLAGS = [*CHROMIUM_FLAGS, "--use-angle=swiftshader"]


@contextmanager
def stage():
    """Gives a function that opens a world of the named game system, as a context manager."""
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        yield partial(world, browser)


@contextmanager
def world(browser, system):
    """Each has an origin of its own, so that two worlds side by side share no client settings."""
    with FileServer() as files:
        with closing(Table(browser, files, system, generation=14)) as table:
            yield table
        files.shutdown()
