"""Web Push: where alerts may be sent, and sending one. It needs the `push` extra.

Its packages are imported on first use, as they would add half a second to every start.
"""

import logging
import re
from base64 import urlsafe_b64encode
from collections.abc import Collection
from importlib.util import find_spec

from app.storage.subscriptions import Subscription

IS_INSTALLED = find_spec("pywebpush") is not None

_SERVICES = re.compile(
    r"fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9.-]+\.(push\.apple\.com|notify\.windows\.com)"
)
# Stricter than a URL parser, so that no two libraries can disagree about its host.
_ENDPOINT = re.compile(r"https://([a-z0-9.-]+)(:[0-9]{1,5})?/[!-~]{0,2000}")
_TIMEOUT = 10  # Seconds.
_KEPT_FOR = 7 * 24 * 3600  # Seconds for which an alert waits for a phone that is off.

log = logging.getLogger(__name__)


def is_allowed(endpoint: str, further_hosts: Collection[str]) -> bool:
    """Whether an endpoint is at a known push service. The browser could name any machine."""
    if not (found := _ENDPOINT.fullmatch(endpoint)):
        return False
    host, port = found[1], found[2] or ":443"
    is_known = bool(_SERVICES.fullmatch(host)) and port == ":443"
    return is_known or host in further_hosts or host + port in further_hosts


def new_key() -> str:
    from py_vapid import Vapid

    (key := Vapid()).generate_keys()
    return str(key.private_pem().decode())


def public_key(private: str) -> str:
    """The public half of the key, in the form that a browser's `subscribe` takes."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    key = Vapid.from_pem(private.encode()).public_key
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


class Gone(Exception):
    """The push service no longer has that subscription."""


def send(to: Subscription, message: str, topic: str, key: str) -> None:
    """Tries once, and logs any failure. A later message of one topic replaces one that waits."""
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    signer = Vapid.from_pem(key.encode())
    signer.conf = {"no-strict": True}  # Or it would refuse to name a site whose host is one word.
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            webpush(
                {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}},
                message,
                signer,
                {"sub": f"https://{to.host}"},
                timeout=_TIMEOUT,
                ttl=_KEPT_FOR,
                headers={"Topic": topic, "Urgency": "high"},
                requests_session=session,
            )
        except (WebPushException, requests.RequestException, ValueError) as error:
            status = getattr(getattr(error, "response", None), "status_code", None)
            if status in (404, 410):
                raise Gone from None
            # The error's own text would put the endpoint, which is a secret, into the log.
            log.warning("An alert was not delivered: %s", status or type(error).__name__)
