"""Who plays next: whoever has had the fewest turns, and of those the first round the table."""

from collections.abc import Container, Sequence


def next_seat(played: Sequence[int], first: int, left: Container[int]) -> int:
    """The seat that plays next. `played` has each seat's number of turns."""
    round_the_table = ((first + step) % len(played) for step in range(len(played)))
    return min((seat for seat in round_the_table if seat not in left), key=played.__getitem__)


def seats_in_turn(
    turns: int, seats: int, first: int, left: Container[int], settled: Sequence[int]
) -> list[int]:
    """The seat of each of so many turns.

    `settled` has the seats of the first turns, up to when someone last joined or left.
    """
    if not (settled or left):
        return [(first + turn) % seats for turn in range(turns)]
    order = list(settled[:turns])
    played = [order.count(seat) for seat in range(seats)]
    while len(order) < turns:
        order.append(seat := next_seat(played, first, left))
        played[seat] += 1
    return order
