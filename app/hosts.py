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
    return bool(one_word or name.endswith(_HOME_SUFFIXES) or _address(name)) or is_own_name(name)


def is_loopback(name: str) -> bool:
    """Whether it leads every device to itself."""
    if address := _address(name):
        return address.is_loopback or address.is_unspecified
    return name.rpartition(".")[2] == "localhost"


def is_own_name(name: str) -> bool:
    return name in _own_names()


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


@cache
def _own_names() -> set[str]:
    return {socket.gethostname().lower(), socket.getfqdn().lower()}
