"""Someone at a browser with scripts off, who uses only what the pages offer."""

import re
from urllib.parse import urlsplit

from bs4 import BeautifulSoup

from app.game import record
from app.game.record import read_turn
from tests.support.notation import play

# They are half of a page's tags, and would be half of the time that these tests take.
_SMALL_DICE = re.compile(r'<svg class="die[^>]*><use[^>]*></svg>|<i class="die any"></i>|<symbol.*')


class Page(BeautifulSoup):
    def __init__(self, response):
        super().__init__(_SMALL_DICE.sub("", response.text), "html.parser")
        self.response = response
        self.status = response.status_code

    def hook(self, name):
        return self.main.get(f"data-{name}")

    def each(self, attribute):
        return [tag[attribute] for tag in self.select(f"[{attribute}]")]

    def says(self, selector="main"):
        return " ".join(" ".join(tag.text for tag in self.select(selector)).split())

    @property
    def alert(self):
        return self.says("[role=alert]")

    @property
    def offers(self):
        boxes = self.select("button[name=box]:not([disabled])")
        return {box["value"]: int(box["data-points"]) for box in boxes}

    @property
    def held(self):
        return [int(die["data-die"]) for die in self.select("[data-die][aria-pressed=true]")]

    def fields(self):
        return {name: self.find("input", {"name": name})["value"] for name in ("csrf_token", "at")}


class Visitor:
    def __init__(self, client, mode="tactics"):
        self.client = client
        self.table = f"/play/{mode}"
        self.page = None

    def open(self, path=None):
        self.page = Page(self.client.get(path or self.table, follow_redirects=True))
        return self.page

    def post(self, path, fields):
        response = self.client.post(path, data=fields)
        if response.status_code == 303:
            return self.open(response.location)
        self.page = Page(response)
        return self.page

    def move(self, name, page=None, /, **fields):
        """Post any fields to a move's address, with the token and `at` of a page."""
        return self.post(f"{self.table}/{name}", (page or self.page).fields() | fields)

    def tap(self, selector, **typed):
        """Press a button, and send its form as a browser would."""
        button = self.page.select_one(selector)
        assert not button.has_attr("disabled")
        form, fields = button.find_parent("form"), {}
        for field in [*form.select("input[type=hidden]"), button]:
            if field.has_attr("name"):
                fields[field["name"]] = field["value"]
        if form["method"] == "get":
            self.page = Page(self.client.get(form["action"], query_string=fields))
            return self.page
        return self.post(form["action"], fields | typed)

    def start(self, *names, **options):
        self.open(f"{self.table}/new")
        return self.move("start", name=list(names or ("Ann", "Bob")), **options)

    def roll(self):
        return self.tap("[data-roll]")

    def hold(self, position):
        return self.tap(f'[data-die="{position}"]')

    def score(self, box=None):
        return self.tap(
            f"[name=box][value={box or max(self.page.offers, key=self.page.offers.get)}]"
        )

    def take_turn(self):
        self.roll()
        return self.score() if self.page.hook("phase") == "turn" else self.page

    def finish(self):
        """Roll once and take the most points, turn after turn. Only the last page is parsed."""
        response = self.page.response
        while 'data-phase="over"' not in (html := response.text):
            fields = dict(re.findall('name="(csrf_token|at)" value="(.*?)"', html))
            offers = re.findall(r'value="(\w+)" data-points="(\d+)"', html)
            if offers:
                fields["box"] = max(offers, key=lambda offer: int(offer[1]))[0]
            moved = self.client.post(f"{self.table}/{'score' if offers else 'roll'}", data=fields)
            assert moved.status_code == 303
            response = self.client.get(moved.location)
        self.page = Page(response)
        return self.page

    def sit_at(self, game):
        """Take up a game that a test has scripted."""
        with self.client.session_transaction() as session:
            session.update(game=record.write(game), saved=None, continues="")
            session.pop("party", None)
        self.table = f"/play/{game.mode.id}"
        return self.open()

    def share(self):
        """Gives the path of the invitation."""
        return urlsplit(self.move("share").select_one("a[data-invite]")["href"]).path

    def join(self, invitation, **fields):
        return self.post(invitation, self.open(invitation).fields() | fields)

    def shelve(self, game, last_turn):
        """Score one more turn of a scripted game through the page, which saves it."""
        self.sit_at(play(game, last_turn[:-3]))
        self.score(read_turn(last_turn).box)
        return game.id

    def shelf(self):
        games = self.open("/games").select("[data-game]")
        return {game["data-game"]: game["data-state"] for game in games}

    @property
    def cookie(self):
        return self.client.get_cookie("tactics").value

    @property
    def game(self):
        return record.read(signer(self.client.application).loads(self.cookie)["game"])


def signer(app):
    return app.session_interface.get_signing_serializer(app)
