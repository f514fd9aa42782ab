"""A game as text, for the cookie and the database. docs/formats.md gives the format.

A turn has two spellings. Spelled out, `1--56 2--4- 33346 3k` is three rolls and then 3 of a Kind,
with a dash for each die that was held. Packed, to fit a cookie, it is `1--562--4-33346g`.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from app.game.dice import FACES, Dice, digits, from_digits
from app.game.errors import BadRecord, Refused
from app.game.game import ID_PATTERN, ROUNDS, Game
from app.game.modes import MODES
from app.game.names import MAX_NAME
from app.game.roll_off import Throw
from app.game.scoring import BOXES, JOKERS
from app.game.seats import Kind, check_table, seat_of
from app.game.turn import HELD, MAX_ROLLS, Roll, Turn, rerolled_dice, whole_rolls
from app.game.words import Message

VERSION = 3
UNREADABLE = Message(
    "This game cannot be opened. It is damaged, or from a newer version of Tactics."
)

_CODES = ("1s", "2s", "3s", "4s", "5s", "6s", "3k", "4k", "fh", "ss", "ls", "5k", "ch")
_CODE_OF_BOX = {box: code.encode() for box, code in zip(BOXES, _CODES, strict=True)}
_BOX_OF_CODE = dict(zip(_CODES, BOXES, strict=True))
_LETTER_OF_BOX = {box: it.encode() for box, it in zip(BOXES, "abcdefghijklm", strict=True)}
_BOX_OF_LETTER = {letter: box for box, letter in _LETTER_OF_BOX.items()}

# A game has hundreds of rolls, so its faces become marks all at once, and back.
_NUMBERS, _MARKS = bytes([HELD, *FACES]), b"-123456"
_TO_MARKS, _TO_NUMBERS = bytes.maketrans(_NUMBERS, _MARKS), bytes.maketrans(_MARKS, _NUMBERS)

_REROLLED = "(?!-----)[-1-6]{5}"
_ROLLS = rf"(?:{_REROLLED} ){{0,{MAX_ROLLS - 1}}}[1-6]{{5}}"
_SPELLED_TURN = rf"\*?{_ROLLS} (?:{'|'.join(_CODES)})"
_PACKED_TURN = f"(?:=|(?:{_REROLLED}){{0,{MAX_ROLLS - 1}}})[1-6]{{5}}[a-mA-M]"
_PARTS_OF_TURN = re.compile(b"(=?)([^a-mA-M]+)(.)")


def _list_of(item: str, separator: str) -> str:
    return f"(?:{item}(?:{separator}{item})*+)?"


def _format(version: str, turns: str) -> re.Pattern[str]:
    """The pattern of a whole record, given those of its version number and its turns."""
    seat = rf"(?:{'|'.join(Kind)}) [^\x00-\x1f\ud800-\udfff]{{1,{MAX_NAME}}}"
    lines = (
        rf"{version} (?P<id>{ID_PATTERN}) (?P<revision>[0-9]{{1,9}})"
        rf" (?P<mode>{'|'.join(MODES)}) (?P<joker>{'|'.join(JOKERS)}) (?P<first>[0-9]{{1,2}})"
        "(?P<coach> coach)?(?P<real_dice> real_dice)?(?P<finishing> finishing)?"
        "(?: rounds=(?P<rounds>[1-9]|1[0-3]))?"
        "(?: edits=(?P<edits>[0-9]{1,9}))?(?: late=(?P<late>[0-9]{1,2}))?"
        "(?: left=(?P<left>[0-9a-b]+))?(?: returning=(?P<returning>[0-9a-b]+))?"
        "(?: order=(?P<order>[0-9a-b]+))?"
        "(?: undo=(?P<undo>[0-9]{1,3}))?(?: wins=(?P<wins>[0-9]{1,6}(?:,[0-9]{1,6})*))?"
        f"(?: hinted=(?P<hinted>[0-9a-f]{{1,40}}))?(?: challenge=(?P<challenge>{ID_PATTERN}))?",
        "(?P<seats>{})".format(_list_of(seat, "\t")),
        f"(?P<roll_off>{_list_of('[0-9]{1,2} [1-6]{5}', ',')})",
        f"(?P<turns>{turns})",
        f"(?P<rolls>(?:{_ROLLS})?)",
        "(?P<held>1?2?3?4?5?)",
    )
    return re.compile("\n".join(lines))


_FORMATS = {
    "1": _format("1", _list_of(_SPELLED_TURN, ",")),
    **dict.fromkeys("23", _format("[23]", f"(?:{_PACKED_TURN})*")),
}


def write(game: Game) -> str:
    """The game as six lines of text."""
    flags = {"coach": game.coach, "real_dice": game.real_dice}
    values = {
        "rounds": game.agreed_rounds,
        "edits": game.edits,
        "late": game.latecomers,
        "left": "".join(f"{seat:x}" for seat in sorted(game.left)),
        "returning": "".join(f"{seat:x}" for seat in sorted(game.returning)),
        "order": "".join(f"{seat:x}" for seat in game.order),
        "undo": game.undo_from,
        "wins": ",".join(map(str, game.earlier_wins)),
        "hinted": _write_hinted(game.hinted),
        "challenge": game.challenge,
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
            _pack(game.turns),
            _write_rolls(game.rolls),
            digits(sorted(game.held)),
        )
    )


def read(text: str) -> Game:
    """The game that was written. Raises BadRecord unless it is whole and keeps the rules."""
    version = text.partition(" ")[0]
    if version not in _FORMATS:
        raise BadRecord("This game is stored in a format that this version does not know.")
    if not (found := _FORMATS[version].fullmatch(text)):
        raise BadRecord("This game's record is damaged.")
    part = found.groupdict("")
    spelled = version == "1" and part["turns"]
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
        turns=tuple(map(read_turn, spelled.split(",")) if spelled else _unpack(part["turns"])),
        rolls=read_rolls(part["rolls"]),
        held=frozenset(map(int, part["held"])),
        edits=int(part["edits"] or 0),
        latecomers=int(part["late"] or 0),
        left=frozenset(int(seat, 16) for seat in part["left"]),
        returning=frozenset(int(seat, 16) for seat in part["returning"]),
        order=tuple(int(seat, 16) for seat in part["order"]),
        undo_from=int(part["undo"] or 0),
        agreed_rounds=int(part["rounds"] or 0),
        earlier_wins=tuple(map(int, part["wins"].split(","))) if part["wins"] else (),
        hinted=_read_hinted(part["hinted"]),
        challenge=part["challenge"],
    )
    _check(game)
    # Version 2 did not say which round was agreed, and went by whoever was furthest on.
    return replace(game, agreed_rounds=max(game.furthest, 1)) if part["finishing"] else game


def read_or_none(stored: object) -> Game | None:
    """Like `read`, but gives None for anything that is not a sound record."""
    try:
        return read(str(stored))
    except BadRecord:
        return None


def id_in(text: str) -> str:
    """The game's id, without reading the rest. Empty if the text is no record."""
    found = re.match(f"[0-9]+ ({ID_PATTERN}) ", text)
    return found[1] if found else ""


def challenge_in(text: str) -> str:
    """The id of the game's challenge, without reading the rest. Empty if it has none."""
    found = re.match(f".* challenge=({ID_PATTERN})\n", text)
    return found[1] if found else ""


def spell(*turns: Turn) -> str:
    """The turns spelled out. `*` leads one that the computer played, and `=` a written one."""
    return _marks(
        b",".join(
            [
                (b"*" if by_computer else b"=" if written else b"")
                + _spaced(rerolled, dice)
                + b" "
                + _CODE_OF_BOX[box]
                for dice, box, rerolled, by_computer, written in turns
            ]
        )
    )


def read_turn(text: str) -> Turn:
    """The reverse of `spell`, for one turn."""
    faces, box = _numbers(text[:-3].lstrip("*=")), _BOX_OF_CODE[text[-2:]]
    return Turn(tuple(faces[-5:]), box, faces[:-5], text[0] == "*", text[0] == "=")


def read_rolls(text: str) -> tuple[Roll, ...]:
    """The rolls of a turn that is spelled out and has no box yet."""
    faces = _numbers(text)
    return whole_rolls(faces[:-5], tuple(faces[-5:])) if faces else ()


def _write_rolls(rolls: Sequence[Roll]) -> str:
    return _marks(_spaced(rerolled_dice(rolls), rolls[-1].dice)) if rolls else ""


def _write_hinted(hinted: frozenset[tuple[int, int]]) -> str:
    """The hinted turns as a hexadecimal mask, with thirteen bits for each seat."""
    mask = sum(1 << seat * ROUNDS + round_ - 1 for seat, round_ in hinted)
    return f"{mask:x}" if mask else ""


def _read_hinted(text: str) -> frozenset[tuple[int, int]]:
    mask = int(text or "0", 16)
    bits = (bit for bit in range(mask.bit_length()) if mask >> bit & 1)
    return frozenset((bit // ROUNDS, bit % ROUNDS + 1) for bit in bits)


def _pack(turns: Sequence[Turn]) -> str:
    """The turns in their packed spelling. A capital letter marks a turn of the computer's."""
    packed = [
        (b"=" if written else rerolled)
        + bytes(dice)
        + (_LETTER_OF_BOX[box].upper() if by_computer else _LETTER_OF_BOX[box])
        for dice, box, rerolled, by_computer, written in turns
    ]
    return _marks(b"".join(packed))


@lru_cache(maxsize=256)  # Each move of a turn reads the same scored turns.
def _unpack(text: str) -> tuple[Turn, ...]:
    return tuple(
        Turn(
            tuple(faces[-5:]), _BOX_OF_LETTER[box.lower()], faces[:-5], box.isupper(), lead == b"="
        )
        for lead, faces, box in _PARTS_OF_TURN.findall(_numbers(text))
    )


def _spaced(rerolled: bytes, last: Dice) -> bytes:
    return b" ".join(filter(None, (rerolled[:5], rerolled[5:], bytes(last))))


def _marks(numbers: bytes) -> str:
    return numbers.translate(_TO_MARKS).decode()


def _numbers(marks: str) -> bytes:
    return marks.encode().translate(_TO_NUMBERS, delete=b" ")


def _check(game: Game) -> None:
    """Raises BadRecord if no legal play could have led to this game."""
    seats = len(game.seats)
    try:
        check_table(game.mode, game.seats, game.left)
    except Refused as fault:
        raise BadRecord("This game's record has the wrong kind or number of seats.") from fault
    named = [game.first, game.latecomers, *game.left, *game.order, len(game.earlier_wins) - 1]
    named += [*game.returning, *(it.seat for it in game.roll_off), *(it for it, _ in game.hinted)]
    if max(named) >= seats or 0 < len(game.earlier_wins) < seats:
        raise BadRecord("This game's record names a seat that does not exist.")
    in_play = bool(game.rolls) or len(game.order) > len(game.turns)
    if len(game.order) > len(game.turns) + 1 or game.played[game.current] + in_play > ROUNDS:
        raise BadRecord("This game's record has too many turns.")
    try:
        game.cards  # noqa: B018 - adding up the cards finds any box filled against the rules
    except Refused as fault:
        raise BadRecord(
            "This game's record breaks the rules. %(fault)s", fault=fault.message
        ) from fault


def _pairs(text: str, separator: str) -> list[list[str]]:
    return [item.split(" ", 1) for item in text.split(separator) if item]
