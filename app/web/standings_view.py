"""A challenge as its pages need it: the standings, and what this device may see there."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from flask import url_for
from sqlalchemy import Connection

from app import coach
from app.game.challenge import JOKER
from app.game.game import Game
from app.records.standings import Standings
from app.storage import challenges, entries
from app.storage.challenges import Challenge
from app.storage.entries import Entry
from app.storage.faults import Unavailable
from app.web import catalogues, challenge_figures, dice, links, owner, slow_work
from app.web.current import cookie
from app.web.storage import play_timeout, storage

Find = Callable[[Connection], Challenge | None]


@dataclass(frozen=True)
class StandingsView:
    standings: Standings
    own_ids: list[str]  # Of this device's cards, with its present player's first.
    perfect: Game | None = None

    @classmethod
    def load(cls, find: Find, timeout: float | None = None) -> Self | None:
        """The challenge that `find` gives.

        If its dice can no longer be dealt, it counts as closed.
        """
        browser, ticket, session_game = owner.browser(), cookie.ticket(), cookie.own_game_id()

        def read(connection: Connection) -> tuple[Standings, list[Entry]] | None:
            if not (challenge := find(connection)):
                return None
            cards = entries.on_device(connection, challenge.id, ticket, session_game)
            return Standings.of(connection, challenge, browser), cards

        if not (found := storage().database.read(read, timeout)):
            return None
        view = cls(found[0], [card.game_id for card in found[1]])
        if view.challenge.id and not dice.can_deal(view.challenge.id):
            return view._with_standings(challenge=view.challenge._replace(closed=True))
        return view

    @classmethod
    def after(cls, card: Game) -> Self | None:
        """The standings for a card's last page, or None if the database is slow to give them."""
        with suppress(Unavailable):
            view = cls.load(partial(challenges.get, challenge_id=card.challenge), play_timeout())
            if view and coach.is_built(JOKER, 0):
                return replace(view, perfect=challenge_figures.perfect_card(card.challenge))
            return view
        return None

    def with_figures(self, *, may_wait: bool) -> Self:
        """With Perfect's card and the losses, as far as this device may see them.

        While the server is busy the page goes without, and a later poll brings them.
        """
        view = self
        if not self.shows_losses or not (may_wait or coach.is_built(JOKER, 0)):
            return view
        with suppress(slow_work.StillWorking, Unavailable):
            slow_work.await_solver(JOKER)
            view = replace(view, perfect=challenge_figures.perfect_card(self.challenge.id))
            some_unknown = any(it.can_be_compared and it.lost is None for it in self.entries)
            if some_unknown and (may_wait or not slow_work.is_busy()):
                lost = challenge_figures.losses(self.own_ids + [it.game_id for it in self.entries])
                view = view._with_losses(lost)
        return view

    def with_all_losses(self) -> Self:
        """With every loss if this device may see them, however long that takes, or with none."""
        if not self.shows_losses:
            return self._with_losses({})
        slow_work.await_solver(JOKER)
        return self._with_losses(challenge_figures.all_losses([it.game_id for it in self.entries]))

    @property
    def challenge(self) -> Challenge:
        return self.standings.challenge

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.standings.entries

    @property
    def cards(self) -> list[Entry]:
        """This device's entries, with its present player's first."""
        return [it for game_id in self.own_ids for it in self.entries if it.game_id == game_id]

    @property
    def result(self) -> Entry | None:
        """The present player's card, once it is finished."""
        return next((it for it in self.cards[:1] if it.finished), None)

    @property
    def is_organiser(self) -> bool:
        return self.challenge.organiser == cookie.ticket()

    @property
    def shows_losses(self) -> bool:
        """Whether this device sees the points lost: once it has finished, or as an organiser."""
        looks_on = self.is_organiser and not self.cards
        return bool(self.result) or (looks_on and any(it.finished for it in self.entries))

    @property
    def version(self) -> str:
        """A hash of the standings as this device sees them, for the page's ETag."""
        state = self.challenge.day, self.challenge.is_open, self.entries, self.own_ids
        text = repr((*state, bool(self.perfect), catalogues.current()))
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    @property
    def link_to_share(self) -> links.Link:
        return links.for_other_phones(self.link())

    def link(self, page: str = "show", **values: Any) -> str:
        return link_to(self.challenge, page, **values)

    def _with_losses(self, lost: dict[str, int]) -> Self:
        listed = tuple(it._replace(lost=lost.get(it.game_id)) for it in self.entries)
        return self._with_standings(entries=listed)

    def _with_standings(self, **changes: Any) -> Self:
        return replace(self, standings=replace(self.standings, **changes))


def link_to(challenge: Challenge, page: str = "show", **values: Any) -> str:
    if challenge.day:
        day = challenge.day if challenge.has_lapsed else None
        return url_for(f"daily.{page}", day=day, **values)
    return url_for(f"challenges.{page}", code=challenge.code, **values)
