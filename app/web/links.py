"""Addresses for another phone to open, and their QR codes."""

from typing import Literal, NamedTuple
from urllib.parse import urlsplit

import segno
from flask import current_app, request
from markupsafe import Markup

from app.hosts import host_name, is_loopback, is_own_name
from app.lan import EVERYWHERE, home_addresses
from app.web import owner


class Link(NamedTuple):
    address: str
    lacks: Literal["lan", "network"] | None = None  # Why no other device can open it.

    @property
    def qr(self) -> Markup:
        """The theme gives its colours."""
        drawn = segno.make(self.address, micro=False).svg_inline(omitsize=True, svgclass="qr")
        return Markup(drawn)


def for_other_phones(path: str) -> Link:
    """Under the address of this request, unless that means something only on this machine."""
    name, here = host_name(request.host), request.host_url.rstrip("/") + path
    if current_app.config.get("LISTENS_ON") != EVERYWHERE or owner.is_proxied():
        return Link(here, "lan" if is_loopback(name) else None)
    if not (is_loopback(name) or is_own_name(name)):
        return Link(here)
    if not (addresses := home_addresses()):
        return Link(here, "network")
    port = urlsplit(here).port
    return Link(f"http://{addresses[0]}{f':{port}' if port else ''}{path}")
