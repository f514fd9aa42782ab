"""Someone at a real browser."""

import time

from playwright.sync_api import expect

from app.game import record

OPEN_BOX = "[name=box]:enabled >> nth=0"


class Phone:
    def __init__(self, context, address, signer):
        self.page = context.new_page()
        self.address = address
        self.signer = signer
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", self._note_policy_faults)
        self.page.on("request", self._note_outside_requests)

    def sit_at(self, game, path=""):
        """Take up a game that a test has scripted."""
        cookie = self.signer.dumps({"game": record.write(game)})
        self.page.context.add_cookies([{"name": "tactics", "value": cookie, "url": self.address}])
        self.page.goto(f"/play/{game.mode.id}{path}")

    def move(self, selector=None, key=None):
        """Tap, or press a key, as a person would: not at once, and then wait for the new page."""
        self.pause()
        before = self.page.locator("[name=at]").first.get_attribute("value")
        self.page.keyboard.press(key) if key else self.page.click(selector)
        expect(self.page.locator("[name=at]").first).not_to_have_attribute("value", before)

    def pause(self):
        """Long enough for the next press not to count as a double tap."""
        time.sleep(0.42)

    def expect_hook(self, name, value):
        expect(self.page.locator("main")).to_have_attribute(f"data-{name}", str(value))

    def each(self, selector, attribute):
        return [tag.get_attribute(attribute) for tag in self.page.locator(selector).all()]

    @property
    def held(self):
        return "".join(self.each("[data-die][aria-pressed=true]", "data-die"))

    @property
    def faces(self):
        return "".join(self.each("[data-die]", "data-face"))

    def _note_policy_faults(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_outside_requests(self, request):
        if not request.url.startswith(self.address):
            self.faults.append(request.url)
