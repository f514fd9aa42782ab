import numpy as np
import pytest

from app.coach import averages
from app.game.scoring import JOKERS

# Under the free-choice Joker: the thirteen boxes, and the two bonuses.
EXACT = [1.88, 5.28, 8.57, 12.16, 15.69, 19.19, 21.66, 13.1, 22.59, 29.46, 32.71, 16.87, 22.01]
EXACT += [23.84, 9.58]


def test_the_sample_is_near_the_exact_averages():
    found = averages.perfect_averages(JOKERS["free"])
    assert list(found.values()) == pytest.approx(EXACT, abs=0.3)


@pytest.mark.slow
def test_following_every_state_gives_those_and_the_published_total(monkeypatch):
    def every_state(states, chances, _luck):
        found, which = np.unique(states[chances > 0], return_inverse=True)
        return found, np.bincount(which, chances[chances > 0])

    monkeypatch.setattr(averages, "_sample", every_state)
    found = list(averages.perfect_averages.__wrapped__(JOKERS["free"]).values())
    assert found == pytest.approx(EXACT, abs=0.006)
    assert sum(found) == pytest.approx(254.5896, abs=0.002)
