"""Firefox and WebKit, under Selenium and on a screen of their own."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver

_QUIET_FIREFOX = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.dns.localDomains": "localhost",
    "network.dns.native-is-localhost": True,  # No name leads off this machine.
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "dom.push.connection.enabled": False,
}


@pytest.fixture
def screen(monkeypatch, tmp_path):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.fail("Firefox and WebKit tests: install xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        monkeypatch.setenv("DISPLAY", f":{xvfb.stdout.readline().strip()}")
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("SE_OFFLINE", "true")
        monkeypatch.setenv("SE_AVOID_STATS", "true")
        yield
        xvfb.terminate()


def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (program and (driver := shutil.which("geckodriver"))):
        pytest.fail("Firefox tests: install firefox-esr and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(program)
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (program and (driver := shutil.which("WebKitWebDriver"))):
        pytest.fail("WebKit tests: install webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver))


@pytest.fixture(params=[firefox, webkit])
def browser(request, screen):
    with request.param() as browser:
        browser.set_window_size(500, 800)
        browser.implicitly_wait(15)
        # There is no window manager to give it the focus.
        focus = "xdotool search --sync --onlyvisible --class . windowfocus"
        subprocess.run(focus.split(), check=True, timeout=30)
        yield browser
