"""At every step of a random fight, what the page shows is what the ledger holds."""

from itertools import count

import pytest
from hypothesis import Phase, given, settings

from tests.browser.replay.viewer import READ_ROSTERS
from tests.core.fights import SEEDED, fights
from tests.core.game import Game
from tests.core.views.replay.oracle import held_at, play
from woundledger.rules.display import figure_named
from woundledger.rules.gurps import Gurps
from woundledger.views.replay import ReplayRequest, numbered_replay

# Forwards with the button, then backwards by links, which is a jump each time.
WATCH = f"""async () => {{
  const read = {READ_ROSTERS};
  const now = () => Number(document.querySelector("#stage").dataset.moment);
  const forwards = [];
  while (forwards.at(-1)?.[0] !== now()) {{
    forwards.push([now(), read()]);
    document.querySelector("#forward").click();
  }}
  const view = document.querySelector("#views [aria-pressed=true]").value;
  const backwards = [];
  for (const [moment] of forwards.toReversed().filter((_, place) => place % 3 === 1)) {{
    location.hash = `view=${{view}}&at=${{moment}}`;
    await new Promise((resolve) => addEventListener("hashchange", resolve, {{ once: true }}));
    backwards.push([now(), read()]);
  }}
  return [forwards, backwards];
}}"""


def card(standing):
    vitals = "/".join(str(n) for n in (standing.hp, standing.max_hp) if n is not None)
    vitals = "" if standing.hp is None else vitals + f" +{standing.temp_hp}" * bool(standing.temp_hp)
    vitals = "dead" if standing.vitality == "dead" else vitals
    vitals = {"gone": "has left", "awaited": "yet to come"}.get(standing.presence, vitals)
    # A creature can be enrolled anew with a body that lacks the part where it was wounded.
    drawn = figure_named(Gurps.figures, standing.figure).regions
    marks = {region: mark for region, mark in standing.marks.items() if region in drawn}
    return {"name": standing.name, "vitals": vitals, "marks": marks, "summary": standing.summary}


@pytest.mark.parametrize("for_players", [False, True], ids=["gm", "players"])
@pytest.mark.parametrize("ruleset", ["dnd4e", "gurps"])
def test_the_page_shows_the_ledgers_state_at_every_step_of_both_views(viewer, ledger, ruleset, for_players):
    names = map(str, count())

    @settings(SEEDED, max_examples=5, phases=[Phase.generate])
    @given(fights([ruleset], length=60))
    def holds(fight):
        campaign = ledger.campaign(next(names))
        play(fight, campaign)
        journal = campaign.journal
        numbered = numbered_replay(journal, ReplayRequest(campaign.name, for_players=for_players))
        for view in ("corrected", "table"):
            viewer.open(Game(campaign), f"#view={view}", for_players=for_players)
            forwards, backwards = viewer.page.evaluate(WATCH)
            assert backwards == forwards[::-1][1::3]
            frames = getattr(numbered, view)
            endings = {frame.scene: frame for frame in frames}
            for (moment, cards), frame in zip(forwards, frames, strict=True):
                if view == "corrected" and frame.moment in journal.index.places and not for_players:
                    assert int(moment) + 1 == journal.index.place(frame.moment)[0]
                else:
                    assert for_players or moment == frame.moment
                held = [card(each) for each in held_at(journal, frame.moment, view, for_players)]
                if frame is endings[frame.scene]:  # It has the hit points that the scene ends on.
                    held += map(card, frame.statuses.values())
                for shown in cards:
                    assert shown in held, (view, frame.moment)
                    held.remove(shown)
                assert len(cards) == len(numbered.scenes[frame.scene].cast)

    holds()
