"""Where the session's game is kept.

`cookie` holds a game on one device, and `saving` copies it to the shelf. Once it is `shared`, the
database holds it and the cookie is the ticket.
"""
