"""Someone at a real browser."""

from dataclasses import replace
from functools import cached_property
from uuid import uuid4, uuid5

from playwright.sync_api import Error, expect

from app.game import record

OPEN_BOX = "[name=box]:enabled >> nth=0"
# Scripts that leave a browser one way to pass a link on, and put what was passed in `window.got`.
WAYS_TO_SEND = {
    "the clipboard": "navigator.clipboard.writeText = async it => window.got = it",
    "plain http": """delete Navigator.prototype.clipboard;
        addEventListener("copy", () => window.got = document.activeElement.value)""",
    "the share sheet": "navigator.share = async ({url}) => { window.got = url }",
}
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
}"""
# The script forgets it whenever someone types. Without the script, the guard is an animation.
_FORGET_THE_LAST_TAP = """() => {
    document.body.dispatchEvent(new Event("input", {bubbles: true}));
    document.getAnimations().filter(it => it.animationName === "settle").forEach(it => it.finish());
}"""


class Phone:
    def __init__(self, context, address, signer, language="en"):
        self.language = language
        self.page = context.new_page()
        self.address = address
        self.signer = signer
        self.id = uuid4()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", self._note_policy_faults)
        self.page.on("response", lambda it: it.status == 500 and self.faults.append(it.url))
        self.page.on("request", self._note_outside_requests)

    def sit_at(self, game, path=""):
        """Take up a game that a test has scripted."""
        game = replace(game, id=uuid5(self.id, game.id).hex)  # Tests share games, and a server.
        cookie = self.signer.dumps({"game": record.write(game)})
        self.page.context.add_cookies([{"name": "tactics", "value": cookie, "url": self.address}])
        self.page.goto(f"/play/{game.mode.id}{path}")
        self.page.wait_for_selector("main:not(:has(.working))", timeout=60_000)

    def share(self):
        """Gives the path of the invitation."""
        self.page.click("#menu")
        self.page.click("[action$=share] button")
        link = self.page.locator("[data-invite]").get_attribute("href")
        return link.removeprefix(self.address)

    def join(self, invitation, seat=None):
        """With no seat, to watch."""
        self.page.goto(invitation)
        self.pause()
        self.page.click(f".seat[value='{seat}']" if seat else "main > form:last-child button")
        self.page.wait_for_selector("[data-follows]")

    def move(self, selector=None, key=None, at_once=False):
        """Tap, or press a key, as a person would: not at once, and then wait for the new page."""
        if not at_once:
            self.pause()
        before = self.page.locator("[name=at]").first.get_attribute("value")
        self.page.keyboard.press(key) if key else self.page.click(selector)
        expect(self.page.locator("[name=at]").first).not_to_have_attribute("value", before)

    def tap(self, selector):
        """Where the last tap may have been."""
        self.pause()
        self.page.click(selector)

    def resize(self, width, height):
        """And wait for the frame in which the page learns of it."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def centre(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def send(self, command, **parameters):
        """For what Playwright has no word for."""
        return self._devtools.send(command, parameters)

    def enlarge_text(self):
        """Set the browser's font to 200%."""
        self.send("Page.setFontSizes", fontSizes={"standard": 32, "fixed": 26})

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def pause(self):
        """As if the time in which a press counts as a double tap had passed."""
        for tries_left in reversed(range(3)):
            self.page.wait_for_load_state()
            try:
                return self.page.evaluate(_FORGET_THE_LAST_TAP)
            except Error:  # The last tap was still on its way to another page.
                if not tries_left:
                    raise
        return None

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
