def test_reveals_the_last_fight_or_a_name_and_says_when_there_is_nothing_to_reveal(dnd4e):
    dnd4e("enroll lich --name Vecna --foe")
    for words in ("begin Crypt", "miss aust --by lich --secret", "miss lich --secret", "end"):
        dnd4e(words)

    assert dnd4e("reveal").out.count("Reveal #") == 2
    assert "no secret action" in dnd4e("reveal --encounter crypt").refusal
    dnd4e("undo")
    assert dnd4e("reveal --encounter crypt").out.count("Reveal #") == 2

    dnd4e("reveal vecna")
    assert "know that name already" in dnd4e("reveal vecna").refusal
    assert "either" in dnd4e("reveal vecna --encounter last").err
