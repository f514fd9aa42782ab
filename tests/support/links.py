"""Making, following and withdrawing the private links to a shelf."""

from urllib.parse import urlsplit


def link_of(visitor):
    return urlsplit(visitor.open("/games/link").select_one("[data-shelf-link]")["href"]).path


def follow(visitor, link, **fields):
    token = visitor.open("/play/tactics/new").fields()["csrf_token"]
    return visitor.post(link, {"csrf_token": token} | fields)


def post(visitor, action):
    return follow(visitor, f"/games/link/{action}")
