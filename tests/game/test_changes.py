"""Joining, leaving and finishing early."""

import contextlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.game import record, scorepad
from app.game.changes import bring_back, finish, join, leave, play_on
from app.game.errors import Refused
from app.game.modes import CLASSIC
from app.game.scoring import BOXES, JOKERS
from app.game.seats import Kind, Seat
from tests.support.notation import GOOD_CARD, everyone_plays, falling, play, play_at_random, table

TWO_ROUNDS = everyone_plays(table("A", "B", "C"), *GOOD_CARD[:2])


def next_players(game, turns):
    seats = play_at_random(game, 1, len(game.turns) + turns).seats_of_turns[len(game.turns) :]
    return "".join(game.seats[seat].name for seat in seats)


def test_a_latecomer_plays_the_missed_turns_in_a_row_and_then_sits_last():
    game = join(TWO_ROUNDS, Seat("D"))
    assert (game.round, game.catching_up(3), game.catching_up(0)) == (1, True, False)
    assert next_players(game, 7) == "DDABCDA"


def test_someone_who_leaves_is_skipped_takes_no_place_and_can_come_back():
    game = leave(TWO_ROUNDS, 0)
    assert (next_players(game, 4), game.places, game.cards[0].total) == ("BCBC", (0, 1, 1), 9)
    assert next_players(join(play_at_random(game, 1, 10), Seat("a")), 5) == "AAABC"
    assert 0 not in play_at_random(game, 1).winners


def test_being_the_only_one_left_is_no_win():
    game = play_at_random(leave(leave(TWO_ROUNDS, 0), 1), 1)
    assert not any(map(game.won, range(3)))


def test_an_early_finish_waits_for_the_round_and_can_be_called_off():
    game = finish(play(TWO_ROUNDS, "12345 ls"))
    assert (game.over, game.last_round, game.rounds) == (False, True, 3)
    over = play(game, "12345 ch", "12346 ls")
    assert (over.short, over.winners, over.holds_record(0)) == (True, (0,), False)
    assert (over.undo().phase, over.undo().player.name) == ("turn", "C")
    assert (play_on(over).phase, play_on(over).round) == ("pass", 4)


def test_no_undo_moves_the_round_that_was_agreed():
    game = finish(play(TWO_ROUNDS, "12345 ls")).undo()
    assert (game.rounds, game.player.name) == (3, "A")


def test_undo_takes_back_a_finish_that_ended_the_game_at_once():
    game = finish(TWO_ROUNDS)
    assert game.over
    assert (game.undo().phase, game.undo().turns) == ("pass", TWO_ROUNDS.turns)


def test_undo_after_a_join_gives_the_turn_back_to_whoever_scored():
    game = join(TWO_ROUNDS, Seat("D")).undo()
    assert (game.player.name, next_players(game.score("chance"), 3)) == ("C", "DDA")


def test_a_run_of_rematches_counts_wins_and_a_shared_first_place_is_one_each():
    assert everyone_plays(table(), *GOOD_CARD).wins == ()
    second = everyone_plays(table(), *GOOD_CARD).rematch()
    assert second.wins == (1, 1)
    second = finish(play(join(second, Seat("Cy")), "12345 ls", "12345 ch", "12345 ch"))
    assert (second.wins, second.rematch().wins) == ((1, 2, 0), (1, 2, 0))


def test_whoever_left_sits_out_the_rematch_too():
    again = finish(leave(TWO_ROUNDS, 1)).rematch()
    assert (again.left, again.player.name) == ({1}, "C")


def test_coming_back_after_the_end_is_for_the_rematch_unless_the_game_is_reopened():
    over = finish(leave(play(TWO_ROUNDS, "12345 ls", "12345 ch"), 2))
    back = join(over, Seat("c"))
    assert (back.over, back.winners, back.places) == (True, (0,), over.places)
    assert (back.rematch().left, back.rematch().wins) == (set(), (1, 0, 0))
    assert (bring_back(back, 2).phase, bring_back(back, 2).player.name) == ("pass", "C")


@pytest.mark.parametrize(
    ("names", "wins", "left"),
    [("BAC", (2, 1, 3), 2), ("CAB", (3, 1, 2), 0), ("bXC", (2, 1, 3), 2), ("AXC", (1, 2, 3), 2)],
)
def test_people_who_change_chairs_keep_their_wins_and_go_on_sitting_out(names, wins, left):
    game = replace(leave(table(*"ABC"), 2), earlier_wins=(1, 2, 3)).reseat(list(map(Seat, names)))
    assert (game.wins, game.left) == (wins, {left})


def test_whoever_won_the_roll_off_starts_from_any_chair():
    game = table(roll_off=True, source=falling("11111", "66666")).reseat([Seat("Bob"), Seat("Ann")])
    assert game.player.name == "Bob"
    assert [(game.seats[it.seat].name, it.sum) for it in game.roll_off] == [("Ann", 5), ("Bob", 30)]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda: join(play(TWO_ROUNDS, "12345"), Seat("D")), "between turns"),
        (lambda: leave(play(TWO_ROUNDS, "12345"), 1), "between turns"),
        (lambda: finish(play(TWO_ROUNDS, "12345")), "between turns"),
        (lambda: join(TWO_ROUNDS, Seat("b")), "already playing"),
        (lambda: join(leave(table(*"ABCDEF"), 0), Seat("G")), "at most 6"),
        (lambda: join(finish(TWO_ROUNDS), Seat("D")), "over"),
        (lambda: leave(table("A", Seat("Bot", Kind.SHARP)), 0), "One person must stay"),
        (lambda: leave(leave(TWO_ROUNDS, 0), 0), "Nobody is playing"),
        (lambda: finish(table()), "Nobody has had a turn"),
        (lambda: play_on(TWO_ROUNDS), "not finishing"),
        (lambda: TWO_ROUNDS.reseat([Seat("B"), Seat("A"), Seat("C")]), "another player’s card"),
        (lambda: leave(table(), 0).reseat([Seat("A"), Seat("B", Kind.SHARP)]), "one person"),
    ],
)
def test_a_change_that_the_rules_forbid_is_refused_with_its_cause(move, cause):
    with pytest.raises(Refused, match=cause):
        move()


seat, box = st.integers(0, 4), st.sampled_from(BOXES)
points = st.sampled_from([0, 5, 6, 12, 25, 30, 40, 50])
moves = st.one_of(
    st.tuples(st.just(join), st.sampled_from("ABCDE").map(Seat)),
    st.tuples(st.just(leave), seat),
    st.tuples(st.sampled_from([finish, play_on, lambda game: game.undo()])),
    st.tuples(st.just(scorepad.write), box, points),
    st.tuples(st.just(scorepad.amend), seat, box, points, st.none() | box),
    *[st.tuples(st.just("turn"), st.integers(0, 12), st.booleans())] * 3,
)


@given(
    joker=st.sampled_from(list(JOKERS)),
    first=st.integers(0, 1),
    turns=st.sampled_from([0, 3, 22]),
    real_dice=st.booleans(),
    attempts=st.lists(moves, min_size=15, max_size=50),
)
def test_any_untidy_evening_keeps_the_rules(joker, first, turns, real_dice, attempts):
    dealt = {}

    def take_turn(game, nth, alike):
        def source(_game_id, turn, roll):
            # A player's own turn always has the same dice, and nobody else's does.
            assert dealt.setdefault(turn, own_turn) == own_turn
            assert dealt.setdefault(own_turn, turn) == turn
            return (6, 6, 6, 6, 6 if alike else 1)

        own_turn = game.current, game.round
        if not game.rolls:
            game = game.enter(source("", own_turn, 0)) if real_dice else game.roll(source)
        return game.score(list(game.offers)[nth % len(game.offers)])

    game = replace(table("A", "B", mode=CLASSIC, joker=joker), first=first)
    game = replace(play_at_random(game, turns, turns), real_dice=real_dice)
    for move, *arguments in attempts:
        before = game
        with contextlib.suppress(Refused):
            game = (take_turn if move == "turn" else move)(game, *arguments)
        assert record.read(record.write(game)) == game
        filled = [len(card.written) for card in game.cards]
        assert sum(filled) == len(game.turns)
        if move in (join, leave, finish, play_on):
            assert game.cards[: len(before.cards)] == before.cards
        if game.over:
            assert len({filled[seat] for seat in game.playing}) == 1
        elif len(game.turns) > len(before.turns) or (move in (join, leave) and game is not before):
            seats = [(first + step) % len(filled) for step in range(len(filled))]
            seats = [seat for seat in seats if seat not in game.left]
            fewest = min(filled[seat] for seat in seats)
            assert game.current == next(seat for seat in seats if filled[seat] == fewest)
            assert game.round == fewest + 1


def test_the_lead_is_over_those_who_still_play():
    game = leave(play(table("A", "B", "C"), "66666 5k", "12345 ch"), 0)
    assert (game.player.name, game.to_take_the_lead) == ("C", 16)
