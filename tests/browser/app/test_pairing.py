"""Pairing when it does not go straight through."""

import json
from threading import Thread

import pytest
from playwright.sync_api import expect
from websockets.sync.server import serve

from tests.browser.play.fight import await_status, light


def window(tab):
    return tab.page.locator("#wound-ledger-link")


def click(within, name):
    within.get_by_role("button", name=name).click()


def test_a_pairing_waits_for_the_app_outlasts_a_restart_and_can_be_revoked_refused_and_made_again(
    app, page, dnd4e
):
    click(page, "Quit")
    expect(page.get_by_text("Wound Ledger has stopped")).to_be_visible()
    app.stop()
    gm = dnd4e.join("gm", app=app)
    gm.eval("() => void (game.world.title = '<img src=x> Zoë')")
    light(gm).click()
    expect(window(gm)).to_contain_text("Wound Ledger is not open on this computer")

    old, page = page, app.start().open_page(page.context)
    expect(old.get_by_text("Running, version")).to_be_visible()
    old.close()
    expect(page.locator(".request")).to_contain_text("<img src=x> Zoë")
    click(page, "Allow")
    await_status(gm, "Ready")
    keys = gm.eval("game.settings.get('wound-ledger', 'keys')")
    assert keys["standin"].partition("#")[2] not in str(dnd4e.writes) + str(dnd4e.world.settings)

    app.stop()
    page = app.start().open_page(page.context)
    gm.reload()
    await_status(gm, "Ready")

    click(page, "Revoke")
    await_status(gm, "WrongToken")
    light(gm).click()
    click(page, "Refuse")
    expect(window(gm)).to_contain_text("The request was refused")
    click(window(gm), "Pair with Wound Ledger")
    expect(window(gm)).to_contain_text("This address was refused")
    click(page, "Take requests again")
    expect(page.locator("#turned-away")).to_be_hidden()
    click(window(gm), "Pair with Wound Ledger")
    click(page, "Allow")
    await_status(gm, "Ready")
    expect(page.get_by_text("is no longer paired")).to_have_count(0)


def test_a_gm_whose_host_has_left_can_pair_without_reloading(app, page, dnd4e):
    host = dnd4e.join("gm", bridge=app)
    guest = dnd4e.join("assistant", app=app)
    await_status(guest, "Ready")
    host.leave()
    await_status(guest, "HostAway")
    light(guest).click()
    click(window(guest), "Pair with Wound Ledger")
    click(page, "Allow")
    await_status(guest, "Ready")


def test_a_hosted_foundry_names_the_browsers_permission_and_carries_on_once_it_has_it(app, page, dnd4e):
    gm = dnd4e.join("gm", app=app, origin="https://table.example")
    gm.page.context.clear_permissions()
    light(gm).click()
    expect(window(gm)).to_contain_text("The browser may be blocking Wound Ledger")
    expect(page.locator(".request")).to_have_count(0)

    gm.page.context.grant_permissions(["local-network-access"], origin="https://table.example")
    expect(page.locator(".request")).to_contain_text("https://table.example")
    window(gm).get_by_role("button", name="Close Window").click()
    expect(page.locator(".request")).to_have_count(0)


def test_a_bridge_without_a_page_asks_for_its_string(dnd4e, bridge):
    gm = dnd4e.join("gm", app=bridge)
    light(gm).click()
    expect(window(gm)).to_contain_text("This bridge has no page")
    window(gm).get_by_label("Pairing string").fill(bridge.pairing)
    click(window(gm), "Connect")
    await_status(gm, "Ready")


def test_both_sides_say_that_their_versions_differ_and_what_to_do(app, page, dnd4e):
    gm = dnd4e.join("gm", bridge=app)
    await_status(gm, "Ready")
    light(gm).click()
    expect(page.locator("#worlds")).to_contain_text("paired by hand")
    expect(page.locator("#worlds .caution")).to_have_count(0)

    for version, cure in [("0.0.9", "Install the module again"), ("10.0.0", "Quit")]:
        gm.eval("(version) => void (game.modules.get('wound-ledger').version = version)", version)
        click(window(gm), "Connect")
        for side in (window(gm).get_by_role("alert"), page.locator("#worlds .caution")):
            expect(side).to_contain_text(f"version {version}")
            expect(side).to_contain_text(cure)
        expect(light(gm)).to_have_text("Wound Ledger · Versions differ")


@pytest.mark.parametrize("code", ["invalid_command", "unsupported_protocol"])
def test_a_bridge_that_cannot_read_the_greeting_is_of_another_version(dnd4e, code):
    def refuse(tab):
        for frame in tab:
            error = {"code": code, "message": "No."}
            tab.send(
                json.dumps({"type": "reply", "id": json.loads(frame)["id"], "ok": False, "error": error})
            )

    with serve(refuse, "127.0.0.1", 0) as older:
        Thread(target=older.serve_forever, daemon=True).start()
        gm = dnd4e.join("gm")
        gm.setting("wound-ledger.pairing", f"ws://127.0.0.1:{older.socket.getsockname()[1]}/#token")
        expect(light(gm)).to_have_text("Versions differ")
        gm.leave()
