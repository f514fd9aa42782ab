import pytest

from app.coach.computer import play_turn
from app.game import record
from app.game.errors import BadInput, IllegalMove
from app.game.modes import CLASSIC
from app.game.scoring import Box
from app.game.seats import Kind, Seat
from tests.support.notation import GOOD_CARD, everyone_plays, falling, play, seeded, table

BOT = Seat("Bot", Kind.SHARP)


def test_held_dice_stay_held_through_a_roll_and_can_be_released():
    game = play(table(), "13356").hold(frozenset({2, 3})).roll(falling("44444"))
    assert (game.dice, game.held) == ((4, 3, 3, 4, 4), {2, 3})
    assert game.hold(frozenset({3})).roll(falling("11111")).dice == (1, 1, 3, 1, 1)


def test_a_new_turn_holds_nothing():
    game = play(table(), "1--56 33346 3k").roll(falling("11111"))
    assert (game.dice, game.held) == ((1, 1, 1, 1, 1), set())


def test_five_turns_at_four_seats_bring_round_2_and_the_second_player():
    game = play(everyone_plays(table("A", "B", "C", "D"), "12345 ch"), "12345 ls")
    assert (game.round, game.player.name, game.phase) == (2, "B", "pass")


def test_every_move_but_a_hold_raises_the_revision():
    rolled = play(table(), "12345")
    scored = rolled.score(Box.CHANCE)
    games = [rolled, rolled.hold(frozenset({1})), scored, scored.undo()]
    assert [game.revision for game in games] == [1, 1, 2, 3]


@pytest.mark.parametrize(
    ("turns", "move", "cause"),
    [
        ([], lambda game: game.score(Box.ONES), "Roll the dice before"),
        ([], lambda game: game.hold(frozenset({1})), "Roll the dice before"),
        ([], lambda game: game.roll(seeded(0), frozenset({1})), "Roll the dice before"),
        ([], lambda game: game.undo(), "nothing to undo"),
        ([], lambda game: game.rematch(), "Finish this game"),
        ([], lambda game: game.enter((1, 2, 3, 4, 5)), "not real dice"),
        ([], lambda game: game.reseat([Seat("Ann")]), "2 seats"),
        (["12345"], lambda game: game.correct((6,) * 5), "not real dice"),
        (["12345"], lambda game: game.roll(seeded(0), frozenset(range(1, 6))), "All five"),
        (["11111 22222 33333"], lambda game: game.roll(seeded(0)), "No rolls are left"),
        (["11111 22222 33333"], lambda game: game.hold(frozenset({1})), "No rolls are left"),
        (["12345 ch", "12345"], lambda game: game.undo(), "until the next roll"),
        (["12345 ch", "12345 ch", "12345"], lambda game: game.score(Box.CHANCE), "already filled"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(turns, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        move(play(table(), *turns))


def test_the_game_ends_with_the_last_box_and_takes_no_more_moves():
    game = everyone_plays(table(), *GOOD_CARD)
    assert (game.phase, [card.total for card in game.cards]) == ("over", [308, 308])
    for move in (lambda: game.roll(seeded(0)), lambda: game.score(Box.ONES)):
        with pytest.raises(IllegalMove, match="over"):
            move()


def test_the_last_box_can_be_undone():
    game = everyone_plays(table(), *GOOD_CARD).undo()
    assert (game.phase, game.player.name, game.winners) == ("turn", "Bob", ())


def test_equal_totals_share_the_place():
    game = everyone_plays(table("A", "B", "C"), *GOOD_CARD[:-1])
    game = play(game, "66655 ch", "11122 ch", "55666 ch")
    assert (game.places, game.winners) == ((1, 3, 1), (0, 2))


def test_only_those_tied_for_the_highest_sum_roll_off_again():
    throws = falling("66611", "11111", "55541", "12345", "12346")
    game = table("A", "B", "C", source=throws, roll_off=True)
    assert [throw.seat for throw in game.roll_off] == [0, 1, 2, 0, 2]
    assert (game.player.name, play(game, "12345 ch").player.name) == ("C", "A")


def test_classic_always_rolls_off_unless_one_plays_alone_or_the_dice_are_real():
    assert table(mode=CLASSIC).roll_off
    assert not table().roll_off
    assert not table("Ann", mode=CLASSIC).roll_off
    real = table(mode=CLASSIC, real_dice=True, first=1)
    assert (real.roll_off, real.player.name) == ((), "Bob")


def test_undo_brings_back_dice_holds_and_rolls_left_and_takes_back_both_bonuses():
    game = everyone_plays(table(), "11111 5k", "66661 6s", "55551 5s")
    before = play(game, "--123 44444").hold(frozenset({1, 5}))
    scored = before.score(Box.FOURS)
    assert (scored.last_scored.upper_bonus, scored.last_scored.five_kind_bonus) == (35, 100)
    after = scored.undo()
    assert (after.rolls, after.held, after.cards) == (before.rolls, {1, 5}, before.cards)


def test_a_computers_score_cannot_be_undone_even_after_a_person_takes_the_seat():
    game = play(table(BOT, "Ann"), "12345 ls").reseat([Seat("Bot"), Seat("Ann")])
    assert not game.can_undo


def test_undo_reaches_back_over_computers_until_a_person_rolls():
    before = play(table("Ann", BOT, Seat("Other", Kind.CASUAL)), "--123 66645").hold(frozenset({1}))
    game = play_turn(play_turn(before.score(Box.SIXES), seeded(1)), seeded(2))
    after = game.undo()
    assert (game.undo_seat, after.turns, after.rolls, after.held) == (0, (), before.rolls, {1})
    assert not play(game, "12345").can_undo


def test_undo_does_not_reach_over_a_turn_that_a_person_rolled_in_and_handed_over():
    game = play(table(), "12345 ls", "13356").reseat([Seat("Ann"), BOT])
    assert not record.read(record.write(play_turn(game, seeded(1)))).can_undo


def test_a_game_needs_a_person():
    with pytest.raises(BadInput, match="at least one person"):
        table("Ann", BOT).reseat([Seat("Ann", Kind.CASUAL), BOT])


def test_the_next_player_starts_the_rematch_under_the_same_rules():
    game = everyone_plays(table(joker="free", coach=True), *GOOD_CARD)
    again = game.rematch()
    assert (again.player.name, again.joker.id, again.coach) == ("Bob", "free", True)
    assert (again.seats, again.turns) == (game.seats, ())
    assert again.id != game.id


def test_a_correction_of_real_dice_uses_up_no_entry():
    game = play(table(real_dice=True), "11111 22222 33334").correct((3,) * 5)
    assert (game.dice, len(game.rolls)) == ((3,) * 5, 3)
    with pytest.raises(IllegalMove, match="No rolls are left"):
        game.enter((4,) * 5)
