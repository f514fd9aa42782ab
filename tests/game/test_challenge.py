import pytest

from app.game import changes, record
from app.game.challenge import new_card, parting, side_by_side
from app.game.dice import keyed_dice
from app.game.errors import IllegalMove
from app.game.scoring import BOXES
from app.game.seats import Kind, Seat

DICE = keyed_dice(b"test")


def card(name="Ann", challenge="c" * 32):
    return new_card(challenge, Seat(name))


def finished(game, held_in_round_3=None):
    for round_, box in enumerate(BOXES, 1):
        game = game.roll(DICE)
        if round_ == 3 and held_in_round_3 is not None:
            game = game.roll(DICE, frozenset(held_in_round_3))
        game = game.score(box)
    return game


def test_each_position_shows_the_same_face_to_everyone_who_rolls_it():
    ann = card().roll(DICE).roll(DICE, frozenset({1, 2}))
    bob = card("Bob").roll(DICE).roll(DICE, frozenset({2, 3}))
    assert (ann.rolls[0], ann.dice[3:]) == (bob.rolls[0], bob.dice[3:])
    assert ann.score(BOXES[0]).roll(DICE).dice == card().roll(DICE).score(BOXES[5]).roll(DICE).dice
    assert finished(card()).turns != finished(card(challenge="d" * 32)).turns
    assert record.read(record.write(ann)) == ann


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.with_coach(True),
        lambda game: game.reseat([Seat("Bob")]),
        lambda game: changes.join(game, Seat("Bot", Kind.PERFECT)),
        changes.finish,
    ],
)
def test_a_card_is_played_alone_to_its_end(change):
    with pytest.raises(IllegalMove, match="alone and with no help"):
        change(card().roll(DICE).score(BOXES[0]))


def test_a_slip_can_be_undone_but_a_finished_card_is_final():
    rolled = card().roll(DICE)
    assert rolled.score(BOXES[0]).undo().roll(DICE).dice == rolled.roll(DICE).dice
    done = finished(card())
    assert not done.can_undo
    with pytest.raises(IllegalMove, match="final"):
        done.undo()
    assert not done.rematch().challenge


def test_two_cards_part_at_the_first_choice_that_differs():
    ann, bob, cy = finished(card()), finished(card("Bob"), {1}), finished(card("Cy"), {2})
    assert parting(ann, finished(card("Di"))) is None
    found = parting(ann, bob)
    assert (found.round, found.roll) == (3, 1)
    assert [(it.box, it.held) for it in found.choices] == [(BOXES[2], set()), (None, {1})]
    assert parting(bob, cy)[:2] == (3, 1)
    assert side_by_side(ann, bob).cards == ann.cards + bob.cards
