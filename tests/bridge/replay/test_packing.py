from woundledger_bridge.replay.packing import pack


def test_equal_values_stand_once():
    assert pack([{"hp": 3}, {"hp": 3}]) == ["hp", (-1, 0), 3, (1, 2), (-1, 3, 3)]


def test_one_is_not_taken_for_true():
    assert [type(item) for item in pack([1, True, 0, False])] == [int, bool, int, bool, tuple]
