"""Drawing the page as it now stands, with a message when something was refused."""

from flask import make_response, render_template, request, url_for
from werkzeug import Response

from app.coach.tables import is_built
from app.game import scorepad
from app.game.errors import BadInput, Refused
from app.game.game import Game
from app.game.modes import Mode
from app.game.rights import Rights
from app.game.seats import BadRows, Kind
from app.history.shelf import ON_THE_SHELF, Receipt
from app.web import habits, live, owner, reach
from app.web.draft import Draft
from app.web.entry import Entry, pad_asked_for
from app.web.forms import AmendForm, LobbyForm, SeatsForm
from app.web.store import cookie, saving, shared
from app.web.store.current import game_of, known_game, rights
from app.web.urls import to_table


def accepted(game: Game) -> Response:
    """The answer to a move: a redirect, or the page itself if the script asks (RFC 7240)."""
    if request.headers.get("Prefer") != "return=representation":
        return to_table(game.mode)
    page = _draw(game, Entry("", corrects=False), replays=True, same_turn=_same_turn(game))
    response = make_response(page)
    response.content_location = url_for("play.table", mode=game.mode.id)
    return response


def table(mode: Mode, refused: Refused | None = None, **values: object) -> str:
    """The session's game if it is of this mode, else the lobby."""
    if not (game := game_of(mode)):
        return lobby(mode, refused)
    corrects = "correct" in request.args or request.endpoint == "scorepad.correct"
    entry = Entry(request.values.get("faces", "")[:40], corrects)
    missed = live.changes()
    return _draw(
        game,
        entry,
        refused=refused,
        pad=pad_asked_for(game),
        replays=missed[-1:] == ["score"],
        same_turn=set(missed) == {"roll"} and _same_turn(game),
        **values,
    )


def invitation(mode: Mode, refused: Refused | None = None) -> str:
    if not (game := game_of(mode)) or not (party := shared.party()):
        return table(mode, refused)
    link = party.code and reach.link_to(url_for("guests.seats", code=party.code))
    return render_template("party/invite.html", game=game, mode=mode, link=link, refused=refused)


def lobby(mode: Mode, refused: Refused | None = None) -> str:
    game, form, usual = known_game(), LobbyForm(), habits.recall()
    party = game and shared.party()
    if typed := bool(form.rows()):
        draft = Draft.typed(form, mode)
    else:
        draft = Draft.after(game, mode, roll_off=usual.roll_off).set_for(request.args.get("with"))
    named = [row.kind for row in draft.rows if row.name.strip() or row.is_computer]
    alone = named == [Kind.HUMAN] and mode.min_seats > 1 and isinstance(refused, BadInput)
    return render_template(
        "lobby/lobby.html",
        game=game,
        mode=mode,
        draft=draft,
        typed=typed,
        alone=alone and not isinstance(refused, BadRows),
        earlier_names=usual.names,
        focus=request.args.get("row", 1 if request.args.get("with") == "computer" else 0, int),
        together=party and party.devices[1:] and party.may_begin(shared.device_in(party), mode),
        gone=not refused and shared.is_gone() and shared.GONE,
        outlook=game and saving.outlook(game),
        **_faults(refused),
    )


def seats(mode: Mode, refused: Refused | None = None) -> str:
    if not (game := game_of(mode)) or game.over or not rights(game).plays:
        return table(mode, refused)
    typed, joining = SeatsForm().rows(), request.endpoint == "changes.join"
    return render_template(
        "play/seats.html",
        game=game,
        mode=mode,
        rows=typed if len(typed) == len(game.seats) and not joining else game.seats,
        newcomer=typed[0] if typed and joining else ("", Kind.HUMAN),
        **_faults(refused),
    )


def ending(mode: Mode, refused: Refused | None = None) -> str:
    if not (game := game_of(mode)) or game.over or not rights(game).plays:
        return table(mode, refused)
    receipt = saving.standing(game)
    return render_template(
        "play/end.html", game=game, mode=mode, refused=refused, on_the_shelf=_has_link(receipt)
    )


def amendment(mode: Mode, refused: Refused | None = None) -> str:
    """One entry of the sheet, to change. The table, if there is no such entry."""
    game, form = game_of(mode), AmendForm()
    try:
        seat, box = form.checked().seat.data, form.box.data
        before = game and scorepad.card_before(game, seat, box)
        if game:
            rights(game).check_seat(seat)
    except Refused as no_entry:
        return table(mode, refused or no_entry)
    if not game:
        return table(mode, refused)
    to = None if form.to.data in game.cards[seat].written else form.to.data
    entry = {"seat": seat, "box": box, "to": to, "card_before": before}
    return render_template("play/amend.html", game=game, mode=mode, refused=refused, **entry)


def after_refusal(mode: Mode, refused: Refused) -> str:
    """The page that the refused form belongs on, with whatever was typed into it."""
    pages = {
        "lobby.start": lobby,
        "lobby.edit": lobby,
        "changes.reseat": seats,
        "changes.join": seats,
        "changes.leave": seats,
        "scorepad.amend": amendment,
        "party.close": invitation,
        "party.remove": invitation,
        "party.take_seat": invitation,
        "party.give_back": invitation,
        "party.take_over": invitation,
    }
    return pages.get(request.endpoint or "", table)(mode, refused)


def _same_turn(game: Game) -> bool:
    """A roll changes neither the sheet nor the menu, and a script that has them says so."""
    return "Tactics-Same-Turn" in request.headers and game.phase == "turn"


def _draw(game: Game, entry: Entry, **values: object) -> str:
    receipt, me, party = saving.standing(game), rights(game), shared.party()
    corrects = bool(game.rolls) and (entry.corrects or not game.rolls_left)
    enters = game.dice_are_entered and me.moves
    page: str = "scorepad" if game.phase == "pass" and enters else game.phase
    return render_template(
        f"play/{page if me.seats or game.over else 'watch'}.html",
        game=game,
        mode=game.mode,
        receipt=receipt,
        amended=party.amended if party else cookie.amendment(game),
        slip=_slip(game, me),
        has_link=_has_link(receipt),
        records=saving.records_broken(game, receipt),
        entry=Entry(entry.faces, corrects) if enters else None,
        **values,
    )


def _slip(game: Game, me: Rights) -> object:
    """For someone who plays alone with the coach. A move never waits for the solver's table."""
    alone = len(game.people) == 1 and game.people[0] in me.seats
    if not (game.coach and alone and not game.rolls and is_built(game.joker, 0)):
        return None
    from app.coach.advice import slip

    return slip(game, game.people[0])


def _has_link(receipt: Receipt | None) -> bool:
    return bool(receipt and receipt.outcome in ON_THE_SHELF and owner.may_open_shelf())


def _faults(refused: Refused | None) -> dict[str, object]:
    return {"refused": refused, "faults": refused.faults if isinstance(refused, BadRows) else {}}
