"""Small character files, in the two formats."""

HUMANOID = (
    *("Eyes", "Skull", "Face", "Right Leg", "Right Arm", "Torso", "Groin", "Left Arm", "Left Leg"),
    *("Hand", "Foot", "Neck", "Vitals"),
)


def gcs(dr=None, traits=(), body="Humanoid", locations=HUMANOID, **profile):
    totals = {"Skull": {"all": 2}} | (dr or {})
    return {
        "version": 5,
        "id": "A1",
        "profile": profile,
        "attributes": [
            {"attr_id": "st", "adj": 3, "calc": {"value": 13}},
            {"attr_id": "ht", "adj": 1, "calc": {"value": 11}},
            {"attr_id": "hp", "adj": 2, "damage": 4, "calc": {"value": 15, "current": 11}},
        ],
        "settings": {
            "body_type": {
                "name": body,
                "locations": [
                    {
                        "id": name.split()[-1].lower(),
                        "table_name": name,
                        "calc": {"dr": totals.get(name, {"all": 0})},
                    }
                    for name in locations
                ],
            }
        },
        "traits": list(traits),
    }


def actor(dr=None, ads=None, items=(), root="system"):
    """Its totals are stale, as they are in real exports."""
    fields = {"Skull": {"import": "2"}} | (dr or {})
    locations = ({"where": name, "import": "0", "dr": "9"} | fields.get(name, {}) for name in HUMANOID)
    return {
        "name": "Brannoch",
        "type": "character",
        root: {
            "attributes": {"HT": {"import": "13", "value": 10}},
            "HP": {"value": -2, "max": "14"},
            "hitlocations": {f"{key:05}": location for key, location in enumerate(locations)},
            "ads": ads or {},
            "traits": {"gender": "Male"},
            "additionalresources": {"bodyplan": "humanoid"},
        },
        "items": list(items),
    }


def item(bonuses, root="system", type="equipment", **fields):
    return {"type": type, root: {"bonuses": bonuses, "equipped": True, "carried": True} | fields}
