from woundledger.views import history


def headlines(page):
    return [row["headline"] for row in page["rows"]]


def test_a_row_has_who_when_the_arithmetic_and_before_and_after(table):
    table.do("begin", name="The ford")
    table.do(
        "hit", by="Ann", attacker="ogre", target="aust", critical=True, penalty="speed", dice={"location": 3}
    )
    page = table.do("history", limit=1)
    [row] = page["rows"]
    assert (row["by"], row["round"], page["encounters"][str(row["encounter"])]) == ("Ann", 1, "The ford")
    assert "; ".join(row["steps"]) == "d20 3: right leg; critical, no save; speed -2, now 4"
    assert [(c["name"], c["what"], c["before"], c["after"]) for c in row["changes"]] == [
        ("Aust", "speed", 6, 4)
    ]


def test_an_undone_row_stays_readable(table):
    table.wound("aust", "speed", id="h1")
    table.do("amend", action="h1", changes={"target": "mira"})
    steps = table.row("h1")["steps"]
    table.do("undo", action="h1")
    row = table.row("h1")
    assert (row["headline"], row["steps"], row["stands"], row["amended"]) == (
        "Mira is hit",
        steps,
        False,
        True,
    )


def test_pages_cover_the_history_once_newest_first(table):
    table.do("batch", commands=[{"type": "surge", "target": "aust"}] * 3)
    numbers, before = [], table.campaign.version + 1
    while before:
        page = table.do("history", limit=2, before=before)
        numbers, before = numbers + [row["number"] for row in page["rows"]], page["before"]
    assert numbers == [8, 7, 6, 4, 3, 2, 1]


def test_one_creatures_history_has_what_it_took_dealt_and_had_corrected(table):
    table.wound("aust", "speed", attacker="ogre")
    table.wound("mira", "speed", attacker="ogre")
    table.wound("ogre", "speed", attacker="aust")
    table.do("undo", action=5)
    assert headlines(table.do("history", combatant="aust")) == [
        "Undo #5 (Ogre hits Aust)",
        "Aust hits Ogre",
        "Ogre hits Aust",
        "Aust is enrolled",
    ]


def test_a_search_finds_every_word_in_any_case_and_pauses_on_the_way(table, monkeypatch):
    monkeypatch.setattr(history, "LONGEST_SEARCH", 2)
    table.wound("mira", "speed")
    table.wound("mira", "will", location=20)
    table.wound("aust", "speed")
    first = table.do("history", text="LEG mira")
    assert headlines(first) == []
    assert headlines(table.do("history", text="LEG mira", before=first["before"])) == ["Mira is hit"]


def test_a_client_that_was_away_gets_the_new_rows_and_those_that_they_changed(table):
    table.wound("mira", "speed")
    table.wound("aust", "speed", id="h1")
    table.do("surge", id="s1", target="aust")
    version = table.campaign.version
    table.do("undo", id="u1", action="h1")
    assert [row["id"] for row in table.do("history", changed_since=version)["rows"]] == ["u1", "s1", "h1"]


def test_an_encounter_lasts_until_it_ends_or_the_next_begins(table):
    for kind in ("begin", "round", "round", "begin", "end", "end", "begin"):
        table.do(kind)
    found = table.do("encounters")["encounters"]
    assert [(e["name"], e["number"], e["last"], e["rounds"], bool(e["ended"])) for e in found] == [
        ("Encounter 1", 5, 7, 3, True),
        ("Encounter 2", 8, 9, 1, True),
        ("Encounter 3", 11, 11, 1, False),
    ]
