"""Tables and games that many tests sit down at."""

from dataclasses import replace

from app.coach.computer import play_turn
from app.game.seats import Kind, Seat
from tests.support.notation import everyone_plays, play_at_random, seeded, table

FAMILY = ("Ann", "Bob", "Cy", "Grandma")
SIX = ("Mamá", "Papá", "Lucía", "Abuela", "Theo", "Bo")
WIDE = [f"{'W' * 19}{last}" for last in "ABMOQW"]
TWELVE = [*WIDE, "שרה", "李小龙", "🎲🎲", "Zoë", "Kim", "Lou"]
BOT = Seat("Sharp Bot", Kind.SHARP)


def midgame(*names, **options):
    game = table(*names, **options)
    return everyone_plays(game, "44412 4s", "66665 6s", "12346 ls", "55512 5s", "22222 5k")


def ended(*names, **options):
    return play_at_random(table(*names, **options), 3)


def nearly_over(*names, **options):
    """With one round to go."""
    return play_at_random(table(*names, **options), 1, 12 * len(names or "AB"))


def well_played(*names, turns, **options):
    """A game as a family might have it, in which everyone plays sensibly."""
    game = table(*names, **options)
    people, source = game.seats, seeded(7)
    game = replace(game, seats=tuple(Seat(seat.name, Kind.SHARP) for seat in people))
    for _ in range(turns):
        game = play_turn(game, source)
    turns = tuple(turn._replace(by_computer=False) for turn in game.turns)
    return replace(game, seats=people, turns=turns)
