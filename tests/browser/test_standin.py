"""The stand-in's own promises, checked without the module. Other tests are only as good as these."""

import pytest
from playwright.sync_api import Error, expect

HP = "system.attributes.hp.value"
SPEED = "system.movement.walk.value"


@pytest.fixture
def table(dnd4e):
    dnd4e.server.modules.clear()
    return dnd4e


def test_a_write_reaches_every_tab_and_outlives_a_reload(table):
    aust = table.creature("Aust", owner="ann", hp=30)
    gm, ann = table.join("gm"), table.join("ann")
    table.writes.clear()
    ann.damage(aust, 12)
    gm.until_read(aust, HP, 18)
    gm.reload()
    assert gm.read(aust, HP) == 18
    assert [(write.user, write.uuid) for write in table.writes] == [("ann", aust.uuid)]


def test_the_server_refuses_what_a_player_does_not_own(table):
    aust = table.creature("Aust", owner="ann")
    ben = table.join("ben")
    for attempt in [
        "(actor) => actor.update({ name: 'Mine' })",
        "(actor) => actor.toggleStatusEffect('prone')",
        "() => game.users.getName('Ann').setFlag('world', 'note', 1)",
        "() => game.time.advance(6)",
    ]:
        with pytest.raises(Error, match="lacks permission"):
            ben.eval(attempt, aust)


def test_unknown_names_are_errors(table):
    aust = table.creature("Aust", owner="ann")
    gm = table.join("gm")
    table.expect_error("Stand-in:")
    wrong_shape = "showIcon: 2" if table.generation == 13 else "changes: []"
    for attempt in [
        "(actor) => actor.data",
        "(actor) => actor.system.defences.will",
        "(actor) => actor.update({ 'system.hp': 1 })",
        f"(actor) => ActiveEffect.create({{ name: 'Limp', {wrong_shape} }}, {{ parent: actor }})",
        "() => game.tables",
        "() => game.i18n.localize('WORLD.NoSuchString')",
        "() => Hooks.on('renderChatMessage', () => {})",
        "() => new Roll('1d6').evaluate({ async: true })",
    ]:
        with pytest.raises(Error, match="Stand-in:"):
            gm.eval(attempt, aust)


def test_an_error_in_a_hook_fails_the_test(table):
    gm = table.join("gm")
    gm.eval("() => Hooks.on('world.event', () => null.length) && Hooks.callAll('world.event')")
    with pytest.raises(AssertionError, match=r"Error in world\.event"):
        table.settle()


def test_unlinked_tokens_keep_their_own_effects_and_a_paste_copies_them(table):
    first = table.creature("Goblin", speed=6)
    second = table.another(first)
    gm = table.join("gm")
    gm.add_effect(first, {"system.movement.base.untyped": -2})
    copy = gm.paste(first)
    assert [gm.read(goblin, SPEED) for goblin in (first, second, copy)] == [4, 6, 4]
    assert gm.eval("game.actors.getName('Goblin').effects.size") == 0


def test_an_unlinked_token_can_drop_an_effect_of_its_base_actor(table):
    first = table.creature("Goblin", source={"effects": [{"name": "Prone", "statuses": ["prone"]}]})
    second = table.another(first)
    gm = table.join("gm")
    gm.toggle_status(first, "prone", False)
    assert (gm.statuses(first), gm.statuses(second)) == (set(), {"prone"})


def test_a_melee_effect_reaches_melee_powers_only(table):
    aust = table.creature("Aust", owner="ann", attack=7, other_attack=5)
    ann = table.join("ann")
    ann.add_effect(aust, {"power.attack.melee.untyped": -2})
    assert (ann.attack_bonus(aust, "Strike"), ann.attack_bonus(aust, "Bolt")) == (5, 5)
    assert (
        ann.eval("(actor) => actor.clone({ effects: [] }).items.getName('Strike').getAttackBonus()", aust)
        == 7
    )


def test_flags_merge_and_can_be_unset(table):
    aust = table.creature("Aust", owner="ann")
    ann = table.join("ann")
    ann.update(aust, {"flags.world.queue.a": 1})
    ann.update(aust, {"flags.world.queue": {"b": 2, "c": 3}})
    ann.eval("(actor) => actor.unsetFlag('world', 'queue.b')", aust)
    assert ann.read(aust, "flags.world") == {"queue": {"a": 1, "c": 3}}


def test_a_blind_roll_shows_a_player_only_that_it_happened(table):
    aust, goblin = table.creature("Aust", owner="ann"), table.creature("Goblin")
    gm, ann = table.join("gm"), table.join("ann")
    ann.attack(aust, {goblin: "hit"}, mode="blind")
    expect(gm.page.locator(".dice-total")).to_have_text("24")
    expect(ann.page.locator(".dice-total")).to_have_text("?")


def test_the_server_names_the_sender_on_a_socket(table):
    gm, ann = table.join("gm"), table.join("ann")
    gm.eval("() => game.socket.on('system.dnd4e', (_, sender) => (window.sender = sender))")
    ann.eval("() => game.socket.emit('system.dnd4e', { sender: 'someone else' })")
    assert gm.until("window.sender") == table.user_id("ann")


def test_the_assistant_takes_over_when_the_last_tab_of_the_gm_closes(table):
    first, second, assistant = table.join("gm"), table.join("gm"), table.join("assistant")
    first.leave()
    table.settle()
    assert not assistant.eval("game.user.isActiveGM")
    second.leave()
    assert assistant.until("game.user.isActiveGM")


def test_a_held_tab_hears_nothing_until_it_is_released(table):
    aust = table.creature("Aust", owner="ann", hp=30)
    gm, ann = table.join("gm"), table.join("ann")
    with ann.held():
        gm.damage(aust, 5)
        table.settle()
        assert ann.read(aust, HP) == 30
    ann.until_read(aust, HP, 25)


def test_a_crashed_tab_makes_no_further_write(table):
    aust = table.creature("Aust", owner="ann", hp=30)
    gm = table.join("gm")
    gm.crash_after(2)
    gm.eval("(actor) => void (async () => { for (;;) await actor.applyDamage(1); })()", aust)
    table.settle()
    assert gm.crashed
    gm.reload()
    assert gm.read(aust, HP) == 28


@pytest.mark.parametrize(("removed", "acting"), [((), "Aust"), (("Combat.keepsTurn",), "Goblin")])
def test_a_new_turn_order_may_or_may_not_keep_the_turn(table, removed, acting):
    aust, goblin = table.creature("Aust", owner="ann"), table.creature("Goblin")
    table.without(*removed)
    gm = table.join("gm")
    gm.start_combat({aust: 15, goblin: 14})
    gm.eval("() => game.combat.combatant.update({ initiative: 13 })")
    assert (gm.turn_order, gm.whose_turn) == (["Goblin", "Aust"], acting)


def test_the_mouse_reaches_tokens(table):
    aust = table.creature("Aust", owner="ann")
    ann = table.join("ann")
    ann.click(aust, button="right")
    assert ann.eval("canvas.tokens.hover.name") == "Aust"
    expect(ann.page.locator("#token-hud")).to_be_visible()


def test_a_dialog_gives_its_fields_by_type(table):
    gm = table.join("gm")
    content = "<input name='a' type='number' value='3'><input name='b' type='checkbox'>"
    gm.eval("(content) => { window.answer = foundry.applications.api.DialogV2.input({ content }) }", content)
    gm.page.get_by_role("button", name="Confirm").click()
    assert gm.until("window.answer") == {"a": 3, "b": False}


@pytest.mark.parametrize(
    ("origin", "secure"), [("https://table.example", True), ("http://table.example", False)]
)
def test_a_tab_can_come_from_another_origin(table, origin, secure):
    assert table.join("gm", origin=origin).eval("[location.hostname, isSecureContext]") == [
        "table.example",
        secure,
    ]


def test_gurps_damage_empties_the_bucket_and_opens_the_dialog(gurps):
    gurps.server.modules.clear()
    knight, orc = gurps.creature("Knight", owner="ann"), gurps.creature("Orc")
    gm = gurps.join("gm")
    gm.eval("() => GURPS.ModifierBucket.addModifier(-5, 'to hit the neck')")
    [blow] = gm.roll_damage(knight, 8, "cut")
    gm.drop_damage(blow, orc)
    assert (blow["damage"], gm.bucket) == (3, {})
    assert gm.damage_dialogs == [{"actor": orc.uuid, "ids": [blow["id"]]}]
