"""A challenge as its pages need it: the standings, and what this device may see and do there."""

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from typing import Any, Self

from flask import url_for
from sqlalchemy import Connection

from app import coach
from app.game import record
from app.game.challenge import JOKER, new_card
from app.game.game import Game
from app.game.seats import Kind, Seat, computer_name
from app.records.standings import Standings
from app.storage import challenges, entries
from app.storage.challenges import Challenge
from app.storage.entries import Entry
from app.storage.faults import Unavailable
from app.web import catalogues, dice, links, owner, slow_work
from app.web.current import cookie
from app.web.storage import play_timeout, storage

Find = Callable[[Connection], Challenge | None]

_REVIEWS_IN_A_REQUEST = 4  # Each takes a twentieth of a second. Later requests do the rest.
_playing = threading.Lock()  # So that Perfect plays once, however many finish together.


class StandingsView:
    def __init__(self, standings: Standings, cards: list[Entry]) -> None:
        self.standings, self.challenge = standings, standings.challenge
        listed = {entry.game_id: entry for entry in standings.entries}
        self.cards = [listed[it.game_id] for it in cards if it.game_id in listed]
        """This device's, with its present player's first."""
        self.is_organiser = self.challenge.organiser == cookie.ticket()
        self.perfect: Game | None = None

    @classmethod
    def load(cls, find: Find, timeout: float | None = None) -> Self | None:
        browser, ticket, session_game = owner.browser(), cookie.ticket(), cookie.own_game_id()

        def read(connection: Connection) -> tuple[Standings, list[Entry]] | None:
            if not (challenge := find(connection)):
                return None
            cards = entries.on_device(connection, challenge.id, ticket, session_game)
            return Standings.of(connection, challenge, browser), cards

        found = storage().database.read(read, timeout)
        return cls(*found) if found else None

    @classmethod
    def after(cls, card: Game) -> Self | None:
        """For the page that a card ends on, which waits for neither the database nor the solver."""
        with suppress(Unavailable):
            view = cls.load(partial(challenges.get, challenge_id=card.challenge), play_timeout())
            if view and view.result and view.result.game_id == card.id:
                view.perfect = perfect_card(card.challenge) if coach.is_built(JOKER, 0) else None
                return view
        return None

    @property
    def result(self) -> Entry | None:
        """The present player's card, once it is finished."""
        return self.cards[0] if self.cards and self.cards[0].finished else None

    @property
    def shows_losses(self) -> bool:
        """They give no dice away, so an organiser who is not playing sees them too."""
        looks_on = self.is_organiser and not self.cards
        return bool(self.result) or (looks_on and any(it.finished for it in self.standings.entries))

    @property
    def is_open(self) -> bool:
        return is_open(self.challenge)

    @property
    def version(self) -> str:
        """Changes whenever the page would."""
        shown = self.challenge.day, self.is_open, self.standings.entries, self.cards
        state = *shown, self.challenge.closed, bool(self.perfect), catalogues.current()
        return hashlib.sha256(repr(state).encode()).hexdigest()[:16]

    @property
    def link_to_share(self) -> str:
        return links.for_other_phones(
            url_for("daily.show") if self.challenge.day else self.link()
        ).address

    def link(self, page: str = "show", **values: Any) -> str:
        return link_to(self.challenge, page, **values)

    def add_the_coachs_figures(self) -> None:
        """Perfect's card, and what choices cost. A page goes without if the server is busy."""
        if self.shows_losses:
            with suppress(slow_work.StillWorking, Unavailable):
                slow_work.await_solver(JOKER)
                self.perfect = perfect_card(self.challenge.id)
                if any(it.can_be_compared and it.lost is None for it in self.standings.entries):
                    with slow_work.in_turn():
                        self._work_out_losses()

    def _work_out_losses(self) -> None:
        """They are stored, so that each card is reviewed once. This device's come first."""
        listed = [it.game_id for it in (*self.cards, *self.standings.entries)]
        lost, records = storage().database.read(partial(entries.losses, game_ids=listed))
        games = (record.read_or_none(records.get(game_id)) for game_id in dict.fromkeys(listed))
        reviewed = islice(filter(None, games), _REVIEWS_IN_A_REQUEST)
        if new := {game.id: round(coach.review_of(game, 0).lost) for game in reviewed}:
            storage().database.write(partial(entries.note_losses, lost=new))

        def with_loss(entry: Entry) -> Entry:
            return entry._replace(lost=(lost | new).get(entry.game_id))

        self.cards = list(map(with_loss, self.cards))
        self.standings = replace(
            self.standings, entries=tuple(map(with_loss, self.standings.entries))
        )


def is_open(challenge: Challenge) -> bool:
    return challenge.is_open and (not challenge.id or dice.can_deal(challenge.id))


def link_to(challenge: Challenge, page: str = "show", **values: Any) -> str:
    if challenge.day:
        return url_for(
            f"daily.{page}", day=challenge.day if challenge.has_lapsed else None, **values
        )
    return url_for(f"challenges.{page}", code=challenge.code, **values)


def perfect_card(challenge_id: str) -> Game | None:
    """What the Perfect computer does with this challenge's dice, if they can still be dealt."""
    with _playing:
        return _played_by_perfect(challenge_id) if dice.can_deal(challenge_id) else None


@lru_cache(maxsize=256)
def _played_by_perfect(challenge_id: str) -> Game:
    card = new_card(challenge_id, Seat(computer_name(Kind.PERFECT), Kind.PERFECT))
    while not card.over:
        card = coach.play_turn(card, dice.dice_source(challenge_id))
    return card
