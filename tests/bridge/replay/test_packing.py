from woundledger_bridge.replay.packing import pack


def test_equal_values_stand_once():
    assert pack([{"hp": 3}, {"hp": 3}]) == ["hp", (-1, 0), 3, (1, 2), (-1, 3, 3)]


def test_one_is_not_taken_for_true():
    assert [type(item) for item in pack([1, True, 0, False])] == [int, bool, int, bool, tuple]


def test_a_change_to_a_long_list_or_text_adds_only_one_piece():
    before = [f"wound {number}" for number in range(64)]
    after = [*before[:-1], "worse"]
    assert len(pack([before, after])) == len(pack([before])) + 3
    assert len(pack([", ".join(before), ", ".join(after)])) == len(pack([", ".join(before)])) + 2
