"""The rules of the game: immutable values, on the standard library alone."""
