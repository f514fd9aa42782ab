"""What the coach works out for a challenge: Perfect's card, and what each card lost to choices."""

import threading
from functools import lru_cache, partial
from itertools import islice

from app import coach
from app.game import record
from app.game.challenge import new_card
from app.game.game import Game
from app.game.seats import Kind, Seat, computer_name
from app.storage import entries
from app.web import dice, slow_work
from app.web.storage import storage

_REVIEWS_IN_A_REQUEST = 4  # Each takes a twentieth of a second. Later requests do the rest.
_playing = threading.Lock()  # So that Perfect plays once, however many finish together.


def perfect_card(challenge_id: str) -> Game | None:
    """What the Perfect computer does with this challenge's dice, if they can still be dealt."""
    with _playing:
        return _played_by_perfect(challenge_id) if dice.can_deal(challenge_id) else None


def losses(game_ids: list[str]) -> dict[str, int]:
    """The points lost, by game. The first few that are not known yet are reviewed and stored."""
    with slow_work.in_turn():
        known, records = storage().database.read(partial(entries.losses, game_ids=game_ids))
        games = (record.read_or_none(records.get(game_id)) for game_id in dict.fromkeys(game_ids))
        reviewed = islice(filter(None, games), _REVIEWS_IN_A_REQUEST)
        if new := {game.id: round(coach.review_of(game, 0).lost) for game in reviewed}:
            storage().database.write(partial(entries.note_losses, lost=new))
    return known | new


def all_losses(game_ids: list[str]) -> dict[str, int]:
    """Like `losses`, but goes on until every card is reviewed. Other slow work gets in between."""
    known = losses(game_ids)
    while (more := losses(game_ids)) != known:
        known = more
    return known


@lru_cache(maxsize=256)
def _played_by_perfect(challenge_id: str) -> Game:
    card = new_card(challenge_id, Seat(computer_name(Kind.PERFECT), Kind.PERFECT))
    while not card.over:
        card = coach.play_turn(card, dice.dice_source(challenge_id))
    return card
