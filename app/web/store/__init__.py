"""Where a game is kept: `cookie` holds the one in play, and `saving` copies it to the shelf."""
