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
    return (
        bool(one_word) or name.endswith(_HOME_SUFFIXES) or _is_address(name) or name in _own_names()
    )


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


@cache
def _own_names() -> set[str]:
    return {socket.gethostname().lower(), socket.getfqdn().lower()}
