"""Past games, and the records drawn from them."""
