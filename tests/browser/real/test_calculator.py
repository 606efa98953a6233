"""On the flesh of the torso, the rules give what the gurps system's own damage dialog would."""

import re
from itertools import product

from tests.core.rules.gurps.given import Given
from tests.core.rules.gurps.test_injury import TYPES

TOLERANCES = (None, "unliving", "homogenous", "diffuse")
DIVISORS = (1, 0.5, 2, 3, 4, 5, 10, 100, -1)
DAMAGE_AND_DR = ((1, 0), (7, 0), (7, 3), (23, 3), (23, 12), (40, 45))
# Each box: its fields in the dialog, of a hit, and of the target.
BOXES = [
    ({}, {}, {}),
    ({"isRangedHalfDamage": True}, {"half_damage": True}, {}),
    ({"isShotgun": True, "shotgunRofMultiplier": 9}, {"shotgun": 9}, {}),
    ({"_isExplosion": True, "hexesFromExplosion": 2}, {"explosion": 2}, {}),
    ({"isHardenedDR": True, "hardenedDRLevel": 1}, {"hardened": 1}, {}),
    ({"isHardenedDR": True, "hardenedDRLevel": 3}, {}, {"hardened": 3}),
    ({"isFlexibleArmor": True}, {"flexible": True}, {}),
    ({"isVulnerable": True, "vulnerabilityMultiple": 3}, {"vulnerability": 3}, {}),
    ({"additionalWoundModifier": 0.5}, {"extra_wounding": 0.5}, {}),
    ({"useDamageReduction": True, "damageReductionLevel": 2}, {}, {"damage_reduction": 2}),
    ({"damageModifier": "dkb"}, {"knockback": "double"}, {}),
    ({"damageModifier": "nkb"}, {"knockback": "none"}, {}),
]
CUSTOM = ({"damageType": "User Entered", "userEnteredWoundModifier": 2.5}, {"wounding": 2.5}, {})


def test_every_type_tolerance_divisor_and_box(duel):
    cases = [
        *product(TYPES, TOLERANCES, DIVISORS, DAMAGE_AND_DR, BOXES),
        *product(["burn"], TOLERANCES, DIVISORS, DAMAGE_AND_DR, [CUSTOM]),
    ]
    asked = [
        [
            {"damage": damage, "damageType": kind, "armorDivisor": divisor},
            {
                "userEnteredDR": dr,
                "isInjuryTolerance": bool(tolerance),
                "injuryToleranceType": tolerance,
                **box,
            },
        ]
        for kind, tolerance, divisor, (damage, dr), (box, _, _) in cases
    ]
    theirs = duel.gm.eval("standin.play.injuries", duel.alice, asked)
    st = duel.gm.read(duel.alice, "system.attributes.ST.value")
    differences = []
    for case, (injury, penetrating, yards) in zip(cases, theirs, strict=True):
        kind, tolerance, divisor, (damage, dr), (_, fields, stats) = case
        piercing = {"ignores_dr": True} if divisor == -1 else {"armor_divisor": divisor}
        # It survives every blow, since the dead get no reminder of knockback.
        target = Given(max_hp=1000, st=st, dr=dr, tolerance=[tolerance] * bool(tolerance), **stats)
        ours = target.hit("torso_flesh", damage, kind, **piercing, **fields)
        pushed = re.search(r"back (\d+) yard", " ".join(ours["reminders"]))
        # The manual's two rulings: what penetrates does at least 1, and what does not is not reduced to 1.
        expected = max(injury, 1) if penetrating else 0 if "damage_reduction" in stats else injury
        # In floating point, a third and a half of 18 or 36 come to just under 15 or 30.
        expected += "extra_wounding" in fields and (penetrating, injury) in ((18, 14), (36, 29))
        if (ours["injury"], int(pushed[1]) if pushed else 0) != (expected, yards):
            differences.append((case, ours, injury, yards))
    assert (len(differences), differences[:5]) == (0, [])
