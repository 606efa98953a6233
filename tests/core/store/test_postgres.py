import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.core.store.ledgers import (
    OPENING,
    exported,
    failing,
    fill,
    hit,
    hits_taken,
    import_,
    play,
    reopened,
    sound_entries,
    sql,
    summary,
)
from tests.core.store.postgres_server import PASSWORD, Relay
from woundledger import Ledger
from woundledger.store.location import connect

pytestmark = pytest.mark.server


@pytest.fixture
def relay(postgres):
    yield (relay := Relay(postgres.port))
    relay.close()


def through(relay, postgres, url):
    return url.replace(f":{postgres.port}/", f":{relay.port}/")


def test_without_the_driver_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "woundledger.store.postgres", raising=False)
    with failing("needs_extra", r"\[postgres\]"):
        Ledger("postgresql:///games")


def test_the_location_has_no_password(url):
    with Ledger(url) as ledger:
        assert ledger.location == url.replace(f":{PASSWORD}", "")


def test_a_wrong_password_is_named_as_the_cause_and_not_shown(url):
    with failing("unreachable", "password authentication failed") as caught:
        Ledger(url.replace(PASSWORD, "swordfish"))
    assert "swordfish" not in caught.value.message


@pytest.mark.parametrize("password", ["sword@fish", "sword/fish", "sword%fish", "1/sword?fish"])
def test_a_password_that_breaks_the_url_is_not_shown(url, password):
    with failing("bad_address") as caught:
        Ledger(url.replace(PASSWORD, password))
    assert "fish" not in caught.value.message


def test_a_missing_database_is_named(url):
    with failing("unreachable", 'database ".*_typo" does not exist'):
        Ledger(f"{url}_typo")


def test_another_programs_schema_is_refused_untouched(url):
    sql(url, "CREATE SCHEMA woundledger; CREATE TABLE recipes ()")
    with failing("foreign_database"):
        Ledger(url)
    assert sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'woundledger'") == [("recipes",)]


def test_a_newer_format_is_refused(url):
    sql(fill(url), "UPDATE ledger_format SET version = 99")
    with failing("newer_format"):
        Ledger(url)


def test_a_role_needs_only_a_schema_of_its_own(url):
    sql(url, f"CREATE ROLE guest LOGIN PASSWORD '{PASSWORD}'")
    as_guest = url.replace("//gm:", "//guest:")
    with failing("read_only", "permission denied"):
        Ledger(as_guest)
    sql(url, "CREATE SCHEMA woundledger AUTHORIZATION guest")
    assert sound_entries(fill(as_guest)) == 12


def test_commits_wait_for_the_disk_whatever_the_servers_default(url):
    with connect(f"{url}?options=-c%20synchronous_commit%3Doff", read_only=False) as database:
        assert database._query("SHOW synchronous_commit") == [("on",)]


def test_bridges_can_start_together_on_an_empty_database(url):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: fill(url, 3, name), "abcd"))
    assert [sound_entries(url, name) for name in "abcd"] == [3] * 4


def test_each_campaign_has_one_bridge_at_a_time(url):
    with Ledger(url) as first, Ledger(url) as second:
        play(first.campaign("north"), OPENING)
        play(second.campaign("south"), OPENING)
        with failing("locked", "Another bridge is serving the campaign 'north'"):
            second.campaign("north")
        first.release("north")
        assert hits_taken(play(second.campaign("north"), [hit(3)])) == 1


def test_a_write_gives_up_on_a_locked_table(url):
    import psycopg

    with Ledger(fill(url, 3)) as ledger:
        campaign = ledger.campaign()
        with psycopg.connect(url) as other:
            other.execute("LOCK woundledger.stored_events IN EXCLUSIVE MODE")
            assert campaign.send(hit(4)).error.code == "busy"
        assert hits_taken(play(campaign, [hit(4)])) == 2


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_play_goes_on_after_a_restart_and_every_claim_is_taken_again(postgres, url, mode):
    with Ledger(fill(url, 3)) as ledger:
        campaign = ledger.campaign()
        ledger.campaign("quiet")
        postgres.restart(mode)
        assert hits_taken(play(campaign, [hit(4)])) == 2
        with Ledger(url) as rival:
            for name in ("default", "quiet"):
                with failing("locked"):
                    rival.campaign(name)


def test_a_command_during_an_outage_is_refused_and_can_be_sent_again(postgres, url):
    with Ledger(fill(url, 3)) as ledger:
        campaign = ledger.campaign()
        postgres.stop()
        try:
            errors = [campaign.send(hit(4)).error for _ in range(2)]
        finally:
            postgres.start()
        assert [(error.code, error.retry) for error in errors] == [("unreachable", True)] * 2
        assert hits_taken(play(campaign, [hit(4)])) == 2


def test_a_bridge_whose_campaign_was_taken_during_a_restart_waits_its_turn(postgres, url):
    with Ledger(fill(url, 3)) as first:
        campaign = first.campaign()
        postgres.restart()
        with Ledger(url) as second:
            play(second.campaign(), [hit(4)])
            assert campaign.send(hit(5)).error.code == "locked"
        assert hits_taken(play(campaign, [hit(5)])) == 3
    assert sound_entries(url) == 5


def test_what_another_bridge_recorded_during_an_outage_is_taken_in(postgres, url):
    with Ledger(fill(url, 3)) as first:
        campaign = first.campaign()
        postgres.restart()
        with Ledger(url) as second:
            play(second.campaign(), [hit(4)])
        assert campaign.send(hit(5)).result["number"] == 5
        assert summary(campaign) == reopened(url)


def test_a_commit_whose_reply_is_lost_is_found_and_acknowledged(postgres, url, relay):
    with Ledger(through(relay, postgres, fill(url, 3))) as ledger:
        campaign = ledger.campaign()
        relay.lose_next_commit_reply(then_refuse=False)
        play(campaign, [{"type": "hit", "target": "aust", "damage": 1}])
        assert (relay.replies_lost, hits_taken(campaign)) == (1, 2)
        assert summary(campaign) == reopened(url)


def test_a_commit_whose_reply_is_lost_in_an_outage_is_not_doubled_by_the_retry(postgres, url, relay):
    with Ledger(through(relay, postgres, fill(url, 3))) as ledger:
        campaign = ledger.campaign()
        relay.lose_next_commit_reply(then_refuse=True)
        assert campaign.send(hit(4)).error.retry
        assert sound_entries(url) == 4
        relay.refusing = False
        assert campaign.send(hit(4)).result["number"] == 4
        assert summary(campaign) == reopened(url)


def test_a_campaign_moves_from_sqlite_and_back_unchanged(path, url, tmp_path):
    original = exported(fill(path, 300, then=[{"type": "undo", "action": "h7"}]))
    import_(original, url)
    import_(exported(url), back := tmp_path / "back.db")
    assert reopened(url) == reopened(back) == reopened(path)
    assert exported(back) == original


def test_nothing_is_imported_under_a_name_that_a_bridge_is_serving(path, url):
    with Ledger(url) as bridge:
        bridge.campaign("default")
        with failing("locked"):
            import_(exported(fill(path)), url)
        assert import_(exported(path), url, "other") == 12
