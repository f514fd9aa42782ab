"""Installed outside the checkout, the command plays a whole game with its templates and styles."""

import re
import subprocess
import sys
import tarfile
import tomllib

import pytest

from tests.support.server import CHECKOUT, Server, remote_visitor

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


def test_all_that_the_app_imports_is_declared():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"[\w-]+", each)[0].replace("-", "_") for each in project["dependencies"]}
    source = "\n".join(file.read_text("utf-8") for file in CHECKOUT.glob("app/**/*.py"))
    imported = set(re.findall(r"^\s*(?:from (\w+)\S* import|import (\w+))", source, re.MULTILINE))
    names = {name for pair in imported for name in pair if name}
    assert names - sys.stdlib_module_names - {"app", "_typeshed"} == declared - {"jinja2"}
