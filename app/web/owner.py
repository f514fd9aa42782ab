"""Who is asking: whose shelf this is, and whether it may open under this address."""

import hashlib
import re
import secrets

from flask import current_app, g, request

from app.hosts import host_name, is_at_home
from app.web.cookies import set_lasting_cookie

_HOUSEHOLD = "household"
_COOKIE = "tactics_owner"
_FORWARDED = {"X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"}


def key() -> str:
    """The owner's cookie is random and unsigned, so a shelf outlives a change of secret key."""
    if current_app.config["HOUSEHOLD"]:
        return _HOUSEHOLD
    # Hashed, so that a copy of the database opens nobody's shelf.
    return hashlib.sha256(token().encode()).hexdigest()[:32]


def may_open_shelf() -> bool:
    """Any site can point a name of its own at a home address, and its pages would be let in."""
    config = current_app.config
    if not config["HOUSEHOLD"] or is_proxied():
        return True
    name = host_name(request.headers.get("Host", ""))  # Werkzeug's own drops one with a `_`.
    return name in config["SHELF_HOSTS"] or is_at_home(name)


def is_proxied() -> bool:
    """Waitress removes these headers from any request that is not the trusted proxy's."""
    return bool(current_app.config.get("BEHIND_PROXY") and _FORWARDED & set(request.headers.keys()))


def keep_cookie() -> None:
    if token() != request.cookies.get(_COOKIE):
        renew_cookie()


def renew_cookie() -> None:
    if not current_app.config["HOUSEHOLD"]:
        set_lasting_cookie(_COOKIE, token())


def become(other_token: str) -> None:
    g.owner_token = other_token
    renew_cookie()


def token() -> str:
    """Whoever has it has the shelf."""
    if "owner_token" not in g:
        sent = request.cookies.get(_COOKIE, "")
        g.owner_token = sent if re.fullmatch("[0-9a-f]{32}", sent) else secrets.token_hex(16)
    return str(g.owner_token)
