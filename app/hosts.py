"""Host names that only someone at home can have given this machine."""

import ipaddress
import socket
from functools import cache
from urllib.parse import urlsplit

_HOME_SUFFIXES = (
    *(".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa"),
    *(".internal", ".intranet", ".private", ".fritz.box"),
)


def host_name(text: str) -> str:
    """The bare name in a Host header or an address, as browsers send it. Empty if there is none."""
    try:
        name = urlsplit(text if "//" in text else f"//{text}").hostname or ""
        return name.removesuffix(".").encode("idna").decode()
    except ValueError:
        return ""


def is_at_home(name: str) -> bool:
    one_word = name and "." not in name
    return bool(one_word or name.endswith(_HOME_SUFFIXES) or _address(name)) or name in _own_names()


def is_loopback(name: str) -> bool:
    """Whether this name means "this machine" on every device, so that no phone can use it."""
    if address := _address(name):
        return address.is_loopback or address.is_unspecified
    return name.rpartition(".")[2] == "localhost"


def is_named_after_this_machine(name: str) -> bool:
    own = socket.gethostname().lower().partition(".")[0]
    return name in (own + suffix for suffix in ("", *_HOME_SUFFIXES))


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


@cache
def _own_names() -> set[str]:
    """This machine's host names. They are looked up last, as `getfqdn` can take 30 s on a Mac."""
    return {socket.gethostname().lower(), socket.getfqdn().lower()}
