from woundledger.views import history


def headlines(page):
    return [row["headline"] for row in page["rows"]]


def test_a_row_has_who_when_the_arithmetic_and_before_and_after(game):
    game.do("begin", name="The ford")
    game.do(
        "hit", by="Ann", attacker="ogre", target="aust", critical=True, penalty="speed", dice={"location": 3}
    )
    page = game.do("history", limit=1)
    [row] = page["rows"]
    assert (row["by"], row["round"], page["encounters"][str(row["encounter"])]) == ("Ann", 1, "The ford")
    assert "; ".join(row["steps"]) == "d20 3: right leg; critical, no save; speed -2, now 4"
    assert [(c["name"], c["what"], c["before"], c["after"]) for c in row["changes"]] == [
        ("Aust", "speed", 6, 4)
    ]


def test_an_undone_row_stays_readable(game):
    game.wound("aust", "speed", id="h1")
    game.do("amend", action="h1", changes={"target": "mira"})
    steps = game.row("h1")["steps"]
    game.do("undo", action="h1")
    row = game.row("h1")
    assert (row["headline"], row["steps"], row["stands"], row["amended"]) == (
        "Mira is hit",
        steps,
        False,
        True,
    )


def test_pages_cover_the_history_once_newest_first(game):
    game.do("batch", commands=[{"type": "surge", "target": "aust"}] * 3)
    numbers, before = [], game.campaign.version + 1
    while before:
        page = game.do("history", limit=2, before=before)
        numbers, before = numbers + [row["number"] for row in page["rows"]], page["before"]
    assert numbers == [8, 7, 6, 4, 3, 2, 1]


def test_one_creatures_history_has_what_it_took_dealt_and_had_corrected(game):
    game.wound("aust", "speed", attacker="ogre")
    game.wound("mira", "speed", attacker="ogre")
    game.wound("ogre", "speed", attacker="aust")
    game.do("undo", action=5)
    assert headlines(game.do("history", combatant="aust")) == [
        "Undo #5 (Ogre hits Aust)",
        "Aust hits Ogre",
        "Ogre hits Aust",
        "Aust is enrolled",
    ]


def test_a_search_finds_every_word_in_any_case_and_pauses_on_the_way(game, monkeypatch):
    monkeypatch.setattr(history, "LONGEST_SEARCH", 2)
    game.wound("mira", "speed")
    game.wound("mira", "will", location=20)
    game.wound("aust", "speed")
    first = game.do("history", text="LEG mira")
    assert headlines(first) == []
    assert headlines(game.do("history", text="LEG mira", before=first["before"])) == ["Mira is hit"]


def test_a_client_that_was_away_gets_the_new_rows_and_those_that_they_changed(game):
    game.wound("mira", "speed")
    game.wound("aust", "speed", id="h1")
    game.do("surge", id="s1", target="aust")
    version = game.campaign.version
    game.do("undo", id="u1", action="h1")
    assert [row["id"] for row in game.do("history", changed_since=version)["rows"]] == ["u1", "s1", "h1"]


def test_an_encounter_lasts_until_it_ends_or_the_next_begins(game):
    for kind in ("begin", "round", "round", "begin", "end", "end", "begin"):
        game.do(kind)
    found = game.do("encounters")["encounters"]
    assert [(e["name"], e["number"], e["last"], e["rounds"], bool(e["ended"])) for e in found] == [
        ("Encounter 1", 5, 7, 3, True),
        ("Encounter 2", 8, 9, 1, True),
        ("Encounter 3", 11, 11, 1, False),
    ]
