import contextlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.game import changes, record
from app.game.errors import BadRecord, IllegalMove
from app.game.modes import CLASSIC
from app.game.scoring import BOXES, JOKERS
from tests.support.notation import GOOD_CARD, everyone_plays, play, play_at_random, table

# Two faces only, so that five alike and the Joker rules come up often.
dice = st.tuples(*[st.sampled_from([3, 3, 3, 6])] * 5)
held = st.frozensets(st.integers(1, 5))
moves = st.one_of(
    st.tuples(st.just("roll"), dice.map(lambda faces: lambda *_: faces), st.none() | held),
    st.tuples(st.just("hold"), held),
    st.tuples(st.sampled_from(["enter", "correct"]), dice),
    st.tuples(st.just("score"), st.sampled_from(BOXES)),
    st.tuples(st.just("undo")),
)


@given(
    joker=st.sampled_from(list(JOKERS)),
    seats=st.integers(1, 3),
    turns=st.integers(0, 39),
    attempts=st.lists(moves, min_size=20, max_size=60),
)
def test_any_mix_of_legal_and_illegal_moves_leaves_a_sound_game(joker, seats, turns, attempts):
    game = play_at_random(table(*"ABC"[:seats], mode=CLASSIC, joker=joker), turns, turns)
    for move, *arguments in attempts:
        before, written = game, record.write(game)
        with contextlib.suppress(IllegalMove):
            game = getattr(game, move)(*arguments)
        assert record.write(before) == written
        assert record.read(record.write(game)) == game
        assert game.revision == before.revision + (game is not before and move != "hold")
        assert len(game.rolls) <= 3
        filled = [len(card.written) for card in game.cards]
        assert sum(filled) == len(game.turns)
        assert max(filled) - min(filled) <= 1


def test_a_record_tells_every_roll_and_hold():
    game = play(table(coach=True), "1--56 2---- 33346 3k", "--123 66645").hold(frozenset({3, 1}))
    assert [roll.dice for roll in game.turns[0].rolls] == [
        (1, 3, 3, 5, 6),
        (2, 3, 3, 4, 6),
        (3, 3, 3, 4, 6),
    ]
    assert record.write(game).split("\n") == [
        f"3 {game.id} 6 tactics none 0 coach",
        "human Ann\thuman Bob",
        "",
        "1--562----33346g",
        "--123 66645",
        "13",
    ]


@pytest.mark.parametrize(
    ("sound", "damaged", "cause"),
    [
        ("3 ", "4 ", "format"),
        ("11123a", "11173a", "damaged"),
        ("22213b", "22213a", "already filled"),
        ("none 0", "none 2", "seat that does not exist"),
        ("\thuman Bob", "", "number of seats"),
        ("human Ann\thuman Bob", "sharp Ann\tsharp Bob", "wrong kind"),
        ("none 0", "none 0 left=2", "seat that does not exist"),
        ("m\n", "m\n12345", "too many turns"),
    ],
)
def test_a_record_that_is_damaged_or_unknown_is_refused(sound, damaged, cause):
    text = record.write(everyone_plays(table(), *GOOD_CARD))
    with pytest.raises(BadRecord, match=cause):
        record.read(text.replace(sound, damaged, 1))


def test_a_record_keeps_the_agreed_round_hinted_turns_and_its_challenge():
    game = changes.finish(play(table(), "12345 ls", "12345 ls", "12345 ch"))
    game = replace(game, hinted=frozenset({(0, 1), (0, 13), (1, 1)}), challenge="c" * 32)
    assert " rounds=2 " in record.write(game)
    assert record.read(record.write(game)) == game


@pytest.mark.parametrize("text", ["1--56 2---- 33346 3k", "*--123 66645 ch", "=11666 6s"])
def test_a_turn_is_spelled_as_the_stored_stamps_have_it(text):
    assert record.spell(record.read_turn(text)) == text
