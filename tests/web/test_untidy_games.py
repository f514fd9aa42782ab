"""Every page opens for whatever the rules can reach, and they all agree."""

import re
from collections import Counter
from itertools import product
from uuid import uuid4

import pytest

from app.game import record
from app.game.modes import MODES
from app.game.scoring import JOKERS
from tests.support.quick import quick_for_the_first
from tests.support.results import family, sheet
from tests.support.untidy import WEIGHTS, Evening

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))]
STEPS = 60


def pages_of(app, game):
    """The address of each GET under /play, so that a new page is tried too."""
    values = {"mode": game.mode.id, "number": len(game.seats), "turn": 1, "roll": 1}
    for rule in app.url_map.iter_rules():
        is_a_page = "GET" in rule.methods and rule.endpoint != "restored_tab"
        if is_a_page and rule.rule.startswith("/play/"):
            yield rule.build({name: values[name] for name in rule.arguments})[1]
    yield from ("/", f"/play/{game.mode.id}?pad=chance&points=20")
    for seat, card in enumerate(game.cards, 1):
        for box in list(card.written)[-1:] if game.real_dice else ():
            yield f"/play/{game.mode.id}/entry?seat={seat}&box={box}"


def check(page, evening):
    """Whatever the page says of the players is true. It is not parsed whole, for speed."""
    game = evening.game
    no_coach = not game.coach and re.search("/hint|/chances", page.address)
    no_holds = game.real_dice and "/retry/" in page.address
    assert page.status == (422 if no_coach else 404 if no_holds else 200), page.address
    players = re.findall(r'data-player="(\w+)" data-total="(\d+)"([^>]*)', page.response.text)
    assert players or not re.search(
        "/play/\\w+(/(sheet|players|end|card/.*|review))?\\?", page.address
    )
    if players:
        assert {name: int(total) for name, total, _ in players} == evening.totals
        assert len(players) == len(evening.totals)
        if len(players) > 1:
            assert {name for name, _, rest in players if "data-winner" in rest} == evening.winners
        wins = {name: re.search(r'data-wins="(\d+)', rest) for name, _, rest in players}
        assert {name: int(it[1]) for name, it in wins.items() if it} == evening.wins
    return page


def check_the_shelf(visitor, evening, game):
    assert check(visitor.open(f"/games/{game.id}"), evening).status == 200
    review = check(visitor.open(f"/games/{game.id}/review"), evening)
    assert review.status == 200
    for link in re.findall('href="([^"]*)" data-retry', review.response.text)[-2:]:
        assert visitor.open(f"{link}?box={next(iter(visitor.open(link).offers))}").status == 200
    listed = visitor.open("/games").select(f'[data-game="{game.id}"] li')
    assert {it.bdi.text: int(it.b.text) for it in listed} == evening.totals
    assert {it.bdi.text for it in listed if it.select(".won")} == evening.winners
    rows = [row for row in sheet(visitor) if row["game"] == game.id]
    assert {row["player"]: int(row["total"]) for row in rows} == evening.totals
    firsts = {row["player"] for row in rows if row["place"] == "1"}
    assert firsts == evening.winners or len(game.playing) == 1
    won = {name.split()[0] for name, (_, wins, *_) in family(visitor).items() if wins == "1 of 1"}
    assert won == evening.winners
    for name in evening.totals:
        assert visitor.open(f"/stats/player?name={name}").status == 200


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("joker", quick_for_the_first(2, JOKERS))
@pytest.mark.parametrize("mode", quick_for_the_first(1, MODES))
def test_every_page_of_an_untidy_evening_opens_and_agrees(app, device, mode, joker, seed):
    evening = Evening(seed, MODES[mode], joker)
    for step in range(STEPS):
        evening.step()
        game = evening.game.with_id(uuid4().hex)
        assert record.read(record.write(game)) == game
        visitor = device()  # With a shelf of its own.
        assert check(visitor.sit_at(game), evening).hook("phase") == game.phase
        if game.over or step % 10 == 0:
            for path in pages_of(app, game):
                check(visitor.open(path), evening)
        if game.over:
            check_the_shelf(visitor, evening, game)


def test_the_evenings_make_every_move_and_end_games_in_the_awkward_ways():
    made, endings = Counter(), Counter()
    for mode, joker, seed in product(MODES.values(), JOKERS, SEEDS[:1]):
        evening = Evening(seed, mode, joker)
        for _ in range(STEPS):
            evening.step()
            if (game := evening.game).over:
                ahead = any(game.played[seat] > game.rounds for seat in game.left)
                endings.update(full=not game.short, alone=game.alone, leaver_ahead=ahead)
                endings.update(hinted=bool(game.hinted), latecomer=bool(game.latecomers))
        made += evening.made
    assert set(made) == set(WEIGHTS)
    assert (len(endings), min(endings.values()) > 0) == (5, True), endings
