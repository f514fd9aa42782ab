"""How the session cookie, and those beside it, are written and read."""

import hashlib
import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from flask import Flask, Request, Response, after_this_request, g, request, session
from flask.json.tag import TaggedJSONSerializer
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature, URLSafeTimedSerializer

from app import clock

_NAME = "tactics"
_LIFETIME = timedelta(days=400)  # The longest that browsers allow.
_RENEWED_AFTER = timedelta(hours=1)


class _Utf8Json(TaggedJSONSerializer):
    """JSON with emoji unescaped. Flask's takes twelve bytes for each, which overflows a cookie."""

    def dumps(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def loads(self, value: str) -> Any:
        return json.loads(value)


class _Cookie(SecureCookieSessionInterface):
    """The session cookie, whose path and Secure flag follow the request.

    Cookies ignore ports, so another Tactics on this host may have set one too. Ours is the one that
    our key has signed. If the usual name is taken, ours gets a name made from the key.
    """

    serializer = _Utf8Json()

    def __init__(self, app: Flask) -> None:
        self._signer = super().get_signing_serializer(app)

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        """Reuse one signer, where Flask would make a new one twice a request."""
        return self._signer

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        signer = self.get_signing_serializer(app)
        assert signer
        for name, value in request.cookies.items(multi=True):
            if name.partition("-")[0] == _NAME:
                with suppress(BadSignature):
                    # Flask would check its age too, and drop a game if the clock steps back.
                    values, signed_at = signer.loads(value, return_timestamp=True)
                    g.session_cookie, g.session_signed_at = name, signed_at.replace(tzinfo=None)
                    return self.session_class(values)
        key = hashlib.sha256(f"cookie {app.secret_key!r}".encode()).hexdigest()[:6]
        g.session_cookie = f"{_NAME}-{key}" if _NAME in request.cookies else _NAME
        return self.session_class()

    def get_cookie_name(self, app: Flask) -> str:
        return str(g.get("session_cookie", _NAME))

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime:
        return datetime.now(UTC) + _LIFETIME

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return _path()


def init_app(app: Flask) -> None:
    app.session_interface = _Cookie(app)
    app.config.update(
        SESSION_COOKIE_SAMESITE="Lax",
        # If a slow GET set the cookie, it could undo a move. That also rules out flash().
        SESSION_REFRESH_EACH_REQUEST=False,
    )


def renew_old_session() -> None:
    """Send an unchanged session again now and then, or it would lapse or keep an old key."""
    if "session_signed_at" in g and clock.now() > g.session_signed_at + _RENEWED_AFTER:
        session.modified = True


def set_lasting_cookie(name: str, value: str) -> None:
    """A cookie beside the session's, on the same terms but unsigned."""

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            name,
            value,
            max_age=_LIFETIME,
            path=_path(),
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response


def _path() -> str:
    return request.script_root or "/"
