"""Behind a real nginx on loopback, with https, a path prefix and the manual's own settings."""

import http.client
import io
import re
import secrets
import shutil
import socket
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from tests.support.server import CHECKOUT, PATIENT, Server, remote_visitor
from tests.support.uploads import confirm

CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log access.log;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    include site.conf;
}
"""
CERTIFY = (
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
    " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
)


@pytest.fixture
def nginx():
    found = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not (found and shutil.which("openssl")):
        pytest.fail("proxy test: install nginx and openssl")
    return found


@pytest.fixture
def visitor(tmp_path, nginx):
    subprocess.run(CERTIFY.split(), cwd=tmp_path, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ("--public", "--trusted-proxy", "127.0.0.1", "--url-prefix", "/dice")
    with Server("--instance", tmp_path, *options, **PATIENT) as server:
        site = (CHECKOUT / "docs/nginx.conf").read_text()
        ours = {"5000": server.port, "443": f"127.0.0.1:{port}", "/etc/ssl/tactics": tmp_path}
        (tmp_path / "site.conf").write_text(
            re.sub("|".join(ours), lambda it: str(ours[it[0]]), site)
        )
        config = tmp_path / "nginx.conf"
        config.write_text(CONFIG)
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", config]) as proxy:
            while not (tmp_path / "nginx.pid").exists():
                assert proxy.poll() is None
                time.sleep(0.02)
            connect = partial(http.client.HTTPSConnection, "127.0.0.1", port, context=trust)
            visitor = remote_visitor(connect)
            visitor.connect, visitor.server = connect, server
            visitor.table, visitor.origin = "/dice/play/classic", f"https://127.0.0.1:{port}"
            yield visitor
            proxy.terminate()


def test_cookies_are_secure_and_every_link_and_redirect_keeps_the_prefix(visitor):
    names = [
        "".join(chr(0x20000 + 997 * (seat * 20 + n) % 40000) for n in range(20))
        for seat in range(12)
    ]
    pages = [
        visitor.open("/dice/"),
        visitor.start(*names, coach="y"),
        visitor.roll(),
        visitor.score(),
    ]
    pages += [visitor.finish(), visitor.open("/dice/games"), visitor.open("/dice/stats")]
    for name in ("tactics", "tactics_owner"):
        assert visitor.client.get_cookie(name, path="/dice").secure
    manifest = visitor.client.get("/dice/manifest.webmanifest").json
    addresses = {manifest["start_url"], *(icon["src"] for icon in manifest["icons"])}
    for page in pages:
        addresses |= {*page.each("href"), *page.each("src"), *page.each("action")}
    for address in (each for each in addresses if not each.startswith("#")):
        assert address.startswith("/dice/")
        assert visitor.client.get(address, follow_redirects=True).status_code == 200
    refused = visitor.client.post(f"{visitor.table}/roll", headers={"Origin": visitor.origin})
    assert (refused.status_code, 'data-phase="over"' in refused.text) == (400, True)


def test_an_invitation_holds_the_public_address(visitor):
    visitor.start()
    page = visitor.move("share")
    assert page.select_one("[data-invite]")["href"].startswith(f"{visitor.origin}/dice/join/")
    assert page.hook("follows").startswith("/dice/play/classic/invite?game=")


def test_a_private_link_stays_out_of_the_log(visitor, tmp_path):
    link = visitor.open("/dice/games/link").select_one("[data-shelf-link]")["href"]
    visitor.client.delete_cookie("tactics_owner", path="/dice")
    page = visitor.open(link.removeprefix(visitor.origin))
    assert page.response.headers["Referrer-Policy"] == "strict-origin"
    assert visitor.tap("main form button").address.startswith("/dice/games?")
    log = (tmp_path / "access.log").read_text()
    assert ("/dice/games/link" in log, link[-32:] in log) == (True, False)


def test_the_codes_of_invitations_stay_out_of_the_log(visitor, tmp_path):
    visitor.start()
    for path in (visitor.share(), visitor.post("/dice/challenges", visitor.page.fields()).address):
        code = path.rstrip("?")[-12:]
        page = visitor.open(f"/dice/join?code={code}")
        assert page.response.headers["Referrer-Policy"] == "strict-origin"
        assert code not in (tmp_path / "access.log").read_text()


def test_a_spreadsheet_of_four_megabytes_gets_through(visitor):
    rows = "".join(
        f"{game},200,{secrets.token_hex(50)},{secrets.token_hex(50)}\n" for game in range(19_000)
    )
    file = io.BytesIO(f"Game,Ann,Notes,Remarks\n{rows}".encode()), "scores.csv"
    visitor.post("/dice/games/import", visitor.open("/dice/games/import").fields() | {"file": file})
    assert "19000 games came in" in confirm(visitor).says(".notice")


def test_a_class_of_forty_behind_one_address_gets_through(visitor):
    """Each loads every file, mistypes a name and plays a few turns, with no pause at all."""
    path = visitor.post("/dice/challenges", visitor.open("/dice/").fields()).response.request.path
    static = visitor.page.select_one("script")["src"].rpartition("/")[0]
    files = [f"{static}/{it.name}" for it in (CHECKOUT / "static/js").iterdir()]

    def pupil(number):
        phone = remote_visitor(visitor.connect)
        phone.table, fields = visitor.table, phone.open(path).fields()
        assert {phone.client.get(it).status_code for it in files} == {200}
        assert phone.post(path, fields | {"name": ""}).status == 422
        assert phone.post(path, fields | {"name": f"Pupil {number}"}).status == 200
        phone.hurry(3)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(pupil, range(40)))
    assert visitor.open(path).each("data-turns") == ["3"] * 40


def test_a_flood_of_new_games_is_turned_away_and_play_is_not(visitor):
    visitor.start()
    flood = [visitor.client.post(f"{visitor.table}/start").status_code for _ in range(60)]
    assert (429 in flood[:20], flood[-1]) == (False, 429)
    assert visitor.take_turn().hook("phase") == "pass"


def test_a_flood_of_any_request_is_turned_away(visitor):
    visitor.server.stop()  # On a busy machine, waiting for its answers would keep under the limit.
    with closing(visitor.connect()) as connection:
        for _ in range(20_000):
            connection.request("GET", "/dice/healthz")
            with connection.getresponse() as answer:
                if answer.read() and answer.status == 429:
                    return
    pytest.fail("The limit was never reached.")
