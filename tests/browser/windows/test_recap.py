from playwright.sync_api import expect

from tests.browser.windows.gestures import open_ledger, press, submit, window

NAME = "@UUID[Actor.x] [[1d20]]"


def test_the_recap_reaches_chat_the_journal_and_discord_as_players_know_it(fight, bridge):
    aust, gm = fight.aust.uuid, fight.gm
    bridge.send({"type": "enroll", "combatant": aust, "name": "Aust", "stats": {"max_hp": 48, "speed": 6}})
    ledger = open_ledger(gm)
    tops = {each.bounding_box()["y"] for each in ledger.locator(".wound-filters button").all()}
    assert len(tops) == 1, "The ledger's buttons are in one row."
    press(ledger, "Recap")
    form = window(gm, "Recap")
    expect(form.get_by_role("alert")).to_contain_text("No encounter is recorded")
    expect(form.locator("button[type=submit]")).to_be_disabled()
    bridge.send({"type": "enroll", "combatant": "x", "name": "Bloodlord", "alias": NAME, "side": "foe"})
    bridge.send({"type": "begin", "name": "The vampire's trap", "alias": "The ford"})
    bridge.send({"type": "hit", "target": aust, "attacker": "x", "damage": 50, "dice": {"save": 20}})
    expect(form).to_contain_text(f"{NAME} dropped Aust")

    press(form, "Copy for Discord")
    press(form, "Save in the journal")
    submit(gm, form)

    [entry] = fight.table.world.documents["JournalEntry"]
    posted = fight.table.messages[-1]
    assert (entry["name"], entry["ownership"]["default"], posted["whisper"]) == ("The ford", 2, [])
    assert entry["pages"][0]["text"]["content"] == posted["content"]
    assert f"{NAME} dropped Aust" in posted["content"].replace("\u2060", "")
    assert not any(each in posted["content"] for each in ("[[", "@UUID[", "Bloodlord", "vampire"))
    assert gm.eval("standin.clipboard").startswith("## The ford\n\n**Who fell**\n- \\@\u200bUUID")
