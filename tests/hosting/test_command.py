import signal
import socket
import stat
import subprocess
from contextlib import closing
from types import SimpleNamespace

import ifaddr
import pytest

from app import cli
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


def test_a_killed_server_loses_no_game_and_keeps_its_private_key(tmp_path):
    visitor = remote_visitor(lambda: server.connect())
    with Server("--instance", tmp_path) as server:
        visitor.start()
        visitor.roll()
        visitor.hold(2)
    with Server("--instance", tmp_path) as server:
        assert (visitor.roll().held, visitor.page.hook("rolls")) == ([2], "2")
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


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
        ({"LAN": "perhaps"}, "not a valid boolean"),
    ],
)
def test_a_bad_setting_stops_the_start_with_one_line(tmp_path, settings, allowed):
    line = refusal(tmp_path, **settings)
    assert allowed in line
    assert "secret" not in line


def test_an_instance_that_is_no_folder_stops_the_start(tmp_path):
    (tmp_path / "file").touch()
    assert "a folder that you can write to" in refusal(tmp_path / "file")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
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


def test_lan_offers_the_wifi_address_before_any_other(monkeypatch, capsys):
    addresses = {"lo": "127.0.0.1", "docker0": "192.168.9.1", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1",))])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    cli.announce("0.0.0.0", 5000, "", lan=True, public=False)
    assert "open http://10.0.0.7:5000/ or" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [("Content-Length", 10**9, 413), ("Cookie", "x" * 66_000, 431)],
    ids=["body", "headers"],
)
def test_a_request_far_past_the_limits_is_refused_without_its_body(tmp_path, header, value, status):
    with Server("--instance", tmp_path) as server, closing(server.connect()) as connection:
        connection.putrequest("POST", "/play/tactics/start")
        connection.putheader(header, value)
        connection.endheaders()
        assert connection.getresponse().status == status
