def test_lists_each_fight_with_its_rounds(dnd4e):
    for words in ("begin Ambush", "round", "round", "end", "begin"):
        dnd4e(words)
    _, first, second = (line.split() for line in dnd4e("encounters").out.splitlines())
    assert first[:2] + first[4:] == ["5", "Ambush", "3", "4"]
    assert second[:3] + second[5:] == ["9", "Encounter", "2", "1", "1", "under", "way"]


def test_json_has_the_alias_and_the_round_that_was_named(dnd4e):
    dnd4e("begin 'Corvac betrays them' --alias Dinner")
    dnd4e("round 7")
    [listed] = dnd4e("encounters --json").json["encounters"]
    assert (listed["name"], listed["alias"], listed["rounds"]) == ("Corvac betrays them", "Dinner", 7)


def test_says_so_when_there_is_none(dnd4e):
    assert dnd4e("encounters").out.startswith("No encounter has begun.")
