"""Addresses for another phone to open, and their QR codes."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

import segno
from flask import current_app, request
from markupsafe import Markup

from app.hosts import host_name, is_loopback, is_named_after_this_machine
from app.lan import EVERYWHERE, home_addresses
from app.web import owner


class Link(NamedTuple):
    address: str
    lacks: Literal["lan", "network"] | None = None  # Why no other device can open it.

    @property
    def qr(self) -> Markup:
        return _qr(self.address)


@lru_cache(maxsize=64)  # A whole room asks for the same one.
def _qr(address: str) -> Markup:
    """A QR code in SVG. It has its own white ground, so that a forced dark mode cannot spoil it."""
    code = segno.make(address, micro=False)
    return Markup(code.svg_inline(omitsize=True, svgclass="qr", light="#fff"))


def host() -> str:
    """The request's host and port. Werkzeug's own is empty for a name with a `_` in it."""
    sent = request.headers.get("Host", "")
    return request.host or (sent if re.fullmatch(r"[\w.-]+(:\d{1,5})?", sent) else "")


def absolute(path: str) -> str:
    return f"{request.scheme}://{host()}{path}"


def for_other_phones(path: str) -> Link:
    """The address at which another phone can open this path.

    That is the request's own, unless it means something only on this machine.
    """
    name, here = host_name(host()), absolute(path)
    if current_app.config.get("LISTENS_ON") != EVERYWHERE or owner.is_proxied():
        return Link(here, "lan" if is_loopback(name) else None)
    if not (is_loopback(name) or is_named_after_this_machine(name)):
        return Link(here)
    if not (addresses := home_addresses()):
        return Link(here, "network")
    port = urlsplit(here).port
    return Link(f"http://{addresses[0]}{f':{port}' if port else ''}{path}")
