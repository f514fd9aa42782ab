"""No text upsets a parser, and no field, header or cookie gives a 500 or changes a game."""

import io
import unicodedata
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from werkzeug.test import EnvironBuilder, run_wsgi_app

from app.game import record
from app.game.dice import read_faces, read_held
from app.game.errors import BadInput, BadRecord
from app.game.modes import CLASSIC
from app.game.names import read_name
from app.game.seats import Seat
from tests.support.notation import play, play_at_random, table

any_text = st.text(st.characters(), max_size=30) | st.text("0123456-,; \t\n٣３²x", max_size=12)
sendable = st.text(max_size=30) | st.text("0123456789", max_size=24)
header_text = st.text(st.characters(min_codepoint=32, max_codepoint=255), max_size=60)

GAME = play(play_at_random(table("Ann", "Bob", "Cy", mode=CLASSIC), 1, 20), "1--56 33346")
RECORD = record.write(GAME)
MOVES = ["start", "roll", "correct", "hold", "score", "undo", "seats", "rematch", "new"]
MOVES += ["join", "leave", "finish", "play-on", "write", "amend", "clear"]
MOVES += ["close", "remove", "take-over", "give-back", "depart", "unshare", "coach"]
FIELDS = ["keep", "faces", "box", "joker", "first", "real_dice", "roll_off", "kind", "name", "edit"]
FIELDS += ["seat", "points", "to"]


@given(any_text)
def test_faces_are_five_from_1_to_6_or_refused(text):
    with suppress(BadInput):
        dice = read_faces(text)
        assert len(dice) == 5
        assert set(dice) <= set(range(1, 7))


@given(st.tuples(*[st.integers(1, 6)] * 5), st.sampled_from(["", " ", ", ", "-"]))
def test_any_five_faces_are_accepted(dice, separator):
    assert read_faces(separator.join(map(str, dice))) == dice


@given(st.lists(st.integers(1, 5), unique=True))
def test_any_positions_can_be_held(positions):
    assert read_held("".join(map(str, positions))) == set(positions)


@given(st.text(st.characters(categories=["Lu", "Ll", "Nd"]), min_size=1, max_size=20))
def test_any_letters_and_digits_make_a_name(text):
    assert read_name(text) == unicodedata.normalize("NFC", text)


@given(any_text)
def test_holds_are_positions_or_refused(text):
    with suppress(BadInput):
        assert sorted(map(str, read_held(text))) == sorted(text)


@given(any_text)
def test_a_name_that_is_accepted_is_stable_and_survives_the_record(text):
    try:
        name = read_name(text)
    except BadInput:
        return
    assert read_name(name) == name
    assert record.read(record.write(table(name, mode=CLASSIC))).seats == (Seat(name),)


@given(
    start=st.integers(0, len(RECORD)),
    cut=st.sampled_from([0, 1, 1, 2, 9, 21]),
    patch=st.text("0123456-=, \t\nakM", max_size=2) | any_text,
)
def test_a_mangled_record_is_refused_or_is_a_game_that_can_be_shown(visitor, start, cut, patch):
    assert record.read(RECORD) == GAME
    try:
        game = record.read(RECORD[:start] + patch + RECORD[start + cut :])
    except BadRecord:
        return
    assert record.read(record.write(game)) == game
    assert visitor.sit_at(game).status == 200


@given(
    move=st.sampled_from(MOVES),
    real_dice=st.booleans(),
    fields=st.dictionaries(st.sampled_from(FIELDS), st.lists(sendable, max_size=4)),
    guards=st.dictionaries(st.sampled_from(["at", "csrf_token"]), sendable, max_size=1),
)
def test_a_form_is_accepted_or_changes_nothing(visitor, move, real_dice, fields, guards):
    page = visitor.sit_at(play(table(real_dice=real_dice), "13356"))
    cookie = visitor.cookie
    response = visitor.client.post(f"/play/tactics/{move}", data=page.fields() | fields | guards)
    if response.status_code == 303:
        assert not guards
        assert visitor.client.get(response.location).status_code == 200
    else:
        assert (response.status_code in (400, 403, 409, 422), visitor.cookie) == (True, cookie)


@given(
    path=st.sampled_from(
        [
            *("/games?page={}", "/stats?page={}", "/games/{}", "/games/{}/review", "/static/{}"),
            *("/play/{}", "/play/tactics/card/{}", "/play/tactics?faces={}&correct=y"),
            *(
                "/play/tactics/new?name={0}&kind={0}&first={0}&row={0}",
                "/play/classic/rules?name={}",
                "/play/tactics?pad={}",
                "/stats?mode={}",
                "/stats/player?name={}",
                "/join/{}",
                "/join?code={}",
                "/play/tactics/entry?seat={0}&box={0}",
            ),
        ]
    ),
    text=sendable,
)
def test_no_address_gives_a_500_or_sets_a_cookie(visitor, path, text):
    visitor.sit_at(play(table(real_dice=True), "13356"))
    response = visitor.client.get(path.format(quote(text)), buffered=True)
    assert response.status_code < 500
    assert "Set-Cookie" not in response.headers


@given(
    request_=st.sampled_from(
        ["GET /", "GET /games", "GET STATIC/js/main.js", "POST /play/tactics/start"]
    ),
    name=st.sampled_from(
        [
            *("HTTP_COOKIE", "HTTP_HOST", "HTTP_ORIGIN", "HTTP_REFERER", "HTTP_RANGE"),
            *("HTTP_X_CSRFTOKEN", "HTTP_IF_MODIFIED_SINCE", "CONTENT_TYPE", "CONTENT_LENGTH"),
        ]
    ),
    start=st.sampled_from(
        [
            "",
            "tactics=",
            "tactics=.",
            "tactics_owner=",
            "http://[",
            "multipart/form-data; boundary=",
        ]
    ),
    text=header_text,
)
def test_no_header_or_cookie_gives_a_500(app, request_, name, start, text):
    method, path = request_.replace("STATIC", app.static_url_path).split()
    environ = EnvironBuilder(path, method=method, data={"name": "Ann"}).get_environ()
    _, status, _ = run_wsgi_app(app, environ | {name: start + text}, buffered=True)
    assert not status.startswith("5")


@pytest.mark.parametrize(
    "body", ["name=&" * 2500, "name=" + "\u0301" * 7000, "faces=" + "1" * 16000]
)
def test_a_form_at_the_limit_gets_a_short_answer(visitor, body):
    fields = "&".join(f"{name}={value}" for name, value in visitor.open().fields().items())
    response = visitor.client.post(
        "/play/tactics/start",
        data=f"{fields}&{body}",
        content_type="application/x-www-form-urlencoded",
    )
    assert response.status_code in (413, 422)
    assert len(response.data) < 60_000


@pytest.mark.parametrize("move", MOVES)
def test_a_file_or_json_is_no_field(visitor, move):
    fields = visitor.sit_at(play(table(), "13356")).fields()
    files = {name: (io.BytesIO(b"1"), "a.txt") for name in FIELDS}
    for body in ({"json": [1]}, {"json": {"name": 5}}, {"data": fields | files}):
        assert visitor.client.post(f"/play/tactics/{move}", **body).status_code < 500
