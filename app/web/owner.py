"""Who is asking: whose shelf this is, and whether it may open under this address."""

import re
import secrets
from functools import partial

from flask import current_app, g, request

from app.hosts import host_name, is_at_home
from app.storage import browsers
from app.storage.browsers import Shelves
from app.web.cookies import set_lasting_cookie
from app.web.storage import storage

# They are random and unsigned, so that a shelf outlives a change of the secret key.
_COOKIES = ("tactics_owner", "tactics_browser")
_FORWARDED = {"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"}


def browser() -> str:
    """This browser's id for the storage, found without the database. At home, all share one."""
    if current_app.config["HOUSEHOLD"]:
        return browsers.HOUSEHOLD
    return browsers.id_of(*_tokens().values())


def key() -> str:
    """The owner of the shelf that this browser is in. Raises Unavailable."""
    return shelves().current


def shelves() -> Shelves:
    if current_app.config["HOUSEHOLD"]:
        return Shelves(browsers.HOUSEHOLD, browsers.HOUSEHOLD)
    if "shelves" not in g:
        g.shelves = storage().database.read(partial(browsers.shelves_of, browser=browser()))
    found: Shelves = g.shelves
    return found


def may_open_shelf() -> bool:
    """Whether the shelf may open under this request's host name.

    Any web site can point a name of its own at a home address, and its pages could then read it.
    """
    config = current_app.config
    if not config["HOUSEHOLD"] or is_proxied():
        return True
    name = host_name(request.headers.get("Host", ""))  # Werkzeug's own drops one with a `_`.
    return name in config["SHELF_HOSTS"] or is_at_home(name)


def is_proxied() -> bool:
    """Whether the trusted proxy sent this request. Waitress strips its headers from any other."""
    return bool(current_app.config.get("BEHIND_PROXY") and _FORWARDED & set(request.headers.keys()))


def keep_cookies() -> None:
    """Set any missing cookie that names this browser. Call it before storing anything."""
    if any(token != request.cookies.get(name) for name, token in _tokens().items()):
        renew_cookies()


def renew_cookies() -> None:
    if not current_app.config["HOUSEHOLD"]:
        for name, token in _tokens().items():
            set_lasting_cookie(name, token)


def _tokens() -> dict[str, str]:
    if "tokens" not in g:
        sent = {name: request.cookies.get(name, "") for name in _COOKIES}
        g.tokens = {
            name: token if re.fullmatch("[0-9a-f]{32}", token) else secrets.token_hex(16)
            for name, token in sent.items()
        }
    tokens: dict[str, str] = g.tokens
    return tokens
