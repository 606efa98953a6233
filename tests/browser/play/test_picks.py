import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import SPEED, button, cards, prompt


def open_a_pick(fight):
    fight.macro("hit", fight.corvac, fight.aust, aim="right_leg", critical=True)


def test_an_unanswered_pick_stops_nothing_and_comes_back_after_a_reload(fight):
    ann = fight.join("ann")
    open_a_pick(fight)
    fight.wound(fight.aust)
    assert fight.gm.read(fight.aust, SPEED) == 4

    fight.gm.reload()
    ann.reload()

    expect(prompt(ann)).to_contain_text("Aust wounds Corvac in the right leg")
    cards(fight.gm).locator("[data-penalty=speed]").click()
    fight.gm.until_read(fight.corvac, SPEED, 4)
    expect(prompt(ann)).to_have_count(0)


def test_the_gm_is_prompted_once_the_player_has_left(fight):
    ann = fight.join("ann")
    open_a_pick(fight)
    expect(prompt(fight.gm)).to_have_count(0)
    ann.leave()
    expect(prompt(fight.gm)).to_be_visible()


def test_a_prompt_that_was_closed_can_be_answered_on_the_card(fight):
    ann = fight.join("ann")
    open_a_pick(fight)
    prompt(ann).locator("[data-action=close]").click()
    cards(ann).locator("[data-penalty=speed]").press("Enter")
    fight.gm.until_read(fight.corvac, SPEED, 4)


def test_a_pick_made_with_no_gm_there_is_kept(fight):
    ann = fight.join("ann")
    open_a_pick(fight)
    fight.gm.leave()
    prompt(ann).locator("[data-penalty=speed]").click()
    expect(prompt(ann)).to_have_count(0)

    assert fight.join("gm").read(fight.corvac, SPEED) == 4


def forged_requests(fight, key):
    surge = fight.rows("surge")[0]
    return [
        {"type": "choose", "action": key, "penalty": "speed"},
        {"type": "undo", "action": fight.rows("hit")[0]["id"]},
        {"type": "amend", "action": surge["number"], "changes": {"lost": True}},
        {
            "type": "surge",
            "id": f"gift.{surge['number']}",
            "target": fight.aust.uuid,
            "own": False,
            "healing": 0,
        },
        {"type": "hit", "target": fight.corvac.uuid, "critical": True},
        {"type": "turn", "id": "turn.made.1.up", "target": fight.corvac.uuid},
    ]


def test_a_players_request_about_someone_elses_action_is_refused_whoever_it_claims_to_be_from(fight):
    ann, ben = fight.join("ann"), fight.join("ben")
    open_a_pick(fight)
    ann.consume_surge(fight.aust)
    fight.settle()
    key = prompt(ann).locator("[data-choice]").first.get_attribute("data-choice")
    requests = forged_requests(fight, key)
    before = fight.bridge.history()

    for index, command in enumerate(requests):
        entry = {"order": index, "by": fight.table.user_id("ann"), "command": {"id": f"x{index}", **command}}
        ben.eval(
            "async (key, entry) => void await game.user.setFlag('wound-ledger', key, entry)",
            f"queue.x{index}",
            entry,
        )
    fight.settle()

    assert fight.bridge.history() == before
    expect(ben.page.get_by_text("That was not recorded")).to_have_count(len(requests))
    expect(ann.page.get_by_text("That was not recorded")).to_have_count(0)


def test_a_player_cannot_put_a_request_on_another_user(fight):
    with pytest.raises(Exception, match="lacks permission"):
        fight.join("ben").eval("game.users.getName('Ann').setFlag('wound-ledger', 'queue.x', {})")


def test_a_sheet_may_report_only_on_itself(fight):
    fight.wound(fight.corvac)
    command = {"type": "adjust", "id": "x", "target": fight.corvac.uuid, "hp": -30}
    entry = {"order": 1, "by": fight.table.user_id("gm"), "command": command}
    fight.join("ann").update(fight.aust, {"flags.wound-ledger.queue.x": entry})
    fight.settle()

    assert fight.rows("adjust") == []


def test_players_get_no_correction_buttons(fight):
    ann = fight.join("ann")
    fight.wound(fight.aust)
    expect(button(cards(fight.gm), "undo")).to_be_visible()
    expect(cards(ann).locator(".wound-figure")).to_be_visible()
    expect(cards(ann).locator("button")).to_have_count(0)


def test_a_card_loses_its_pick_when_the_target_dies_and_regains_it_with_an_undo(fight):
    ann = fight.join("ann")
    open_a_pick(fight)
    for command, count in [({"type": "slay", "target": fight.corvac.uuid}, 0), ({"type": "undo"}, 1)]:
        fight.bridge.send(command)
        for tab in (fight.gm, ann):
            expect(cards(tab).locator("[data-penalty=speed]")).to_have_count(count)
