"""One person's page: their totals, their boxes, and how they have played lately."""

from functools import partial

from flask import request

from app import coach
from app.game.names import read_name
from app.game.scoring import JOKERS
from app.records import person
from app.records.merged_names import MergedNames
from app.web import own_games, slow_work, spoilers
from app.web.chart import TotalsChart
from app.web.storage import storage
from app.web.views.results import addresses_of
from app.web.views.shelf_pages import read, render, shelf_blueprint

blueprint = shelf_blueprint("person")


@blueprint.get("/stats/player")
def show() -> str:
    names, read_long = read(MergedNames.of), storage().database.read_long
    name = names.counts_as(read_name(request.args.get("name", "")))
    totals = read_long(partial(person.totals_over_time, names=names, name=name))
    hidden = spoilers.hidden_cards(names.owner)
    boxes = read_long(partial(person.box_averages, names=names, name=name, hidden=hidden))
    found, why_hidden = own_games.latest(names, name)
    played = own_games.reviewed(found)
    perfect = None
    if boxes:
        slow_work.await_solver(joker := JOKERS[boxes.joker])
        with slow_work.in_turn():
            perfect = coach.perfect_averages(joker)
    weakness = coach.weakness(played)
    spellings = [name, *(it.game.seats[it.seat].name for it in found), *(it.name for it in totals)]
    return render(
        "player",
        name=spellings[-1],
        totals=totals,
        chart=totals and TotalsChart([it.total for it in totals]),
        boxes=boxes,
        perfect=perfect,
        played=played,
        why_hidden=why_hidden,
        dates=[it.date for it in found],
        weakness=weakness,
        addresses=weakness and addresses_of(weakness.played.game.id),
        due=own_games.due_for_practice(names, name, found),
    )
