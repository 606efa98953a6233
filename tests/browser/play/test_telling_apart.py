"""What a card or a pick says can be found on the map."""

from playwright.sync_api import expect

from tests.browser.play.fight import cards, marks, prompt


def label(tab, creature):
    return tab.eval(
        "(id) => canvas.tokens.get(id).children.find(({ name }) => name === 'wound-label')?.text",
        creature.token_id,
    )


def card_marks(card):
    return card.locator("[data-mark]").evaluate_all(
        "all => Object.fromEntries(all.map(({ dataset }) => [dataset.region, dataset.mark]))"
    )


def test_a_foe_whose_name_is_hidden_carries_the_name_that_the_pick_uses(fight):
    first = fight.table.creature("Goblin", save=-20)
    second, bystander = fight.table.another(first), fight.table.another(first)
    fight.blows_land_on("torso")
    ann = fight.join("ann")

    ann.attack(fight.aust, {first: "hit", second: "hit"})
    fight.gm.attack(bystander, {fight.aust: "hit"}, mode="blind")
    fight.settle()

    expect(prompt(ann).get_by_role("group")).to_contain_text(["wounds Foe 1", "wounds Foe 2"])
    expect(cards(fight.gm).first.locator("strong")).to_have_text(["Aust hits Goblin", "Aust hits Goblin 2"])
    ann.reload()
    assert [label(ann, each) for each in (first, second, bystander, fight.aust)] == [
        "Foe 1",
        "Foe 2",
        None,
        None,
    ]
    assert label(fight.gm, second) == "Goblin 2 · Foe 2"


def test_namesakes_whose_name_shows_are_numbered_on_cards_and_tokens_alike(fight):
    twin = fight.table.another(fight.corvac, token={"displayName": 50})
    ann = fight.join("ann")
    fight.wound(fight.corvac)
    assert label(ann, fight.corvac) is None

    fight.wound(twin)

    for tab in (ann, fight.gm):
        expect(cards(tab).last).to_contain_text("Corvac 2")
        assert [label(tab, each) for each in (fight.corvac, twin)] == [None, "Corvac 2"]


def test_a_cards_figure_has_the_colour_that_its_hit_gave_the_token(fight):
    ann = fight.join("ann")
    for count, (penalty, mark) in enumerate([("fortitude", "hurt"), ("athletics", "severe")], start=1):
        fight.wound(fight.corvac, "torso", penalty)
        for tab in (ann, fight.gm):
            expect(cards(tab)).to_have_count(count)
            assert card_marks(cards(tab).last) == marks(tab, fight.corvac) == {"chest": mark, "abdomen": mark}
