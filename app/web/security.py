"""CSRF protection, the limit on bodies, and the headers on every answer."""

from flask import Flask, Response, abort, request
from flask_wtf import CSRFProtect

MAX_BODY = 16 * 1024
MAX_UPLOAD = 8 * 1024 * 1024  # A file to import, or its rows again in the form that confirms it.

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; manifest-src 'self'; connect-src 'self'; form-action 'self';"
    " base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HAVE_SECRET_ADDRESSES = {"shelf_link", "guests", "challenges"}


def init_app(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_BODY,
        WTF_CSRF_TIME_LIMIT=None,  # A game paused overnight must go on.
        WTF_CSRF_SSL_STRICT=False,  # The token is the guard; some browsers send no referrer.
        # Forms that were open during a change of key stay good. The last key signs.
        WTF_CSRF_SECRET_KEY=[*app.config["SECRET_KEY_FALLBACKS"], app.config["SECRET_KEY"]],
        WTF_I18N_ENABLED=False,
    )
    app.before_request(_refuse_large_bodies)
    CSRFProtect(app)
    app.after_request(_add_headers)


def _refuse_large_bodies() -> None:
    if request.endpoint == "adding.preview_or_confirm":
        request.max_content_length = request.max_form_memory_size = MAX_UPLOAD
    if (request.content_length or 0) > (request.max_content_length or 0):
        abort(413)


def _add_headers(response: Response) -> Response:
    if request.blueprint in _HAVE_SECRET_ADDRESSES:
        # Otherwise the request for each style and script would put the secret in a proxy's log.
        response.headers["Referrer-Policy"] = "strict-origin"
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if request.endpoint not in ("static", "stylesheet") or response.status_code >= 400:
        response.headers["Cache-Control"] = "no-store"
    return response
