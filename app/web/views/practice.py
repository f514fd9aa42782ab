"""Practice: a person's own costly choices, one after another."""

from functools import partial
from urllib.parse import urlencode

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app import clock
from app.game.names import read_name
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


@blueprint.get("/practice")
def show() -> str:
    name, due = _due()
    return render("practice", name=name, due=due)


@blueprint.get(_POSITION)
def exercise(game_id: str, turn: int, roll: int) -> ResponseReturnValue:
    return _page(position := Position(game_id, turn, roll), _attempt(position))


@blueprint.post(_POSITION)
def answer(game_id: str, turn: int, roll: int) -> ResponseReturnValue:
    """Note how it went, and lead to the page that says so."""
    tried = _attempt(position := Position(game_id, turn, roll))
    if not tried.verdict:
        return _page(position, tried)
    result = Try(clock.today(), solved=tried.verdict.grade == "best")
    storage().database.write(partial(practice.note_try, position=position, new=result))
    box, held = request.form.get("box"), request.form.get("roll")
    # Not by url_for, in which `roll` is the number in the path.
    return redirect(
        f"{_address(position, _nth())}&{urlencode({'box': box} if box else {'roll': held})}", 303
    )


def _attempt(position: Position) -> Attempt:
    if latest_copy(position.game_id).owner != owner.key():
        abort(404)
    return attempt(to_look_back_at(position.game_id), position.turn, position.roll)


def _page(position: Position, tried: Attempt) -> ResponseReturnValue:
    (name, due), nth = _due(), _nth()
    to_come = [it.position for it in due if it.position != position][: PRACTICE_LENGTH - nth]
    return retry_page(
        tried,
        "coach/practice.html",
        name=name,
        nth=nth,
        length=nth + len(to_come),
        here=_address(position, nth),
        next=to_come and _address(to_come[0], nth + 1),
    )


def _due() -> tuple[str, list[Exercise]]:
    names = read(MergedNames.of)
    name = names.counts_as(read_name(request.args.get("name", "")))
    return name, own_games.due_for_practice(names, name, own_games.latest(names, name))


def _nth() -> int:
    """Which of this practice's positions it is, from 1."""
    return min(max(request.args.get("nth", 1, int), 1), PRACTICE_LENGTH)


def _address(position: Position, nth: int) -> str:
    return url_for(".exercise", **position._asdict(), name=request.args.get("name"), nth=nth)
