"""Browser profiles, one for each user, whose pages serve test after test.

A new profile costs Chromium a window, processes and a cold cache: several times the work of most tests.
"""

from functools import cache

from .tab import PATIENCE_SECONDS

VIEWPORT = {"width": 1280, "height": 800}
IDLE_PATH = "/standin/idle.html"


class Profile:
    def __init__(self, browser, origin, scale):
        self.origin = origin
        self.context = browser.new_context(viewport=VIEWPORT, device_scale_factor=scale)
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self._idle = []

    def take(self):
        """A page on this profile's origin, in which nothing runs."""
        if not self._idle:
            self.give_back(self.context.new_page())
        page = self._idle.pop()
        # A page behind another draws one frame a second, and every click waits for frames.
        page.bring_to_front()
        return page

    def give_back(self, page, *, for_good=False):
        """When its test is over, it is enough to halt the stand-in, which is cheaper than leaving it."""
        if not (for_good and page.evaluate("globalThis.standin?.halt() ?? false")):
            page.goto(self.origin + IDLE_PATH)
        page.mouse.move(0, 0)
        self._idle.append(page)

    def forget(self):
        """Clears what a test left in the profile, once all its pages are back."""
        for page in self._idle:
            page.evaluate("() => [localStorage, sessionStorage].forEach((storage) => storage.clear())")


@cache
def profile_of(browser, _user, origin, scale):
    return Profile(browser, origin, scale)
