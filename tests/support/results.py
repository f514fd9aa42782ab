"""Putting results on a shelf, and reading them back."""

import csv
import io

from tests.support.notation import GOOD_CARD, everyone_plays, play, table


def finish(visitor, *chances, **options):
    """Shelve a game of (player, dice in Chance), in which everyone has 285 besides."""
    game = everyone_plays(table(*(player for player, _ in chances), **options), *GOOD_CARD[:-1])
    *turns, last = (f"{dice} ch" for _, dice in chances)
    visitor.shelve(play(game, *turns), last)
    return visitor.page


def sheet(visitor, path="/games.csv"):
    data = visitor.client.get(path).data
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def family(visitor, path="/stats"):
    """By player: games, wins, average, best, the share of upper bonuses, and fives alike."""
    rows = visitor.open(path).select(".family tbody tr")
    return {
        " ".join(row.th.text.split()): [" ".join(cell.text.split()) for cell in row.select("td")]
        for row in rows
    }
