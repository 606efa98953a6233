"""The bridge's page in a browser. What each task does is tested without one, in tests/bridge/server."""

from playwright.sync_api import expect

from tests.browser.harness.files import MODULE

AXE = (MODULE / "node_modules/axe-core/axe.min.js").read_text("utf-8")
FINDINGS = (
    "async () => (await axe.run()).violations.flatMap(({ id, nodes }) => nodes.map((n) => id + n.html))"
)
IS_TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def click(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def saved(page, name):
    with page.expect_download() as download:
        click(page, name)
    return download.value.path()


def test_a_gm_looks_after_a_campaign_from_the_page(app, page):
    app.send({"type": "start", "ruleset": "dnd4e"})
    app.send({"type": "begin", "name": "The <b>ford</b>"})
    # More than one frame's worth, so that files go both ways in pieces.
    foes = [
        {"type": "enroll", "combatant": f"foe{n}", "name": "x" * 250, "stats": {"hp": 9}} for n in range(400)
    ]
    app.send({"type": "batch", "commands": foes})
    page.reload()
    said = page.get_by_role("region", name="Campaigns").locator("output")

    click(page, "Replay…")
    expect(page.locator("#encounter")).to_contain_text("The <b>ford</b>")
    assert "<html" in saved(page, "Save the replay").read_text("utf-8")
    expect(said).to_contain_text("the players' replay")

    backup, export = saved(page, "Back up"), saved(page, "Export")
    assert min(backup.stat().st_size, export.stat().st_size) > 2**18
    click(page, "Import…")
    page.get_by_label("Exported file").set_input_files(export)
    page.get_by_label("Name").fill("<i>copy</i>")
    click(page, "Import")
    expect(page.locator("#campaigns b")).to_have_text(["<i>copy</i>", "standin"])

    click(page, "Restore a backup…")
    page.locator("#backup-file").set_input_files(backup)
    click(page, "Restore")
    expect(page.locator("#campaigns b")).to_have_text(["standin"])
    click(page, "Verify")
    expect(said).to_have_text("The ledger is sound: 403 entries checked.")

    page.get_by_label("Start when I log in").check()
    page.get_by_text("The log, for a bug report").click()
    expect(page.locator("#log")).not_to_have_value("")
    click(page, "Copy the log")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert "Letting go of the ledger" in page.evaluate("navigator.clipboard.readText()")
    assert (app.home / ".config/autostart/woundledger.desktop").exists()

    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    expect(page.get_by_label("Pairing string")).to_have_value(app.pairing)
    page.set_viewport_size({"width": 320, "height": 600})
    page.evaluate(AXE)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert (page.evaluate(FINDINGS), page.evaluate(IS_TOO_WIDE)) == ([], False)


def test_another_site_in_the_same_browser_and_another_browser_get_nothing(app, page, browser, serve_files):
    address = f"http://127.0.0.1:{app.port}/"
    assert page.url == address

    site = page.context.new_page()
    site.goto(f"http://127.0.0.1:{serve_files(None, bundled=True).server_port}/standin/idle.html")
    tries = """async (address) => {
        const socket = new WebSocket(`${address.replace("http", "ws")}control`);
        const opened = new Promise((done) => (socket.onopen = socket.onerror = ({ type }) => done(type)));
        const frame = Object.assign(document.createElement("iframe"), { src: address });
        await new Promise((done) => document.documentElement.append(Object.assign(frame, { onload: done })));
        const read = await fetch(address).then(() => "read", () => "blocked");
        return [await opened, read, document.cookie, localStorage.length];
    }"""
    assert site.evaluate(tries, address) == ["error", "blocked", "", 0]
    assert site.frames[1].locator("#panels").count() == 0
    assert site.goto(f"http://rebound.example:{app.port}/").status == 403

    with browser.new_context() as elsewhere:
        stranger = elsewhere.new_page()
        stranger.goto(address)
        expect(stranger.get_by_text("Open Wound Ledger to see this page")).to_be_visible()
        assert str(app.home) not in stranger.content()
