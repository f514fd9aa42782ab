import gzip
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import urljoin

from app.web.assets import STYLESHEETS
from tests.support.notation import play, play_at_random, table
from tests.support.server import CHECKOUT

AS_A_BROWSER = {"Accept-Encoding": "gzip, deflate, br"}


def test_game_pages_are_never_stored_and_allow_nothing_from_outside(visitor):
    for page in (visitor.open(), visitor.start(), visitor.roll(), visitor.open("/nowhere")):
        policy = page.response.headers["Content-Security-Policy"]
        assert page.response.headers["Cache-Control"] == "no-store"
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_static_files_have_their_version_in_the_path_and_are_cached_long(visitor):
    address = visitor.open().select_one("script")["src"]
    with visitor.client.get(address) as response:
        assert re.fullmatch("/static/[0-9a-f]{8}/js/main.js", address)
        assert response.cache_control.max_age == 365 * 24 * 3600


def weight(visitor, page):
    """The bytes sent for a page and all that it names, down to its modules' imports."""
    wanted = {tag.get("href") or tag["src"] for tag in page.select("link, [src]")}
    wanted |= {icon["src"] for icon in visitor.client.get("/manifest.webmanifest").json["icons"]}
    sizes = {}
    while wanted := wanted - set(sizes):
        address = wanted.pop()
        answer = visitor.client.get(address, buffered=True, headers=AS_A_BROWSER)
        assert (address[0], answer.status_code) == ("/", 200)
        sizes[address] = len(answer.data)
        text = gzip.decompress(answer.data) if answer.content_encoding else answer.data
        imports = re.findall(rb'^import .* from "(.+)";', text, re.MULTILINE)
        wanted |= {urljoin(address, module.decode()) for module in imports}
    assert any(address.endswith("/requests.js") for address in sizes)
    return len(visitor.client.get(page.address, headers=AS_A_BROWSER).data) + sum(sizes.values())


def test_no_first_load_is_over_45_kb(visitor):
    names = [letter * 20 for letter in "😀😁😂😃😄😅"]
    late = play_at_random(table(*names, coach=True), 1, 75)
    pages = [lambda: visitor.open("/"), lambda: visitor.start(*names, coach="y", roll_off="y")]
    pages.append(lambda: visitor.open("/play/tactics/new"))
    games = (late, play(late, "33333"), play_at_random(late, 1), replace(late, real_dice=True))
    pages += [lambda game=game: visitor.sit_at(game.with_id(table().id)) for game in games]
    pages.append(lambda: visitor.open("/play/tactics?pad=dice"))
    assert max(weight(visitor, page()) for page in pages) <= 45_000


def test_one_stylesheet_holds_every_file_and_is_cached_long(visitor):
    assert sorted(STYLESHEETS) == sorted(it.stem for it in CHECKOUT.glob("static/css/*"))
    (sheet,) = visitor.open().select("[rel=stylesheet]")
    plain, packed = (visitor.client.get(sheet["href"], headers=it) for it in ({}, AS_A_BROWSER))
    assert (plain.mimetype, gzip.decompress(packed.data)) == ("text/css", plain.data)
    assert (packed.cache_control.max_age, "Accept-Encoding" in packed.vary) == (365 * 86400, True)


def test_every_colour_is_in_the_theme():
    colour = re.compile(r"#[0-9a-f]{3,8}\b|\b(?:rgb|hsl|oklch)a?\(|[ ,(](?:white|black)[ ,;)]")
    files = [*CHECKOUT.glob("static/*/*.[cj]s*"), *CHECKOUT.glob("templates/**/*.html")]
    coloured = [it.name for it in files if colour.search(it.read_text().replace("#face-", ""))]
    assert coloured == ["theme.css"]


def test_the_scripts_use_nothing_that_a_televisions_chromium_81_lacks(app):
    newer = r":(is|has|where)\(|\.(at|replaceAll|replaceChildren|findLast)\(|(\?\?|\|\||&&)="
    scripts = list(Path(app.static_folder, "js").glob("*.js"))
    assert scripts
    assert [it.name for it in scripts if re.search(newer, it.read_text("utf-8"))] == []
