"""A game as text, for the cookie and the database. docs/architecture.md gives the format."""

import re

from app.game.dice import digits, from_digits
from app.game.errors import BadRecord, Refused
from app.game.game import ID_PATTERN, ROUNDS, Game
from app.game.modes import MODES
from app.game.names import MAX_NAME
from app.game.roll_off import Throw
from app.game.scoring import JOKERS
from app.game.seats import Kind, Seat, check_table
from app.game.turn import ROLLS_PATTERN, TURN_PATTERN, Turn, read_rolls, write_rolls

VERSION = 1


def _list_of(item: str, separator: str) -> str:
    return f"(?:{item}(?:{separator}{item})*+)?"


_KINDS = {kind.value: kind for kind in Kind}  # Several times faster than calling Kind.
_SEAT = rf"(?:{'|'.join(_KINDS)}) [^\x00-\x1f\ud800-\udfff]{{1,{MAX_NAME}}}"
_RECORD = re.compile(
    "\n".join(
        (
            rf"{VERSION} (?P<id>{ID_PATTERN}) (?P<revision>[0-9]{{1,9}})"
            rf" (?P<mode>{'|'.join(MODES)}) (?P<joker>{'|'.join(JOKERS)}) (?P<first>[0-9]{{1,2}})"
            "(?P<coach> coach)?(?P<real_dice> real_dice)?",
            "(?P<seats>{})".format(_list_of(_SEAT, "\t")),
            f"(?P<roll_off>{_list_of('[0-9]{1,2} [1-6]{5}', ',')})",
            f"(?P<turns>{_list_of(TURN_PATTERN, ',')})",
            f"(?P<rolls>(?:{ROLLS_PATTERN})?)",
            "(?P<held>1?2?3?4?5?)",
        )
    )
)


def write(game: Game) -> str:
    options = " coach" * game.coach + " real_dice" * game.real_dice
    return "\n".join(
        (
            f"{VERSION} {game.id} {game.revision} {game.mode.id} {game.joker.id} {game.first}"
            + options,
            "\t".join(f"{seat.kind} {seat.name}" for seat in game.seats),
            ",".join(f"{throw.seat} {digits(throw.dice)}" for throw in game.roll_off),
            ",".join(game.turns),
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
    if not text.startswith(f"{VERSION} "):
        raise BadRecord("This game is stored in a format that this version does not know.")
    if not (part := _RECORD.fullmatch(text)):
        raise BadRecord("This game's record is damaged.")
    game = Game(
        id=part["id"],
        mode=MODES[part["mode"]],
        joker=JOKERS[part["joker"]],
        seats=tuple(Seat(name, _KINDS[kind]) for kind, name in _pairs(part["seats"], "\t")),
        first=int(part["first"]),
        roll_off=tuple(
            Throw(int(seat), from_digits(faces)) for seat, faces in _pairs(part["roll_off"], ",")
        ),
        coach=bool(part["coach"]),
        real_dice=bool(part["real_dice"]),
        revision=int(part["revision"]),
        turns=tuple(map(Turn, part["turns"].split(","))) if part["turns"] else (),
        rolls=read_rolls(part["rolls"]),
        held=frozenset(map(int, part["held"])),
    )
    try:
        check_table(game.mode, game.seats)
    except Refused as fault:
        raise BadRecord("This game's record has the wrong kind or number of seats.") from fault
    if max([game.first, *(throw.seat for throw in game.roll_off)]) >= len(game.seats):
        raise BadRecord("This game's record names a seat that does not exist.")
    if len(game.turns) + bool(game.rolls) > ROUNDS * len(game.seats):
        raise BadRecord("This game's record has too many turns.")
    return game


def _pairs(text: str, separator: str) -> list[list[str]]:
    return [item.split(" ", 1) for item in text.split(separator) if item]
