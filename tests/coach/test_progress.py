import pytest

from app.coach.progress import Fault, played, weakness
from app.game.modes import CLASSIC
from tests.support.notation import play, table


@pytest.mark.parametrize(
    ("turn", "fault"),
    [
        ("---2- ----1 66661 6s", Fault.HELD_TOO_MANY),
        ("--612 66666 5k", Fault.HELD_TOO_FEW),
        ("66--3 11111 5k", Fault.HELD_OTHERS),
        ("66612 6s", Fault.STOPPED),
        ("----5 12345 ls", Fault.ROLLED_ON),
        ("---12 ----1 66661 ch", Fault.SPENT_CHANCE),
        ("66666 1s", Fault.WRONG_BOX),
    ],
)
def test_a_mistake_has_a_kind(turn, fault):
    assert weakness([played(play(table("Ann", mode=CLASSIC), turn), 0)]).fault == fault


def test_the_weakness_is_the_kind_that_cost_most_in_all():
    games = [
        play(table("Ann", mode=CLASSIC), turn) for turn in ("66612 6s", "12345 ss", "55512 5s")
    ]
    found = weakness([played(game, 0) for game in games])
    assert found.cost == max(
        sum(played(games[nth], 0).review.lost for nth in kind) for kind in ((0, 2), (1,))
    )
    assert weakness([played(play(table("Ann", mode=CLASSIC), "12345 ls"), 0)]) is None
