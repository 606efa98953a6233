import pytest

from tests.browser.harness.bridge import App


@pytest.fixture
def generation():
    """Nothing here differs between Foundry's versions."""
    return 14


@pytest.fixture
def app(tmp_path):
    started = App(tmp_path).start()
    yield started
    started.stop()


@pytest.fixture
def page(app, browser):
    """The app's page, as its launcher opens it. Any error in it fails the test."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield app.open_page(context)
    context.close()
    assert errors == []
