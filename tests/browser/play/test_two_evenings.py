"""Two evenings with a night between them, in worlds that the module starts by itself."""

from playwright.sync_api import expect

from tests.browser.gurps import duel
from tests.browser.gurps.duel import FAIL, NEW_WORLD, PASS, Duel
from tests.browser.play.fight import HP, SPEED, SURGES, Fight, cards
from tests.browser.windows.gestures import open_record

DAY = 24 * 60 * 60


def overnight(play):
    """Everyone goes home and the bridge is stopped. Gives Ann's tab of the next evening."""
    play.table.settle()
    for tab in list(play.table.tabs):
        tab.leave()
    play.bridge.stop()
    play.bridge.start()
    play.gm = play.join("gm")
    return play.join("ann")


def test_two_evenings_of_dnd4e(dnd4e, bridge):
    fight = Fight(dnd4e, bridge)
    aust, corvac, ann = fight.aust, fight.corvac, fight.join("ann")
    fight.gm.start_combat({aust: 20, corvac: 10})
    fight.wound(aust, attacker=corvac, damage=30)
    fight.wound(aust, "torso", "fortitude", attacker=corvac)
    fight.macro("surge", aust, penalty="speed")
    fight.gm.damage(corvac, 40)
    fight.settle()
    fight.gm.end_combat()
    ann.long_rest(aust)

    ann = overnight(fight)
    assert [ann.read(aust, path) for path in (HP, SURGES, SPEED)] == [48, 8, 5]
    assert (len(fight.rows("rest")), ann.statuses(corvac)) == (1, {"dead"})
    ghoul = dnd4e.creature("Ghoul", hp=30)
    fight.gm.start_combat({aust: 20, ghoul: 10})
    fight.macro("surge", aust, penalty="speed")
    expect(open_record(ann, aust)).to_have_text(
        [
            *("Right leg: speed -2", "by Corvac in round 1 · Eased by a surge in Encounter 2"),
            *("Torso: fortitude -2", "by Corvac in round 1 · Still there"),
        ]
    )

    # Yesterday's surge is not refunded today.
    fight.undo(fight.rows("surge")[0])
    assert [ann.read(aust, path) for path in (HP, SURGES, SPEED)] == [48, 7, 5]

    fight.gm.damage(aust, 50)
    fight.settle()
    for _ in range(3):
        ann.fail_death_save(aust)
    fight.settle()
    assert (bridge.combatant(aust)["vitality"], ann.statuses(aust)) == ("dead", {"dead"})
    fight.undo(fight.rows("slay")[0])
    assert (bridge.combatant(aust)["vitality"], ann.statuses(aust)) == ("down", set())


class NewWorld(Duel):
    def __init__(self, table, bridge):
        self.table, self.bridge = table, bridge
        self.brenna = table.creature("Brenna", owner="ann", ht=12, hp=12)
        self.orc = table.creature("Orc", ht=12, hp=12, token={"displayName": 50})
        self.gm = self.join("gm")

    def pass_time(self, seconds):
        self.gm.advance_time(seconds)
        self.table.settle()


def test_two_evenings_of_gurps(gurps, bridge):
    world = NewWorld(gurps, bridge)
    brenna, orc, ann = world.brenna, world.orc, world.join("ann")
    assert bridge.send({"type": "rules"})["options"].items() >= NEW_WORLD.items()
    world.gm.start_combat({orc: 7, brenna: 5})

    # Shock is felt in her next turn, and no longer.
    world.strike(brenna, 2, "cr")
    world.next_turn()
    assert (ann.roll_attack(brenna), ann.success_roll(brenna, "defense")) == (-2, 0)
    assert "shock2" in ann.statuses(brenna)
    world.next_turn()
    world.next_turn()
    assert ann.roll_attack(brenna) == 0

    world.strike(brenna, 7, "cr", "left forearm", {"knockdown": FAIL, "lasting": 14, "months": 1})
    expect(cards(ann).last).to_contain_text("roll against knockdown: HT 12, rolled 18: unconscious and prone")
    world.strike(orc, 24, "cr", dice={"knockdown": PASS, "death": FAIL})
    expect(cards(world.gm).last).to_contain_text("roll against death: HT 12, rolled 18: dies")
    assert "dead" in ann.statuses(orc)
    world.gm.end_combat()
    world.table.settle()
    assert ann.statuses(brenna) - {"maneuver"} == {"disabled", "prone"}
    world.pass_time(8 * 60 * 60)

    ann = overnight(world)
    assert world.conditions(brenna) == {("crippled", "left_forearm")}
    expect(record := open_record(ann, brenna)).to_contain_text(["crippled, 30 days left"])
    world.send("undo", action=world.rows("wait")[-1]["id"])
    assert "disabled" in ann.statuses(brenna)
    world.pass_time(9 * DAY)
    expect(record).to_contain_text(["Now crippled, 21 days left"])
    world.pass_time(21 * DAY)
    assert world.conditions(brenna) == set()
    expect(record).to_contain_text(["Left forearm: crippled", "Wore off"])

    world.send("undo", action=world.rows("hit")[-1]["id"])
    assert (ann.read(orc, duel.HP), "dead" in ann.statuses(orc), world.rows("slay")) == (12, False, [])


def test_the_rolls_of_a_turn_and_of_plain_damage_get_a_card_and_are_undone(gurps, bridge):
    world = NewWorld(gurps, bridge)
    gm, orc = world.gm, world.orc
    gm.start_combat({world.brenna: 7, orc: 5})
    world.strike(orc, 12, "cr", dice={"knockdown": PASS})
    world.next_turn()
    world.reroll(turn := world.rows("turn")[-1], conscious=FAIL)
    expect(cards(gm).last).to_contain_text("passes out")
    assert "disabled" in gm.statuses(orc)
    world.send("undo", action=turn["id"])
    assert "disabled" not in gm.statuses(orc)

    world.send("adjust", id="fall", target=orc.uuid, hp=-12, dice={"death": FAIL})
    expect(cards(gm).last).to_contain_text("dies")
    assert "dead" in gm.statuses(orc)
    world.send("undo", action="fall")
    assert (gm.read(orc, duel.HP), "dead" in gm.statuses(orc)) == (0, False)


def test_short_ticks_count_for_shock_and_waking_but_not_for_the_dead(gurps, bridge):
    world = NewWorld(gurps, bridge)
    gm, orc = world.gm, world.orc
    world.strike(orc, 1, "cr")
    world.pass_time(1)
    world.pass_time(2)
    assert gm.roll_attack(orc) == 0
    world.strike(orc, 7, "cr", dice={"knockdown": FAIL})
    for seconds in (870, 29):
        world.pass_time(seconds)
    assert "disabled" in gm.statuses(orc)
    world.pass_time(3)
    assert "disabled" not in gm.statuses(orc)
    world.strike(orc, 30, "cr", dice={"knockdown": FAIL, "death": FAIL})
    world.pass_time(4)
    assert [row["command"]["seconds"] for row in world.rows("wait")] == [1, 870, 29, 3]
