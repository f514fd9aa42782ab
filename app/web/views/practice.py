"""Practice: a person's own costly choices, one after another."""

from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app import clock
from app.game.names import read_name
from app.game.words import Message
from app.records.merged_names import MergedNames
from app.storage import practice
from app.storage.practice import Position, Try
from app.web import own_games, owner
from app.web.own_games import PRACTICE_LENGTH, Exercise
from app.web.storage import storage
from app.web.views.results import latest_copy, to_look_back_at
from app.web.views.review import RETRY, Attempt, attempt, retry_page
from app.web.views.shelf_pages import read, render, shelf_blueprint

_POSITION = f"/practice/<id:game_id>{RETRY}"

blueprint = shelf_blueprint("practice")


class Progress(NamedTuple):
    """How far a practice has got. It travels in the address."""

    name: str
    nth: int  # The position that is being played, from 1.
    right: int  # How many of those before it were solved.

    @classmethod
    def of_request(cls) -> "Progress":
        nth = min(max(request.args.get("nth", 1, int), 1), PRACTICE_LENGTH)
        right = min(max(request.args.get("right", 0, int), 0), nth)
        return cls(read_name(request.args.get("name", "")), nth, right)

    def address(self, position: Position) -> str:
        return url_for(".exercise", **position._asdict(), **self._asdict())


@blueprint.get("/practice")
def show() -> str:
    progress = Progress.of_request()
    due, why_hidden = _due(progress.name)
    return render("practice", name=progress.name, progress=progress, due=due, why_hidden=why_hidden)


@blueprint.get(_POSITION)
def exercise(game_id: str, turn: int, roll: int) -> ResponseReturnValue:
    return _page(position := Position(game_id, turn, roll), _attempt(position))


@blueprint.post(_POSITION)
def answer(game_id: str, turn: int, roll: int) -> ResponseReturnValue:
    """Note how it went, and lead to the page that says so."""
    here = Progress.of_request().address(position := Position(game_id, turn, roll))
    if not (tried := _attempt(position)).verdict:
        return _page(position, tried)
    result = Try(clock.today(), solved=tried.is_right)
    storage().database.write(partial(practice.note_try, position=position, new=result))
    move = {field: request.form[field] for field in ("box", "roll") if field in request.form}
    return redirect(f"{here}&{urlencode(move)}", 303)


def _attempt(position: Position) -> Attempt:
    if latest_copy(position.game_id).owner != owner.key():
        abort(404)
    return attempt(to_look_back_at(position.game_id), position.turn, position.roll)


def _page(position: Position, tried: Attempt) -> ResponseReturnValue:
    """The position, with the verdict if it has been answered and the way to the next one."""
    now = Progress.of_request()
    due, _ = _due(now.name)
    to_come = [it.position for it in due if it.position != position][: PRACTICE_LENGTH - now.nth]
    after = now._replace(right=now.right + tried.is_right)
    return retry_page(
        tried,
        "coach/practice.html",
        progress=after,
        length=now.nth + len(to_come),
        here=now.address(position),
        next=to_come and after._replace(nth=now.nth + 1).address(to_come[0]),
    )


def _due(name: str) -> tuple[list[Exercise], Message | None]:
    """The positions that are due, and why some games were left out, if any were."""
    names = read(MergedNames.of)
    games, why_hidden = own_games.latest(names, name := names.counts_as(name))
    return own_games.due_for_practice(names, name, games), why_hidden
