"""The request's game as templates need it: a GameView, with its forms and addresses."""

from collections.abc import Hashable
from functools import cached_property, partial
from typing import Any
from urllib.parse import urlencode

from flask import request
from markupsafe import Markup

from app.game.game import Scored
from app.game.modes import CLASSIC
from app.storage.saved_games import ON_THE_SHELF, Outcome
from app.web import alerts, links, owner, polls
from app.web.current.base import CurrentGame
from app.web.forms import hidden_fields
from app.web.game_view import GameView
from app.web.storage import storage
from app.web.urls import link_to, path_to

_MOST_TOLD = CLASSIC.max_seats - 1  # The others' turns in one round at the largest table.


class PlayView(GameView):
    def __init__(self, current: CurrentGame, *, shows_hint: bool = False) -> None:
        """Read all that needs the database here, so that no template has to wait for it."""
        super().__init__(game := current.game.with_hint() if shows_hint else current.game)
        self._current = current
        self._has_unsaved_hint = game.hinted != current.game.hinted
        self.me = current.rights
        self.address = current.address
        self.table = link_to(current)
        self.amended = current.amended
        self.went_on = current.went_on
        self.other_devices = current.other_devices
        self.where_it_waits, self.discard_also = current.where_it_waits, current.discard_also
        self.receipt = current.receipt
        self.version = current.version
        self.live = bool(self.version)
        """Whether the page follows what other devices do."""
        is_up = current.waits_for_this_device
        self.your_turn = self.live and is_up and not game.computer_to_play
        is_free = self.me.plays and not (game.rolls or is_up)
        # Asking again after each of the others' turns would cost a query for every device.
        only_follows = "score" in polls.missed() and not game.over
        self.next_game = current.next_that_waits() if is_free and not only_follows else None
        if game.coach and game.phase == "pass" and not game.alone:
            self.chances_link = self.link("coach.chances")

    @cached_property
    def fields(self) -> Markup:
        return hidden_fields(self._current, hinted=self._has_unsaved_hint)

    @cached_property
    def turn_key(self) -> Hashable:
        """A key for `cached` that stays the same while only the dice change."""
        game, me = self.game, self.me
        state = game.edits, len(game.turns), self._current.stamp, game.phase, game.hinted
        return self.table, game.id, *state, me.role, me.seats, me.final

    @property
    def outcome(self) -> Outcome | None:
        return self.receipt.outcome if self.receipt else None

    @property
    def saved_id(self) -> str | None:
        """The game's id in Past games, if it is there and they open under this address."""
        listed = self.outcome in ON_THE_SHELF and owner.may_open_shelf()
        return self.receipt.game_id if self.receipt and listed else None

    @property
    def saves_are_at_risk(self) -> bool:
        """Whether a save that the database has not taken could not be written to disk either."""
        return storage().outbox.may_lose_saves

    @property
    def last_change(self) -> str:
        """What the script that polled for this page should announce."""
        return ["", *polls.missed()][-1]

    @property
    def since_own_turn(self) -> list[tuple[int, Scored]]:
        """The latest turns that other devices have scored since this one did, by their numbers."""
        game, mine = self.game, self.me.seats.intersection(self.game.people)
        if not (self.live and mine) or set(polls.missed()) == {"roll"}:
            return []
        seats = game.seats_of_turns
        own = max((number for number, seat in enumerate(seats, 1) if seat in mine), default=0)
        end = len(seats) - (game.phase == "pass")  # That page shows the last turn anyway.
        return [
            (nth + 1, game.scored(nth)) for nth in range(max(own, len(seats) - _MOST_TOLD), end)
        ]

    @property
    def reminder(self) -> str:
        """The link for a reminder. With the invitation open, it works in any browser."""
        if code := self.other_devices.invitation:
            path = path_to("guests.seats", code=code)
            return links.absolute(f"{path}?for={self.game.current + 1}")
        return links.absolute(self.table)

    @property
    def offers_alerts(self) -> bool:
        return self.live and self.me.plays and alerts.can_work()

    @property
    def this_page(self) -> str:
        """The request's own address, made to name the game."""
        query = urlencode(request.args.to_dict() | {"game": self.address})
        return f"{request.script_root}{request.path}?{query}"

    def link(self, endpoint: str, **arguments: Any) -> str:
        return link_to(self._current, endpoint, **arguments)

    def action(self, endpoint: str) -> str:
        """The address that a form is posted to. The form names its game in `at`."""
        return path_to(endpoint, mode=self.mode.id)

    @cached_property
    def amend_links(self) -> tuple[str, ...]:
        seats = range(len(self.game.seats)) if self.game.real_dice else ()
        link = partial(self.link, "scorepad.entry")
        return tuple(link(seat=it + 1) if self.me.manages(it) else "" for it in seats)
