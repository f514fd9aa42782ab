"""How the session cookie, and those beside it, are written and read."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any

from flask import Flask, Request, Response, after_this_request, request
from flask.json.tag import TaggedJSONSerializer
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature

_LIFETIME = timedelta(days=400)  # The longest that browsers allow.


class _Utf8Json(TaggedJSONSerializer):
    """Flask escapes an emoji as twelve bytes, and twelve names of those overflow the cookie."""

    def dumps(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def loads(self, value: str) -> Any:
        return json.loads(value)


class _Cookie(SecureCookieSessionInterface):
    """Follows the request, so that one app serves plain http at home and https under a prefix."""

    serializer = _Utf8Json()

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Flask would check the cookie's age, and drop a game if the clock steps back."""
        signer = self.get_signing_serializer(app)
        assert signer
        try:
            return self.session_class(
                signer.loads(request.cookies.get(self.get_cookie_name(app), ""))
            )
        except BadSignature:
            return self.session_class()

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime:
        return datetime.now(UTC) + _LIFETIME

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return _path()


def init_app(app: Flask) -> None:
    app.session_interface = _Cookie()
    app.config.update(
        SESSION_COOKIE_NAME="tactics",
        SESSION_COOKIE_SAMESITE="Lax",
        # Or a slow GET would put an older cookie back and undo a move. flash() would do the same.
        SESSION_REFRESH_EACH_REQUEST=False,
    )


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
