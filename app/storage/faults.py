"""What is wrong with the database, in words that any visitor may see."""

from app.game.words import Message

NO_ANSWER = Message("The database is not answering.")
LOCKED = Message("The database is locked by another program.")
DAMAGED = Message("The database is damaged, and has been left as it is.")
# By the start of SQLite's error name, or of PostgreSQL's SQLSTATE.
_CAUSES = {
    ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03"): LOCKED,
    ("SQLITE_FULL", "53100"): Message("The database is full."),
    ("SQLITE_READONLY", "25006", "42501"): Message("The database is read-only."),
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_CONSTRAINT", "XX", "23"): DAMAGED,
    ("SQLITE_ERROR", "42"): Message("The database does not hold the tables that Tactics expects."),
    ("22P05",): Message("The database’s encoding cannot store a player’s name. It needs UTF8."),
}


class Unavailable(Exception):
    """The database did not do what was asked."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def explain(cause: object) -> Message:
    if isinstance(cause, Unavailable):
        return cause.message
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    known = (words for codes, words in _CAUSES.items() if code.startswith(codes))
    return next(known, Message("The database cannot be reached."))
