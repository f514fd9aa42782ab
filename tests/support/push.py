"""A push service on loopback, which checks each message's signature and decrypts it."""

import json
import os
import queue
import ssl
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from uuid import uuid4

import http_ece
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature


def _encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _decoded(text):
    return urlsafe_b64decode(text + "==")


class PushService:
    def __init__(self, folder):
        self.certificate = folder / "push-service.pem"
        self.certificate.write_bytes(_self_signed())
        self.answer = 201, {}
        self.may_answer = threading.Event()
        self.may_answer.set()
        self.requests = queue.Queue()
        self._browsers = {}
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                service.requests.put((self.path, self.headers, body))
                service.may_answer.wait(30)
                self.send_response(service.answer[0])
                for header in {"Content-Length": "0", **service.answer[1]}.items():
                    self.send_header(*header)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate)
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.host = f"127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()

    def subscribe(self, name, server_key):
        """Gives what a browser would post."""
        key, secret, path = ec.generate_private_key(ec.SECP256R1()), os.urandom(16), f"/{uuid4()}"
        self._browsers[path] = name, key, secret, server_key
        point = key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        endpoint = f"https://{self.host}{path}"
        return {"endpoint": endpoint, "p256dh": _encoded(point), "auth": _encoded(secret)}

    def take(self):
        """Waits for the next message. Gives the name of its subscriber, and what it says."""
        path, headers, body = self.requests.get(timeout=30)
        name, key, secret, server_key = self._browsers[path]
        self._check_signature(headers["Authorization"], server_key)
        assert int(headers["TTL"]) > 0
        return name, json.loads(http_ece.decrypt(body, private_key=key, auth_secret=secret))

    def _check_signature(self, authorization, server_key):
        token, key = (it.strip()[2:] for it in authorization.removeprefix("vapid ").split(","))
        assert key == server_key
        signed, _, signature = token.rpartition(".")
        halves = (int.from_bytes(it) for it in (_decoded(signature)[:32], _decoded(signature)[32:]))
        public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(key))
        public.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(_decoded(signed.partition(".")[2]))
        assert (claims["aud"], claims["sub"][:8]) == (f"https://{self.host}", "https://")
        assert time.time() < claims["exp"] <= time.time() + 24 * 3600


def _self_signed():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=A push service for tests")
    day, loopback = timedelta(days=1), x509.IPAddress(ip_address("127.0.0.1"))
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([loopback]), critical=False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + builder.sign(key, hashes.SHA256()).public_bytes(pem)
