"""The routes. Each loads, guards, moves and answers."""
