"""Fixtures for tests in Chromium. A missing browser or library fails them: nothing here skips."""

import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness.bridge import Bridge
from tests.browser.harness.files import MODULE, FileServer, bundle
from tests.browser.harness.installed import VARIABLE, find_system, system_folders
from tests.browser.harness.tab import PATIENCE_SECONDS
from tests.browser.harness.table import Table

CHROMIUM = "chromium-headless-shell"
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP *.example 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]

# A test's tab lives for a second, which repays neither an optimising compiler nor more processes.
# Benchmarks do without these flags.
THRIFTY_FLAGS = [
    "--disable-gpu",
    "--in-process-gpu",
    "--js-flags=--no-opt --no-maglev --single-threaded-gc",
]


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which(CHROMIUM) or pytest.fail(f"{CHROMIUM} is not on PATH; tests/run installs it.")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS + THRIFTY_FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def serve_files(tmp_path_factory):
    """Gives the file server for the folder of a real game system, or for None."""
    if not (MODULE / "node_modules").is_dir():
        pytest.fail("foundry-module/node_modules is missing; tests/run installs it.")
    with ExitStack() as stack:

        @cache
        def serve(system_folder, *, bundled):
            bundles = bundle(tmp_path_factory.mktemp("bundles")) if bundled else None
            server = stack.enter_context(FileServer(system_folder, bundles))
            stack.callback(server.shutdown)
            return server

        yield serve


@pytest.fixture(params=[13, 14], ids="v{}".format)
def generation(request):
    return request.param


@pytest.fixture
def open_table(request, browser, serve_files, generation):
    """Makes a world of the named game system: the real one if it is installed, else our imitation.

    Any error in one of its tabs fails the test.
    """
    with ExitStack() as stack:

        def open_one(system):
            folder = find_system(system, generation)
            if system_folders() and system != "other" and not folder:
                pytest.skip(f"{VARIABLE} holds no {system} that runs on Foundry v{generation}.")
            bundled = not folder and not request.node.get_closest_marker("unbundled")
            table = Table(browser, serve_files(folder, bundled=bundled), system, generation)
            stack.callback(table.close)
            return table

        yield open_one


@pytest.fixture
def dnd4e(open_table):
    return open_table("dnd4e")


@pytest.fixture
def gurps(open_table):
    return open_table("gurps")


@pytest.fixture
def other(open_table):
    return open_table("other")


@pytest.fixture
def start_bridge(tmp_path_factory):
    """Starts a bridge on an empty ledger, with any further arguments for `serve`."""
    with ExitStack() as stack:

        def start(*arguments):
            started = Bridge(tmp_path_factory.mktemp("bridge"), *arguments)
            stack.callback(started.stop)
            return started.start()

        yield start


@pytest.fixture
def bridge(start_bridge):
    return start_bridge()
