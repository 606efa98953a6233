import pytest
from playwright.sync_api import expect

from tests.browser.play.fight import HP, SPEED, SURGES, await_status, button, cards, light, prompt


def play_a_round(fight, ann, other):
    other.attack(fight.corvac, {fight.aust: "critical"})
    ann.damage(fight.aust, 20)
    ann.second_wind(fight.aust)


def assert_recorded_once(fight, gm):
    assert [row["type"] for row in fight.rows("hit", "adjust", "surge")] == [
        "hit",
        "adjust",
        "surge",
        "adjust",
    ]
    assert [gm.read(fight.aust, path) for path in (HP, SURGES, SPEED)] == [40, 7, 5]
    assert fight.bridge.combatant(fight.aust)["hp"] == 40
    assert len(fight.cards) == 2
    expect(light(gm)).to_have_text("Wound Ledger")


def test_a_round_without_the_bridge_waits_in_sight_and_is_recorded_once_in_order(fight):
    fight.blows_land_on("right_leg")
    ann = fight.join("ann")
    fight.stop_bridge()

    play_a_round(fight, ann, fight.gm)
    fight.gm.reload()
    expect(light(ann)).to_contain_text("3 waiting")
    light(fight.gm).click()
    expect(fight.gm.page.locator(".wound-ledger-queue li")).to_have_text(
        ["Hit: Aust", "Hit points: Aust", "Surge: Aust, Hit points: Aust"]
    )

    fight.start_bridge()
    assert_recorded_once(fight, fight.gm)
    expect(light(ann)).to_be_hidden()


def test_a_round_without_a_gm_is_recorded_in_order_whatever_the_players_clocks_say(fight):
    fight.blows_land_on("right_leg")
    ann = fight.join("ann")
    fight.gm.leave()
    ben = fight.join("ben")
    ben.eval("() => { const now = Date.now; Date.now = () => now() + 3600_000; }")
    mira = fight.table.creature("Mira", owner="ben")

    ben.attack(mira, {fight.aust: "critical"})
    fight.settle()
    ann.damage(fight.aust, 20)
    ann.second_wind(fight.aust)
    gm = fight.join("gm")
    prompt(ben).locator("[data-penalty=speed]").click()
    fight.settle()

    assert_recorded_once(fight, gm)


def test_what_waits_survives_a_cleared_chat_and_a_deleted_token(fight):
    fight.blows_land_on("right_leg")
    fight.stop_bridge()
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    fight.gm.damage(fight.corvac, 15)
    fight.gm.clear_chat()
    fight.gm.delete(fight.corvac)
    fight.settle()

    fight.start_bridge()

    assert [row["type"] for row in fight.rows("hit", "adjust", "retire")] == ["hit", "adjust", "retire"]
    assert fight.rows("adjust")[0]["steps"] == ["15 damage: 40 to 25 hit points"]
    assert fight.gm.read(fight.aust, SPEED) == 5


def test_a_full_table_under_lag_gives_one_event_one_card_and_one_effect(fight):
    """Seven clients: the GM twice, an assistant and four players. Ann clicks her pick five times."""
    fight.blows_land_on("right_leg")
    second_tab, assistant, ann, *_ = [fight.join(u) for u in ("gm", "assistant", "ann", "ben", "cat", "dan")]
    ann.attack(fight.aust, {fight.corvac: "critical"})
    fight.settle()

    for tab in fight.table.tabs:
        tab.lag(1)  # Each way.
    prompt(ann).locator("[data-penalty=speed]").click(click_count=5)
    cards(assistant).locator("[data-penalty=speed]").dispatch_event("click")
    fight.settle()
    for tab in fight.table.tabs:
        tab.lag(0)

    assert [row["type"] for row in fight.rows("hit", "choose")] == ["hit", "choose"]
    assert (len(fight.cards), len(ann.effects(fight.corvac)), ann.read(fight.corvac, SPEED)) == (1, 1, 4)

    for hits, leaver in enumerate((fight.gm, second_tab), start=2):
        leaver.leave()
        assistant.attack(fight.corvac, {fight.aust: "hit"})
        ann.until_read(fight.aust, SPEED, 7 - hits)
        fight.settle()
        assert len(fight.rows("hit")) == len(fight.cards) == hits


def test_five_clicks_on_the_hud_under_lag_spend_one_surge(fight):
    fight.gm.damage(fight.aust, 30)
    fight.settle()
    surge = button(fight.gm.open_hud(fight.aust), "surge")
    with fight.gm.held():
        for _ in range(5):
            surge.click()
    fight.settle()

    assert len(fight.rows("surge")) == 1
    assert (fight.gm.read(fight.aust, HP), fight.gm.read(fight.aust, SURGES)) == (30, 7)


def crash_at_every_write(fight, prepare, check):
    """Lets the GM's tab make one more write each time before it dies, until it gets through."""
    for writes in range(1, 30):
        hero = fight.table.creature(f"Hero {writes}", owner="ann", save=-20)
        act = prepare(hero)
        fight.gm.crash_after(writes)
        act()
        fight.settle()
        crashed = fight.gm.crashed
        fight.gm.reload()
        await_status(fight.gm, "Ready")
        fight.settle()
        check(hero)
        if not crashed:
            return writes
    pytest.fail("The tab never stopped writing.")


def test_a_crash_between_any_two_writes_of_draining_ends_in_the_right_state(fight):
    gm = fight.gm
    fight.blows_land_on("right_leg")

    def prepare(hero):
        gm.setting("wound-ledger.pairing", "")
        gm.attack(fight.corvac, {hero: "critical"})
        gm.damage(hero, 20)
        gm.second_wind(hero)
        return lambda: gm.pair(fight.bridge)

    def check(hero):
        rows = fight.rows("hit", "adjust", "surge")
        own = [row["type"] for row in rows if row["command"]["target"] == hero.uuid]
        assert own == ["hit", "adjust", "surge", "adjust"]
        assert [gm.read(hero, path) for path in (HP, SURGES, SPEED)] == [40, 7, 5]
        assert len(fight.cards) == len(rows) / 2
        expect(light(gm)).to_have_text("Wound Ledger")

    assert crash_at_every_write(fight, prepare, check) > 7


def test_a_crash_between_any_two_writes_of_a_correction_ends_in_the_right_state(fight):
    gm = fight.gm

    def prepare(hero):
        fight.wound(hero, penalty="initiative", damage=20, id=f"hit {hero.name}")
        fight.macro("surge", hero, id=f"surge {hero.name}")
        gm.start_combat({fight.corvac: 20, hero: 10})
        fight.settle()
        undos = [{"type": "undo", "action": f"{kind} {hero.name}"} for kind in ("hit", "surge")]
        return lambda: fight.bridge.send({"type": "batch", "commands": undos})

    def check(hero):
        assert (gm.read(hero, HP), gm.read(hero, SURGES), gm.effects(hero)) == (48, 8, [])
        assert gm.eval("game.combat.turns[1].initiative") == 11
        assert all("data-undone" in card["content"] for card in fight.cards)
        assert fight.rows("adjust") == []
        gm.end_combat()

    assert crash_at_every_write(fight, prepare, check) > 6


def test_nonsense_in_a_players_flags_holds_nothing_up(fight):
    fight.blows_land_on("right_leg")
    ann = fight.join("ann")
    nonsense = {"a": None, "b": {"order": 1, "command": {"type": "batch", "commands": [None]}}, "c": 7}
    ann.update(fight.aust, {"flags.wound-ledger": {"notes": "{", "queue": nonsense}})
    fight.gm.attack(fight.corvac, {fight.aust: "hit"})
    fight.settle()
    assert ann.read(fight.aust, SPEED) == 5


def test_an_entry_that_foundry_fails_to_remove_is_recorded_once_and_passed_over(fight):
    fight.gm.eval("(actor) => void (actor.unsetFlag = async () => {})", fight.aust)
    fight.gm.damage(fight.aust, 5)
    fight.gm.damage(fight.aust, 6)
    fight.settle()
    assert [row["command"]["hp"] for row in fight.rows("adjust")] == [-5, -6]


def test_one_sheet_that_cannot_be_read_holds_nothing_up(fight):
    fight.table.expect_error("SyntaxError")
    odd = fight.table.creature("Odd")
    fight.gm.update(odd, {"flags.wound-ledger.overrides": "{"})
    fight.gm.damage(odd, 1)
    fight.gm.attack(fight.corvac, {fight.aust: "critical"})
    fight.settle()

    assert (len(fight.rows("hit")), len(fight.cards)) == (1, 1)
    assert ["could not record" in notice for notice in fight.gm.notifications] == [True]
