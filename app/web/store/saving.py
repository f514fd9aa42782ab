"""Keeping the session's game and the shelf's copy of it in one history."""

import contextlib
import time
from dataclasses import replace
from functools import partial

from flask import g, request

from app.game.errors import Refused
from app.game.game import Game
from app.history import parties
from app.history.archive import AT_ONCE
from app.history.database import Unavailable
from app.history.lineage import plays_on_from, stamp
from app.history.shelf import ON_THE_SHELF, Copy, Outcome, Receipt, Save
from app.history.stats import FallenRecord, fallen_records
from app.web import owner
from app.web.store import cookie, shared
from app.web.store.database import archive


class Stale(Refused):
    """The move came from a page, or a device, that the game has since left behind."""


def commit(before: Game, after: Game) -> Game:
    """Make a move's result the session's game, and the shelf's unless it was a roll or a hold.

    Raises Stale, and takes up the shelf's copy, if that has gone on without this device.
    """
    if stamp(after) != stamp(before) and (_begun(before) or _begun(after)):
        save = _save_of(after, _led_to(before))._replace(refusable=True)
        receipt = _send(save)
        _refuse_if_behind(receipt, before)
        after = replace(after, id=receipt.game_id)
        stored = receipt.outcome in ON_THE_SHELF
        cookie.note_save(receipt.outcome, [stamp(after)] if stored else save.continues)
    cookie.put(after)
    return after


def standing(game: Game) -> Receipt | None:
    """How the session's game stands with the shelf. Opening a page saves what the shelf lacks."""
    if party := shared.party():
        return shared.standing(party)
    last = cookie.last_save()
    if request.method == "POST" or not (game.turns or cookie.continues()):
        return Receipt(last, game.id) if last else None
    save = _save_of(game, _led_to(game))._replace(with_rolls=False)
    receipt = _send(save, durable=last not in ON_THE_SHELF)
    if last == Outcome.BRANCHED and receipt.outcome == Outcome.SAVED:
        return Receipt(last, game.id)  # Still news, on the page that follows the move.
    return receipt


def outlook(game: Game) -> Outcome | None:
    """How putting this game away would go, as far as is known without asking the database."""
    outbox, last = archive().outbox, cookie.last_save()
    if cookie.party_id() or not _begun(game):
        return None
    if last == Outcome.DELETED or game.id in outbox.deleted:
        return Outcome.DELETED
    unsaved = game.rolls or last not in ON_THE_SHELF
    at_risk = last == Outcome.AT_CAP or (unsaved and outbox.trouble)
    return Outcome.WAITING if at_risk else Outcome.SAVED


def catch_up(game: Game) -> Game:
    """The copy that went on elsewhere becomes the session's."""
    if cookie.party_id():
        return game
    receipt = _send(_save_of(game, _led_to(game)))
    if receipt.outcome == Outcome.WAITING:
        raise Refused("Past games cannot be reached just now. Try again in a moment.")
    return _follow(receipt.other, game, receipt.party) if receipt.other else game


def begin(game: Game) -> None:
    """Make a new game the session's, once the one that it replaces is on the shelf."""
    outcome = put_away()
    shared.step_away()
    cookie.put(game)
    shared.look_again()
    cookie.note_save(outcome if outcome == Outcome.AT_CAP else None)


def put_away() -> Outcome | None:
    """Save the session's own game, which another is about to replace."""
    owner.renew_cookie()
    game = cookie.own_game()
    if not game or not _begun(game) or (cookie.last_save() in ON_THE_SHELF and not game.rolls):
        return None
    return _send(_save_of(game, _led_to(game))).outcome


def resume(game: Game) -> None:
    """Make the shelf's copy the session's, unless that would take the session's own game back."""
    here, party_id = cookie.own_game(), archive().ask(partial(parties.playing, game_id=game.id))
    if party_id or not (here and here.id == game.id and _is_ahead(here, game)):
        put_away()
        _follow(game, here, party_id)


def share(game: Game) -> None:
    """Move the session's game into the database, with this device as the host of its party."""
    save, host, cap = _save_of(game, _led_to(game)), shared.this_device(), archive().cap
    receipt = archive().ask(partial(parties.start, save=save, host=host, cap=cap))
    if receipt.party:  # Perhaps of an earlier tap, whose answer was lost.
        _follow(game, game, receipt.party)
        return
    _refuse_if_behind(receipt, game)
    if receipt.outcome == Outcome.DELETED:
        raise Refused("This game was deleted from Past games, so it cannot be shared.")
    raise Refused("The server holds its limit of games, so this one cannot be shared.")


def unshare() -> None:
    """Bring the party's game back to its host's device alone."""
    party = shared.end(keep=True)
    _follow(parties.copy_for(party, party.host.owner), None)


def discard(game: Game) -> None:
    """Raises Unavailable, with nothing changed, if the shelf may have it and cannot be reached."""
    if cookie.party_id():
        shared.end(keep=False)
    elif game.turns or cookie.continues():
        archive().delete(owner.key(), game.id)
    cookie.forget()


def records_broken(game: Game, receipt: Receipt | None) -> list[FallenRecord]:
    """By a finished game that is on the shelf, if they can be told at once."""
    if game.over and receipt and receipt.outcome in ON_THE_SHELF and owner.may_open_shelf():
        mine, stored = owner.key(), replace(game, id=receipt.game_id)
        with contextlib.suppress(Unavailable):
            return archive().ask(
                lambda database: fallen_records(database, mine, stored), _patience()
            )
    return []


def _begun(game: Game) -> bool:
    return bool(game.turns or game.rolls)


def _led_to(game: Game, earlier: tuple[str, ...] | None = None) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys([*(cookie.continues() if earlier is None else earlier), stamp(game)])
    )


def _is_ahead(here: Game, shelved: Game) -> bool:
    if stamp(here) == stamp(shelved):
        return here.revision >= shelved.revision  # Going back would buy a roll.
    return stamp(shelved) in cookie.continues() or plays_on_from(here, shelved)


def _refuse_if_behind(receipt: Receipt, here: Game) -> None:
    if receipt.outcome == Outcome.BEHIND and receipt.other:
        _follow(receipt.other, here, receipt.party)
        raise Stale("This game had already gone on. This is how it stands now.")


def _follow(game: Game, here: Game | None, party_id: str | None = None) -> Game:
    if party_id and (party := shared.admit_owner(party_id)):
        shared.enter(party)
        return party.game
    shared.step_away()
    if here and here.id == game.id:  # So that no page of the copy left behind has the same `at`.
        game = replace(game, revision=max(game.revision, here.revision) + 1)
    cookie.put(game)
    waiting = archive().outbox.latest(game.id)
    if waiting and stamp(waiting.game) == stamp(game):
        cookie.note_save(Outcome.WAITING, _led_to(game, waiting.continues))
    else:
        cookie.note_save(Outcome.SAVED, [stamp(game)])
    return game


def _save_of(game: Game, continues: tuple[str, ...]) -> Save:
    by_version_1 = cookie.last_save() == Outcome.SAVED and not cookie.continues()
    return Save(game, Copy.of(game, owner.key()), continues, once_stored=by_version_1)


def _send(save: Save, *, durable: bool = True) -> Receipt:
    owner.keep_cookie()
    return archive().outbox.send(save, _patience(), durable=durable, sender=cookie.ticket())


def _patience() -> float:
    """What is left of the one short wait that a request of the plain game allows the database."""
    deadline: float = g.setdefault("database_deadline", time.monotonic() + AT_ONCE)
    return max(deadline - time.monotonic(), 0)
