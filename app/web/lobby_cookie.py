"""What this browser's lobby remembers, in cookies of its own so that it needs no database."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode

from flask import current_app, request
from itsdangerous import BadData, URLSafeTimedSerializer

from app.game import record
from app.game.errors import BadInput
from app.game.game import Game
from app.game.names import name_key, read_name
from app.game.seats import Seat
from app.web.cookies import set_lasting_cookie

_COOKIE = "tactics_lobby"
_TABLE_COOKIE = "tactics_table"
_A_NIGHT = 12 * 3600  # Seconds.
_MOST_NAMES = 8
_MOST_BYTES = 1000  # It travels with every request, beside a game of up to 4 KB.


class Remembered(NamedTuple):
    names: list[str]  # Latest first.
    roll_off: bool  # A game does not say whether its table asked for one: a rematch has none.


def recall() -> Remembered:
    fields = parse_qs(request.cookies.get(_COOKIE, ""))
    names = []
    for name in fields.get("name", []):
        with suppress(BadInput):
            names.append(Seat(read_name(name)))
    return Remembered(people(names), "roll_off" in fields)


def remember(seats: Iterable[Seat], *, roll_off: bool | None = None) -> None:
    """Put these people first among the names. Unless it is given, `roll_off` stays as it was."""
    before = recall()
    names = people([*seats, *map(Seat, before.names)])
    roll_off = before.roll_off if roll_off is None else roll_off
    while len(text := urlencode({"name": names, "roll_off": ["y"] * roll_off}, True)) > _MOST_BYTES:
        names.pop()
    set_lasting_cookie(_COOKIE, text)


def recall_table() -> Game | None:
    """The players, options and earlier wins of a game that was thrown away tonight."""
    with suppress(BadData):
        return record.read_or_none(
            _signer().loads(request.cookies.get(_TABLE_COOKIE, ""), _A_NIGHT)
        )
    return None


def remember_table(game: Game) -> None:
    """Keep a discarded game's players and wins. The session may be full with another game."""
    set_lasting_cookie(_TABLE_COOKIE, _signer().dumps(record.write(game.table_only())))


def forget_table() -> None:
    if request.cookies.get(_TABLE_COOKIE):
        set_lasting_cookie(_TABLE_COOKIE, "")


def people(seats: Iterable[Seat]) -> list[str]:
    """The first few different people among these seats."""
    names: dict[str, str] = {}
    for seat in seats:
        if not seat.is_computer:
            names.setdefault(name_key(seat.name), seat.name)
    return list(names.values())[:_MOST_NAMES]


def _signer() -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt=_TABLE_COOKIE)
