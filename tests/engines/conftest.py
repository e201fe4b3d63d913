"""Firefox and WebKit, through Selenium, on an X server of their own."""

import os
import shutil
from glob import glob

import pytest
from PIL import ImageGrab
from selenium import webdriver

from tests.servers import WITHOUT_TIDYING, Process, Server, url_of_test_database

# Nothing that Firefox would fetch or report by itself.
QUIET = {
    "app.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,",
}


def program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"{names[0]} is not on PATH.")


class Screen(Process):
    """Xvfb picks a free display, and prints its number."""

    def __init__(self):
        super().__init__([program("Xvfb"), "-displayfd", 1, "-screen", 0, "1280x900x24"])

    def is_ready(self):
        self.display = next((f":{n}" for n in self.output.splitlines() if n.isdecimal()), "")
        return self.display

    def picture(self):
        """From the X server, as WebKit's own screenshots can hang."""
        return ImageGrab.grab(xdisplay=self.display)


def firefox(env):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    for name, value in QUIET.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=env))


def webkit(env):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser", *glob("/usr/lib/*/webkit2gtk-*/MiniBrowser"))  # noqa: PTH207
    options.add_argument("--automation")
    env |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # there is no GPU
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
    return webdriver.WebKitGTK(options, service)


@pytest.fixture(scope="package")
def screen():
    with Screen() as running:
        yield running


@pytest.fixture(scope="package")
def site(django_db_setup):
    with Server(command=WITHOUT_TIDYING, DATABASE_URL=url_of_test_database()) as running:
        yield running


@pytest.fixture(params=[firefox, webkit])
def engine(request, screen, site, transactional_db):
    with request.param(os.environ | {"DISPLAY": screen.display}) as driver:
        driver.set_window_rect(0, 0, 520, 880)
        yield driver
        driver.get("about:blank")
    assert not site.bugs
