"""The real `tactics` command in a process of its own, on loopback."""

import http.client
import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from werkzeug import Client, Request, Response

from tests.support.visitor import Visitor

CHECKOUT = Path(__file__).parents[2]
TACTICS = (sys.executable, "-m", "app")
KEY = "a-key-for-tests-that-guards-nothing"
# A busy test machine must not look like a slow database. Tests say when a waiting save is tried.
PATIENT = {"PLAY_TIMEOUT": 20, "DATABASE_TIMEOUT": 20, "SAVE_RETRY": 3600}


def environment(**settings):
    """This process's environment, with these settings in place of any that it has."""
    ours = {name: value for name, value in os.environ.items() if not name.startswith("TACTICS_")}
    return ours | {f"TACTICS_{name}": str(value) for name, value in settings.items()}


class Server:
    def __init__(self, *arguments, command=TACTICS, cwd=CHECKOUT, **settings):
        self.process = subprocess.Popen(
            [*command, "--port", "0", *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=cwd,
            env=environment(**settings),
        )
        self.output = ""

    def ready(self):
        for line in self.process.stdout:
            self.output += line
            if "Ctrl-C" in line:
                self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.output)[1])
                return self
        raise AssertionError(f"The server did not start:\n{self.output}")

    def stop(self, signal=None):
        """End the process, by force unless a signal is given, and give its exit status."""
        if not self.process.stdout.closed:
            self.process.send_signal(signal) if signal else self.process.kill()
            self.output += self.process.communicate(timeout=30)[0]
        return self.process.returncode

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def __enter__(self):
        return self.ready()

    def __exit__(self, *_):
        self.stop()


def remote_visitor(connect, mode="tactics"):
    """A Visitor each of whose requests goes over a connection that `connect` makes."""

    @Request.application
    def forward(request):
        headers = {name: value for name, value in request.headers if name != "Host"}
        with closing(connect()) as connection:
            connection.request(request.method, request.full_path, request.get_data(), headers)
            answer = connection.getresponse()
            return Response(answer.read(), answer.status, answer.getheaders())

    return Visitor(Client(forward), mode)
