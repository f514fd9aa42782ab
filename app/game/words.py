"""Text for players, which the rules word in English and a page may translate."""

from typing import Self


class Message(str):
    """Reads as English, and keeps the gettext id and the values that it was made from."""

    id: str
    plural: str | None = None
    values: dict[str, object]

    def __new__(cls, id: str, /, **values: object) -> Self:
        message = super().__new__(cls, id % values if values else id)
        message.id, message.values = id, values
        return message


def counted(singular: str, plural: str, num: int) -> Message:
    """A message whose wording depends on a number, which it names as `num`."""
    message = Message(singular if num == 1 else plural, num=num)
    message.id, message.plural = singular, plural
    return message
