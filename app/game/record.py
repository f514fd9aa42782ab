"""A game as text, for the cookie and the database. docs/formats.md gives the format."""

import re

from app.game.dice import digits, from_digits
from app.game.errors import BadRecord, Refused
from app.game.game import ID_PATTERN, ROUNDS, Game
from app.game.modes import MODES
from app.game.names import MAX_NAME
from app.game.roll_off import Throw
from app.game.scoring import JOKERS
from app.game.seats import Kind, check_table, seat_of
from app.game.turn import (
    PACKED_PATTERN,
    ROLLS_PATTERN,
    TURN_PATTERN,
    Turn,
    pack,
    read_rolls,
    unpack,
    write_rolls,
)

VERSION = 2


def _list_of(item: str, separator: str) -> str:
    return f"(?:{item}(?:{separator}{item})*+)?"


def _format(version: int, turns: str) -> re.Pattern[str]:
    seat = rf"(?:{'|'.join(Kind)}) [^\x00-\x1f\ud800-\udfff]{{1,{MAX_NAME}}}"
    lines = (
        rf"{version} (?P<id>{ID_PATTERN}) (?P<revision>[0-9]{{1,9}})"
        rf" (?P<mode>{'|'.join(MODES)}) (?P<joker>{'|'.join(JOKERS)}) (?P<first>[0-9]{{1,2}})"
        "(?P<coach> coach)?(?P<real_dice> real_dice)?(?P<finishing> finishing)?"
        "(?: edits=(?P<edits>[0-9]{1,9}))?(?: late=(?P<late>[0-9]{1,2}))?"
        "(?: left=(?P<left>[0-9a-b]+))?(?: order=(?P<order>[0-9a-b]+))?"
        "(?: undo=(?P<undo>[0-9]{1,3}))?(?: wins=(?P<wins>[0-9]{1,6}(?:,[0-9]{1,6})*))?",
        "(?P<seats>{})".format(_list_of(seat, "\t")),
        f"(?P<roll_off>{_list_of('[0-9]{1,2} [1-6]{5}', ',')})",
        f"(?P<turns>{turns})",
        f"(?P<rolls>(?:{ROLLS_PATTERN})?)",
        "(?P<held>1?2?3?4?5?)",
    )
    return re.compile("\n".join(lines))


_FORMATS = {"1": _format(1, _list_of(TURN_PATTERN, ",")), "2": _format(2, PACKED_PATTERN)}


def write(game: Game) -> str:
    flags = {"coach": game.coach, "real_dice": game.real_dice, "finishing": game.finishing}
    values = {
        "edits": game.edits,
        "late": game.latecomers,
        "left": "".join(f"{seat:x}" for seat in sorted(game.left)),
        "order": "".join(f"{seat:x}" for seat in game.order),
        "undo": game.undo_from,
        "wins": ",".join(map(str, game.earlier_wins)),
    }
    head = [
        f"{VERSION} {game.id} {game.revision} {game.mode.id} {game.joker.id} {game.first}",
        *(name for name, value in flags.items() if value),
        *(f"{name}={value}" for name, value in values.items() if value),
    ]
    return "\n".join(
        (
            " ".join(head),
            "\t".join(f"{seat.kind} {seat.name}" for seat in game.seats),
            ",".join(f"{throw.seat} {digits(throw.dice)}" for throw in game.roll_off),
            pack(tuple(game.turns)),
            write_rolls(game.rolls),
            digits(sorted(game.held)),
        )
    )


def read(text: str) -> Game:
    """The game that was written. Raises BadRecord unless it is whole and keeps the rules."""
    game = parse(text)
    try:
        game.cards  # noqa: B018 - adding up the cards finds any box filled against the rules
    except Refused as fault:
        raise BadRecord(
            "This game's record breaks the rules. %(fault)s", fault=fault.message
        ) from fault
    return game


def parse(text: str) -> Game:
    """`read` without adding up the cards, which is half its cost."""
    version = text.partition(" ")[0]
    if version not in _FORMATS:
        raise BadRecord("This game is stored in a format that this version does not know.")
    if not (found := _FORMATS[version].fullmatch(text)):
        raise BadRecord("This game's record is damaged.")
    part = found.groupdict("")
    turns = part["turns"]
    game = Game(
        id=part["id"],
        mode=MODES[part["mode"]],
        joker=JOKERS[part["joker"]],
        seats=tuple(seat_of(name, Kind(kind)) for kind, name in _pairs(part["seats"], "\t")),
        first=int(part["first"]),
        roll_off=tuple(
            Throw(int(seat), from_digits(faces)) for seat, faces in _pairs(part["roll_off"], ",")
        ),
        coach=bool(part["coach"]),
        real_dice=bool(part["real_dice"]),
        revision=int(part["revision"]),
        turns=tuple(map(Turn, turns.split(","))) if version == "1" and turns else unpack(turns),
        rolls=read_rolls(part["rolls"]),
        held=frozenset(map(int, part["held"])),
        edits=int(part["edits"] or 0),
        latecomers=int(part["late"] or 0),
        left=frozenset(int(seat, 16) for seat in part["left"]),
        order=tuple(int(seat, 16) for seat in part["order"]),
        undo_from=int(part["undo"] or 0),
        finishing=bool(part["finishing"]),
        earlier_wins=tuple(map(int, part["wins"].split(","))) if part["wins"] else (),
    )
    _check(game)
    return game


def _check(game: Game) -> None:
    seats = len(game.seats)
    try:
        check_table(game.mode, game.seats, game.left)
    except Refused as fault:
        raise BadRecord("This game's record has the wrong kind or number of seats.") from fault
    named = [game.first, game.latecomers, *game.left, *game.order, len(game.earlier_wins) - 1]
    if max(*named, *(throw.seat for throw in game.roll_off)) >= seats:
        raise BadRecord("This game's record names a seat that does not exist.")
    in_play = bool(game.rolls) or len(game.order) > len(game.turns)
    if len(game.order) > len(game.turns) + 1 or game.played[game.current] + in_play > ROUNDS:
        raise BadRecord("This game's record has too many turns.")


def _pairs(text: str, separator: str) -> list[list[str]]:
    return [item.split(" ", 1) for item in text.split(separator) if item]
