"""Installed outside the checkout, the command plays a whole game with its templates and styles."""

import os
import re
import subprocess
import sys
import tarfile
import tomllib

import pytest

from tests.support.server import CHECKOUT, Server, remote_visitor
from tests.support.uploads import bring_in, workbook

pytestmark = pytest.mark.slow


def run(*command):
    subprocess.run(command, check=True)


@pytest.fixture
def wheel(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, CHECKOUT)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        assert not [name for name in sdist.getnames() if "/instance/" in name]
    return next(tmp_path.glob("tactics_dice-*.whl"))


@pytest.fixture
def git_url():
    if not (CHECKOUT / ".git").exists():
        pytest.fail("install from git: run the tests in a clone")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_an_installed_copy_plays_a_whole_game(request, tmp_path, monkeypatch, source):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--quiet", "--no-compile", request.getfixturevalue(source))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    with Server(command=[venv / "bin/tactics"], cwd=tmp_path) as server:
        visitor = remote_visitor(server.connect)
        visitor.start()
        for named in visitor.finish().select("link"):
            assert visitor.client.get(named["href"]).status_code == 200
        assert "Kleine Straße" in visitor.client.get("/", headers={"Accept-Language": "de"}).text
    assert list((tmp_path / "home").rglob("tactics-dice/secret_key"))


def manual(heading):
    """The commands under that heading of the manual, as they are written."""
    section = (CHECKOUT / "docs/backups.md").read_text("utf-8").split(f"## {heading}\n")[1]
    return re.findall("```sh\n(.*?)```", section.split("\n## ")[0], re.DOTALL)


def test_the_manuals_commands_back_up_restore_and_move_an_installed_copy(
    wheel, tmp_path, monkeypatch
):
    run(sys.executable, "-m", "venv", venv := tmp_path / "venv")
    run(venv / "bin/pip", "install", "--quiet", "--no-compile", wheel)
    monkeypatch.setenv("PATH", str(venv / "bin"), prepend=os.pathsep)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.chdir(tmp_path)

    def shell(commands):
        return subprocess.check_output(["sh", "-ec", commands], text=True)

    monkeypatch.setenv("HOME", str(tmp_path / "old"))
    assert shell("tactics --version").startswith("Tactics, version ")
    with Server(command=["tactics"], cwd=tmp_path) as server:
        assert f"kept in {tmp_path}/old/" in server.output
        visitor = remote_visitor(server.connect)
        bring_in(visitor, workbook(Scores=[["Date", "Ann"], ["2021-12-25", 245]]))
        games = visitor.shelf()
        assert "Backed up 1 game " in shell(*manual("Backing up"))
        leaving, arriving = manual("Moving to another machine")
        shell(leaving)
    assert "saved in" in shell(*manual("Restoring"))
    monkeypatch.setenv("HOME", str(tmp_path / "new"))
    link = shell(arriving).split()[-1]
    with Server("--public", command=["tactics"], cwd=tmp_path) as server:
        (visitor := remote_visitor(server.connect)).open(link)
        visitor.tap("main form button")
        assert visitor.shelf() == games


def test_systemd_accepts_the_unit():
    unit = CHECKOUT / "docs/tactics.service"
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, unit.name in checked.stderr) == (0, False), checked.stderr


def test_all_that_the_app_imports_is_declared():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    listed = project["dependencies"] + project["optional-dependencies"]["push"]
    declared = {re.match(r"[\w-]+", each)[0].replace("-", "_") for each in listed}
    source = "\n".join(file.read_text("utf-8") for file in CHECKOUT.glob("app/**/*.py"))
    imported = set(re.findall(r"^\s*(?:from (\w+)\S* import|import (\w+))", source, re.MULTILINE))
    names = {name for pair in imported for name in pair if name}
    ours, renamed = {"app", "_typeshed"}, {"bs4": "beautifulsoup4"}
    needed = {renamed.get(name, name) for name in names - sys.stdlib_module_names - ours}
    assert needed == declared - {"jinja2"}
