"""The devices that share a game: their seats, their rights and the invitation."""
