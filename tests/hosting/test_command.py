import errno
import mimetypes
import os
import signal
import socket
import stat
import subprocess
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import ifaddr
import pytest

from app import create_app
from app.cli.command import announce
from app.cli.server import listen
from app.settings import BadSetting
from tests.support.server import CHECKOUT, TACTICS, Server, environment, remote_visitor


def refusal(instance, *arguments, **settings):
    """The one line with which the command declines to start."""
    done = subprocess.run(
        [*TACTICS, "--instance", instance, "--port", "0", *arguments],
        capture_output=True,
        text=True,
        cwd=CHECKOUT,
        env=environment(**settings),
        timeout=30,
    )
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.slow
def test_a_killed_server_loses_no_game_and_keeps_its_private_key(tmp_path):
    visitor = remote_visitor(lambda: server.connect())
    with Server("--instance", tmp_path) as server:
        visitor.start()
        visitor.roll()
        visitor.hold(2)
    with Server("--instance", tmp_path) as server:
        assert (visitor.roll().held, visitor.page.hook("rolls")) == ([2], "2")
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


@pytest.mark.slow
def test_a_port_in_use_gets_one_line_that_says_what_to_do(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(tmp_path, "--port", str(port))
    assert f"Port {port} is in use" in line
    assert "--port" in line


@pytest.mark.parametrize(
    ("settings", "allowed"),
    [
        ({"TRUSTED_PROXY": "my proxy"}, "IP address"),
        ({"URL_PREFIX": "dice"}, "like /dice"),
        ({"MAX_GAMES": "many"}, "whole number"),
        ({"DATABASE_URL": "mysql://ann:secret@localhost/games"}, "postgresql://"),
        ({"DATABASE_URL": "secret"}, "postgresql://"),
        ({"TRUSTED_HOSTS": "*.example.org"}, "whole host names"),
        ({"PLAY_TIMEOUT": "soon"}, "number of seconds"),
        ({"LAN": "perhaps"}, "not a valid boolean"),
    ],
)
@pytest.mark.slow
def test_a_bad_setting_stops_the_start_with_one_line(tmp_path, settings, allowed):
    line = refusal(tmp_path, **settings)
    assert allowed in line
    assert "secret" not in line


@pytest.mark.slow
def test_an_instance_that_is_no_folder_stops_the_start(tmp_path):
    (tmp_path / "file").touch()
    assert "a folder that you can write to" in refusal(tmp_path / "file")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.slow
def test_a_signal_stops_the_server_cleanly_and_the_log_holds_no_secret(tmp_path, stop):
    with Server("--instance", tmp_path) as server:
        visitor = remote_visitor(server.connect)
        visitor.start()
        visitor.take_turn()
        visitor.move("roll", csrf_token="forged")
        assert server.stop(stop) == 0
    for unwanted in ("Traceback", visitor.cookie, (tmp_path / "secret_key").read_text()):
        assert unwanted not in server.output


def test_lan_says_that_it_listens_and_prints_a_qr_code(tmp_path):
    with Server("--instance", tmp_path, "--lan", "--host", "127.0.0.1") as server:
        assert remote_visitor(server.connect).open().status == 200
    assert "home network" in server.output
    assert "shares one shelf" in server.output
    assert len(server.output.splitlines()) > 15


@pytest.mark.parametrize(
    "virtual",
    ["docker0", "bridge100", "VMware Virtual Ethernet Adapter for VMnet8", "vEthernet (WSL)"],
)
def test_lan_offers_the_wifi_address_before_any_other(monkeypatch, capsys, virtual):
    addresses = {"lo": "127.0.0.1", virtual: "192.168.9.1", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1",))])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    announce("0.0.0.0", 5000, "", lan=True, public=False)
    assert "open http://10.0.0.7:5000/ or" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [("Content-Length", 10**9, 413), ("Cookie", "x" * 66_000, 431)],
    ids=["body", "headers"],
)
@pytest.mark.slow
def test_a_request_far_past_the_limits_is_refused_without_its_body(tmp_path, header, value, status):
    with Server("--instance", tmp_path) as server, closing(server.connect()) as connection:
        connection.putrequest("POST", "/play/tactics/start")
        connection.putheader(header, value)
        connection.endheaders()
        assert connection.getresponse().status == status


@pytest.mark.parametrize("code", [errno.EADDRINUSE, errno.EACCES])
def test_with_no_port_given_the_next_free_one_is_taken(monkeypatch, code):
    def bind(address, **_):
        if address[1] < 5002:
            raise OSError(code, "taken")
        return address

    monkeypatch.setattr(socket, "create_server", bind)
    assert listen("127.0.0.1", None) == ("127.0.0.1", 5002)
    with pytest.raises(BadSetting, match="Port 5000 is in use"):
        listen("127.0.0.1", 5000)


def test_it_starts_without_hard_links_and_serves_scripts_whatever_windows_says(
    tmp_path, monkeypatch
):
    monkeypatch.delattr(os, "link")
    mimetypes.add_type("text/plain", ".js")
    app = create_app({"INSTANCE": tmp_path})
    with app.test_client().get(f"{app.static_url_path}/js/main.js") as script:
        assert script.mimetype == "text/javascript"


@pytest.mark.slow
def test_with_few_files_allowed_more_connections_wait_and_none_fails(tmp_path):
    command = ("sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", *TACTICS)
    with Server("--instance", tmp_path, command=command) as server, ExitStack() as stack:
        connections = [stack.enter_context(closing(server.connect())) for _ in range(300)]
        for connection in connections:
            connection.connect()
        for connection in connections:
            connection.request("GET", "/games")
            assert connection.getresponse().status == 200
            connection.close()


@pytest.mark.slow
def test_make_names_a_python_that_is_too_old_and_then_works_with_a_newer_one(tmp_path):
    def make(python):
        target = ["make", "-f", CHECKOUT / "Makefile", ".venv/.python", f"PYTHON={python}"]
        return subprocess.run(target, cwd=tmp_path, capture_output=True, text=True)

    old = tmp_path / ".venv/bin/python"
    old.parent.mkdir(parents=True)
    pretend = "import sys; sys.version_info = (3, 9); exec(sys.argv[2])"
    old.write_text(f"#!/bin/sh\nexec {sys.executable} -c '{pretend}' \"$@\"\n")
    old.chmod(0o755)
    assert make(old).stderr.startswith("Tactics needs Python 3.11 or later.")
    assert make(sys.executable).returncode == 0
    assert (tmp_path / ".venv/bin/pip").exists()
