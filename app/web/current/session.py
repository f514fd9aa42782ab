"""A device's own game. It lives in the session, and goes on while the database is away."""

import time
from dataclasses import replace

from flask import request
from sqlalchemy import Connection

from app.game import scorepad
from app.game.errors import Refused, Stale
from app.game.game import Game
from app.game.scoring import Box
from app.game.words import Message
from app.party.party import NOT_AT_THE_TABLE
from app.party.rights import Rights
from app.storage import saved_games
from app.storage.cap import NO_ROOM
from app.storage.copies import Copy, Relation, SavedGame, compare
from app.storage.faults import Unavailable
from app.storage.saved_games import ON_THE_SHELF, Outcome, Receipt
from app.storage.stamps import stamp
from app.web import owner
from app.web.current import cookie
from app.web.current.base import DELETED, At, Check, CurrentGame, Gone, Move
from app.web.current.shared import SharedGame, read_party
from app.web.storage import play_timeout, storage

WENT_ON = Message("This game was carried on somewhere else. This is how it stands now.")


class SessionGame(CurrentGame):
    where_it_waits = Message("The game stays in this browser.")

    def __init__(self, copy: Copy, outcome: Outcome | None, saved_id: str | None = None) -> None:
        self._copy = copy
        self._outcome = outcome  # Of its last save, or None if it has had none.
        self.saved_id = saved_id or copy.game.id
        """Its id on the shelf. After a fork, that differs from its own until its next save."""

    @classmethod
    def begin(
        cls, copy: Copy, outcome: Outcome | None, replaces: "SessionGame | None"
    ) -> "SessionGame":
        """Make this the session's game, once the one that it replaces is on the shelf."""
        owner.renew_cookies()
        if replaces and replaces.put_away() == Outcome.AT_CAP:
            outcome = outcome or Outcome.AT_CAP
        cookie.keep(copy, outcome)
        cookie.forget_latest_party()
        return cls(copy, outcome)

    @property
    def game(self) -> Game:
        return self._copy.game

    @property
    def rights(self) -> Rights:
        return Rights.alone(self.game)

    @property
    def address(self) -> str:
        return self.game.id

    @property
    def at(self) -> At:
        return At.of(self.game, stamp=self.stamp)

    @property
    def stamp(self) -> str:
        return self._copy.stamp

    @property
    def receipt(self) -> Receipt | None:
        return Receipt(self._outcome, self.saved_id) if self._outcome else None

    @property
    def amended(self) -> tuple[int, Box] | None:
        return cookie.amendment(self.game)

    @property
    def is_unsaved(self) -> bool:
        """Whether the session holds a move, or a roll, that the shelf does not have."""
        on_the_shelf = self._outcome in ON_THE_SHELF and not self.game.rolls
        return _has_begun(self.game) and not on_the_shelf

    def apply(self, move: Move, allowed: Check, *, combines: bool) -> None:
        self._check(allowed)
        before, after = self.game, move(self.game)
        rolled_or_held = (after.edits, len(after.turns)) == (before.edits, len(before.turns))
        if rolled_or_held:
            self._copy = replace(self._copy, game=after)
        elif _has_begun(before) or _has_begun(after):
            self._save_move(after)
        else:
            self._copy = replace(self._copy, game=after, stamp=stamp(after))
        self.went_on = None
        cookie.keep(self._copy, self._outcome)
        cookie.note_amendment(self.game, scorepad.amended(before, after))

    def rematch(self) -> CurrentGame:
        self._check(Rights.check_plays)
        return self.begin(Copy(self.game.rematch(), owner.browser()), None, replaces=self)

    def share(self) -> CurrentGame:
        self._check(Rights.check_plays)
        self.game.check_no_challenge()
        outcome, shared = SharedGame.start(self._leading_to(self.game))
        _refuse_if_outdated(outcome)
        if not shared:
            raise Refused(NO_ROOM)
        cookie.forget_own_game()
        return shared

    def discard(self) -> None:
        """Delete the game. Raises Unavailable, with nothing changed, if the database is away."""
        self._check(Rights.check_host)
        self.game.check_in_play()
        copy = self._copy

        def delete(connection: Connection) -> None:
            # Compared again, in case the database was too slow to be asked when this was loaded.
            found = saved_games.find(connection, copy, lock=True)
            if found.relation == Relation.BEHIND:
                raise Stale(WENT_ON)
            saved_games.delete(
                connection, found.saved.owner if found.saved else copy.owner, found.game_id
            )

        if self._outcome:
            storage().database.write(delete)
        cookie.forget_own_game()

    def put_away(self) -> Outcome | None:
        """Save the game with its turn in play, as another is about to replace it."""
        if not self.is_unsaved:
            return None
        return self._send(self._leading_to(self.game), play_timeout()).outcome

    def save_again(self, timeout: float) -> None:
        """Send what the shelf lacks, in case the save that was waiting has been lost."""
        if self._outcome in (Outcome.WAITING, Outcome.AT_CAP) and _should_be_saved(self._copy):
            receipt = self._send(self._leading_to(self.game), timeout)
            if receipt.outcome not in (Outcome.BEHIND, Outcome.DELETED):
                self._outcome, self.saved_id = receipt

    def _check(self, allowed: Check) -> None:
        self.check_at()
        self.rights.check_plays()
        allowed(self.rights)

    def _save_move(self, after: Game) -> None:
        copy = self._leading_to(after)
        self._outcome, self.saved_id = self._send(copy, play_timeout(), shown=False)
        _refuse_if_outdated(self._outcome)
        stored = self._outcome in ON_THE_SHELF
        self._copy = confirmed(replace(copy, game=after.with_id(self.saved_id))) if stored else copy

    def _leading_to(self, game: Game) -> Copy:
        """The copy to save for `game`, with this game's stamp added to its trail."""
        trail = tuple(dict.fromkeys([*self._copy.trail, self.stamp]))
        return Copy(game, owner.browser(), trail, saved_by_version_1=self._copy.saved_by_version_1)

    def _send(self, copy: Copy, timeout: float, *, shown: bool = True) -> Receipt:
        owner.keep_cookies()
        return storage().outbox.send(copy, timeout, shown=shown)


class SharedElsewhere(SessionGame):
    """The session's game after another device has shared it. This one may only look."""

    @property
    def rights(self) -> Rights:
        return Rights.to_watch(self.game)


def load(copy: Copy, timeout: float) -> CurrentGame:
    """Settle which copy is true: the session's, a waiting save, or the shelf's.

    A GET leaves the cookie alone, since the next POST comes to the same answer.
    """
    deadline = time.monotonic() + timeout
    true, outcome, saved_id = copy, cookie.last_save(), copy.game.id
    waiting = storage().outbox.latest(copy.game.id)
    if waiting and compare(copy, SavedGame.of(waiting)) == Relation.BEHIND:
        true, outcome = waiting, Outcome.WAITING
    try:
        saved_id, saved, relation = saved_games.look_up(storage().database, true, timeout)
    except Unavailable:
        outcome = outcome or (Outcome.WAITING if _should_be_saved(true) else None)
    else:
        if relation == Relation.DELETED:
            raise Gone(DELETED)
        if relation == Relation.BEHIND and saved and saved.party:
            return _now_shared(saved, deadline - time.monotonic())
        if relation == Relation.BEHIND and saved and saved.game:
            true = _caught_up(true, saved.game)
        outcome = _outcome_of(true, relation, saved_id, outcome)
    current = SessionGame(true, outcome, saved_id)
    if true is not copy:
        current.went_on = WENT_ON
    if request.method != "POST":
        current.save_again(deadline - time.monotonic())
    elif true is not copy:
        cookie.keep(true, outcome)
    return current


def confirmed(copy: Copy) -> Copy:
    """The copy as the session keeps it once the shelf has it, with no earlier stamps."""
    return Copy(copy.game, copy.owner, (copy.stamp,), stamp=copy.stamp)


def _caught_up(copy: Copy, saved: Game) -> Copy:
    """The shelf's game, as the copy that replaces this one.

    A fork keeps its old id and its trail, by which its row is found.
    """
    later = Copy(saved.with_id(copy.game.id), copy.owner)
    if saved.id == copy.game.id:
        return confirmed(later)
    return replace(later, trail=(*copy.trail, copy.stamp, later.stamp))


def _outcome_of(
    copy: Copy, relation: Relation, saved_id: str, last: Outcome | None
) -> Outcome | None:
    """How the game stands with the shelf, given what loading found and how its last save went."""
    if relation != Relation.AHEAD:
        # A fork is still news on the page that follows the move that made it.
        forked = saved_id != copy.game.id or last == Outcome.FORKED
        return Outcome.FORKED if forked else Outcome.SAVED
    return Outcome.WAITING if _should_be_saved(copy) and last != Outcome.AT_CAP else last


def _now_shared(saved: SavedGame, timeout: float) -> CurrentGame:
    """The session's game after it has been shared: as a member sees it, or else only to watch."""
    party = read_party(str(saved.party), timeout)
    if party and party.device(cookie.ticket()):
        return SharedGame(party)
    if not (game := party.game if party and party.game.id == saved.id else saved.game):
        raise Gone(DELETED)
    current = SharedElsewhere(Copy(game, saved.owner), Outcome.SAVED if saved.finished else None)
    current.went_on = WENT_ON if game.over else NOT_AT_THE_TABLE
    return current


def _should_be_saved(copy: Copy) -> bool:
    return bool(copy.game.turns or copy.trail)


def _has_begun(game: Game) -> bool:
    return bool(game.turns or game.rolls)


def _refuse_if_outdated(outcome: Outcome) -> None:
    """Raise if the game was played on, or deleted, elsewhere while this request ran."""
    if outcome == Outcome.BEHIND:
        raise Stale(WENT_ON)
    if outcome == Outcome.DELETED:
        raise Gone(DELETED)
