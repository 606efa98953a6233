def locations(fight):
    return [row["result"]["location"] for row in fight.rows("hit")]


def test_a_hazard_takes_no_wound(fight):
    trap = fight.table.creature("Trap", source={"type": "Hazard"})
    fight.macro("hit", trap, aim="right_leg", critical=True, damage=3)
    assert (locations(fight), fight.bridge.combatant(trap)["wounds"]) == ([None], [])


def test_a_setting_leaves_out_all_foes_for_as_long_as_it_is_on(fight):
    for is_on in (True, False):
        fight.gm.setting("wound-ledger.leaveOutFoes", is_on)
        for creature in (fight.corvac, fight.aust):
            fight.wound(creature)
    assert locations(fight) == [None, "right_leg", "right_leg", "right_leg"]
