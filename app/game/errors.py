"""Why something was refused. Every message is written for a player to read."""

from app.game.words import Message


class Refused(ValueError):
    """Nothing has changed, and the message names the cause."""

    is_harmless = False
    """Whether the player need only be told, and has nothing to put right."""

    def __init__(self, message: str, /, **values: object) -> None:
        self.message = message if isinstance(message, Message) else Message(message, **values)
        super().__init__(self.message)


class BadInput(Refused):
    """Text that does not say what it should: a name, the dice, the held positions."""


class IllegalMove(Refused):
    """A well-formed move that the rules do not allow now."""


class Stale(Refused):
    """The move came from a page that the game has since left behind, as a second tap does."""

    is_harmless = True


class NotYours(Refused):
    """A move that only another of the game's devices may make."""


class SeatTaken(Refused):
    """Another guest has that seat."""


class NameTaken(Refused):
    """That name has a card in the challenge already."""


class BadRecord(Refused):
    """A stored game that is damaged, or in a format that this version does not know."""
