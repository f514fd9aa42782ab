import hmac
from collections import Counter

import pytest

from app.game.dice import keyed_dice, read_faces, read_held
from app.game.errors import BadInput
from app.game.scoring import BOXES
from tests.support.notation import table

ROLLS = [keyed_dice(b"seed")("game", turn, roll) for turn in range(6000) for roll in range(3)]


def chi_square(outcomes, kinds):
    counts = Counter(outcomes)
    assert len(counts) == kinds
    expected = counts.total() / kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


@pytest.mark.parametrize("position", range(5))
def test_every_die_is_fair(position):
    assert chi_square((dice[position] for dice in ROLLS), 6) < 20.5  # p = 0.001


def test_neighbouring_dice_are_independent():
    assert chi_square((dice[:2] for dice in ROLLS), 36) < 66.6  # p = 0.001


def test_the_same_roll_falls_the_same_but_not_in_another_game_or_with_another_key():
    assert keyed_dice(b"seed")("game", 0, 0) == ROLLS[0]
    assert keyed_dice(b"seed")("other", 0, 0) != ROLLS[0]
    assert keyed_dice(b"other")("game", 0, 0) != ROLLS[0]


@pytest.mark.parametrize(
    "typed",
    [
        *("13356", "1 3 3 5 6", "1,3,3,5,6", "1-3-3-5-6", "1;3;3;5;6", "  13356\n"),
        *("１３３５６", "１，３，３，５，６", "1, 3, 3, 5, 6.", "1–3–3–5–6", "١٣٣٥٦"),
    ],
)
def test_faces_read_the_same_however_they_are_typed(typed):
    assert read_faces(typed) == (1, 3, 3, 5, 6)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1335", "4 dice"),
        ("133566", "6 dice"),
        ("", "0 dice"),
        ("13350", "no 0"),
        ("13357", "no 7"),
        ("1335x", "“x” is not a number"),
    ],
)
def test_bad_faces_are_refused_with_the_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        read_faces(typed)


@pytest.mark.parametrize("keep", ["0", "6", "11", "1 2", "x", "１", "1\n"])
def test_keep_lists_positions_1_to_5_each_once(keep):
    with pytest.raises(BadInput, match="positions from 1 to 5"):
        read_held(keep)


@pytest.mark.parametrize("byte", range(252, 256))
def test_bytes_that_would_favour_low_faces_are_passed_over(monkeypatch, byte):
    monkeypatch.setattr(hmac, "digest", lambda *_: bytes([byte, 5] * 16))
    assert keyed_dice(b"seed")("game", 0, 0) == (6,) * 5


def test_every_roll_of_a_game_asks_for_dice_of_its_own():
    asked, game = [], table()

    def source(*roll):
        asked.append(roll)
        return (1, 2, 3, 4, 6)

    for box in BOXES:
        for _ in game.seats:
            game = game.roll(source).roll(source).roll(source).score(box)
    assert len(set(asked)) == 26 * 3
