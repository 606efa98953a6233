"""Someone who opens a replay from their own disk."""

from itertools import count

from playwright.sync_api import expect

from woundledger_bridge.replay import render_page

READ_ROSTERS = """() => [...document.querySelectorAll(".member")].map((card) => ({
  name: card.querySelector(".name").textContent,
  vitals: card.querySelector(".vitals").textContent,
  marks: Object.fromEntries(
    [...card.querySelectorAll("[data-mark]")].map(({ dataset }) => [dataset.region, dataset.mark]),
  ),
  summary: [...card.querySelectorAll(".ailments span")].map((each) => each.textContent),
}))"""


class Viewer:
    def __init__(self, page, folder):
        self.page = page
        self.complaints = []
        self._paths = (folder / f"replay-{number}.html" for number in count())
        self.path = None
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", lambda message: self.complaints.append(message.text))
        page.on("dialog", lambda dialog: (self.complaints.append(dialog.message), dialog.dismiss()))
        page.on("request", self._note_request)

    def _note_request(self, request):
        if request.url.split("#")[0] != self.path.as_uri():
            self.complaints.append(request.url)

    def open(self, game, link="", **options):
        self.path = next(self._paths)
        self.path.write_text(render_page(game.campaign, **options), encoding="utf-8")
        self.page.goto(self.path.as_uri() + link)
        return self

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def is_at(self, moment):
        expect(self["#stage"]).to_have_attribute("data-moment", str(moment))

    def everyone(self):
        return {card.pop("name"): card for card in self.page.evaluate(READ_ROSTERS)}

    def rows(self):
        return self[".row .title"].all_text_contents()
