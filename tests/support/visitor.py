"""Someone at a browser with scripts off, who uses only what the pages offer."""

import re
from functools import cached_property
from urllib.parse import urlsplit

from bs4 import BeautifulSoup

from app.game import record
from app.game.record import read_turn
from tests.support.notation import play

# They are half of a page's tags, and would be half of the time that these tests take.
_SMALL_DICE = re.compile(r'<svg class="die[^>]*><use[^>]*></svg>|<i class="die any"></i>|<symbol.*')


class Page:
    """An answer, with all that BeautifulSoup offers. It is parsed only if a test looks inside."""

    def __init__(self, response):
        self.response = response
        self.status = response.status_code

    @cached_property
    def soup(self):
        return BeautifulSoup(_SMALL_DICE.sub("", self.response.text), "html.parser")

    def __getattr__(self, name):
        return getattr(self.soup, name)

    def hook(self, name):
        main = re.search("<main[^>]*>", self.response.text)[0]
        return BeautifulSoup(main, "html.parser").main.get(f"data-{name}")

    def each(self, attribute):
        return [tag[attribute] for tag in self.select(f"[{attribute}]")]

    def says(self, selector="main"):
        return " ".join(" ".join(tag.text for tag in self.select(selector)).split())

    @property
    def address(self):
        return self.response.request.full_path

    @property
    def party(self):
        """Its id, which is also the game's address."""
        return self.fields()["at"].rpartition(".")[2]

    @property
    def alert(self):
        return self.says("[role=alert]")

    @property
    def offers(self):
        boxes = re.findall(r'name="box" value="(\w+)" data-points="(\d+)"', self.response.text)
        return {box: int(points) for box, points in boxes}

    @property
    def held(self):
        return [int(die["data-die"]) for die in self.select("[data-die][aria-pressed=true]")]

    def fields(self):
        found = re.findall('name="(csrf_token|at)" value="(.*?)"', self.response.text)
        return dict(reversed(found))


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
        form = (
            self.page.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        )
        fields = {}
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
        """Roll once and take the most points."""
        if offers := self.move("roll").offers:
            self.move("score", box=max(offers, key=offers.get))
        return self.page

    def hurry(self, turns):
        for _ in range(turns):
            assert self.take_turn().status == 200
        return self.page

    def finish(self):
        if self.page.offers:
            self.score()
        while self.page.hook("phase") != "over":
            self.hurry(1)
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
        self.move("score", box=read_turn(last_turn).box)
        return game.id

    def resume(self, game_id):
        return self.post(f"/games/{game_id}/resume", self.open("/").fields())

    def delete(self, game_id):
        return self.post(f"/games/{game_id}/delete", self.open("/").fields())

    def rename(self, old, new):
        return self.post("/stats/rename", self.open("/").fields() | {"old": old, "new": new})

    def submit(self, form, **typed):
        """Send every field of a form as the page has it, but for those that are typed."""
        fields = {}
        for field in form.select("input[name], select[name]"):
            chosen = field.select_one("[selected]") or field.find("option") or field
            fields.setdefault(field["name"], []).append(chosen["value"])
        return self.post(form["action"], fields | typed)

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
