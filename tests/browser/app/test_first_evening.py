"""The README's first screen: from an empty home folder to a marked token, with nothing typed or pasted."""

import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.harness.files import MODULE_ID, FileServer
from tests.browser.harness.table import Table
from tests.browser.play.fight import await_status, light, marks, prompt


def install_here(app, page, _tmp_path):
    data = app.home / ".local/share/FoundryVTT/Data"  # All that Foundry itself adds to the home folder.
    data.mkdir(parents=True)
    page.reload()
    expect(page.get_by_text("Foundry was found")).to_be_visible()
    page.get_by_role("button", name="Install the module").click()
    expect(page.get_by_text("The module is installed.")).to_be_visible()
    return data / "modules" / MODULE_ID


def upload_to_a_host(_app, page, tmp_path):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the zip").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path / "host")
    return tmp_path / "host"


@pytest.fixture
def foundry(browser):
    """A world whose server has no module until a test names its folder."""
    with FileServer() as files, closing(Table(browser, files, "dnd4e", 14)) as table:
        table.modules = files.folders
        yield table
        files.shutdown()


@pytest.mark.parametrize(
    ("install", "origin"), [(install_here, "http://localhost"), (upload_to_a_host, "https://table.example")]
)
def test_three_clicks_lead_to_a_marked_token(app, page, foundry, tmp_path, install, origin):
    foundry.modules[f"/modules/{MODULE_ID}/"] = install(app, page, tmp_path)
    hero, monster = foundry.creature("Aust", owner="ann"), foundry.creature("Corvac", hp=40, save=-20)
    gm = foundry.join("gm", app=app, origin=origin)

    light(gm).click()
    code = gm.page.locator(".wound-ledger-code").inner_text()
    request = page.locator(".request")
    for shown in (code, origin, "Stand-in World"):
        expect(request).to_contain_text(shown)
    request.get_by_role("button", name="Allow").click()
    await_status(gm, "Ready")
    expect(gm.page.locator("#wound-ledger-link")).to_have_count(0)
    expect(page.locator("#worlds .lamp")).to_have_text("Connected")
    expect(page.locator("#campaigns b")).to_have_text("standin")

    gm.attack(hero, {monster: "hit"})
    foundry.settle()
    if prompt(gm).count():  # The ledger rolls the location, and only some leave a choice.
        prompt(gm).locator("[data-penalty]").first.click()
    gm.wait_for(lambda: marks(gm, monster))
