"""When the table changes: joining, leaving and finishing early, all between turns."""

from typing import Any

from app.game.errors import IllegalMove
from app.game.game import NO_SUCH_SEAT, Game
from app.game.seats import Seat, seat_named


def join(game: Game, newcomer: Seat) -> Game:
    """Seat a latecomer last, or bring back the one of that name who left.

    Once the game is over its result stands, and they come back for the rematch.
    """
    seat = seat_named(game.seats, newcomer.name)
    if seat in game.left:
        return (
            game.edited(returning=game.returning | {seat}) if game.over else bring_back(game, seat)
        )
    game.check_in_play()
    if seat is not None:
        raise IllegalMove("%(name)s is already playing. Names must differ.", name=newcomer.name)
    if len(game.seats) == game.mode.max_seats:
        raise IllegalMove(game.mode.no_more_seats)
    return _changed(
        game,
        seats=(*game.seats, newcomer),
        latecomers=game.latecomers + 1,
        earlier_wins=game.earlier_wins and (*game.earlier_wins, 0),
    )


def bring_back(game: Game, seat: int) -> Game:
    """Let someone who left play again. They catch up, which reopens a game that had ended."""
    if seat not in game.left:
        raise IllegalMove("Nobody is sitting out in that seat.")
    return _changed(game, left=game.left - {seat}, returning=game.returning - {seat})


def leave(game: Game, seat: int) -> Game:
    game.check_in_play()
    if seat not in game.playing:
        raise IllegalMove(NO_SUCH_SEAT)
    if not can_leave(game, seat):
        raise IllegalMove("One person must stay. To stop, end the game.")
    return _changed(game, left=game.left | {seat})


def can_leave(game: Game, seat: int) -> bool:
    return any(other != seat for other in game.people)


def finish(game: Game) -> Game:
    """End the game once all who play have had as many turns as the one furthest on."""
    game.check_in_play()
    if not game.furthest:
        raise IllegalMove("Nobody has had a turn yet, so nobody can win.")
    return _changed(game, agreed_rounds=game.furthest)


def play_on(game: Game) -> Game:
    """Call off an early finish, also once it has ended the game."""
    if not game.finishing:
        raise IllegalMove("This game is not finishing early.")
    return game.edited(agreed_rounds=0)


def _changed(game: Game, **changes: Any) -> Game:
    """The game after a change of players. The order of the turns so far is fixed in it."""
    game.check_no_challenge()
    if game.rolls:
        raise IllegalMove("That can only be done between turns. Score this turn first.")
    # The roll-off is shown only before the first turn, and the order needs its room in the cookie.
    roll_off = () if game.turns else game.roll_off
    return game.edited(order=game.seats_of_turns, roll_off=roll_off, **changes)
