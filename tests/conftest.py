import os
import shutil

import pytest
from driving import QUIET, Tab, serving
from helpers import require
from playwright.sync_api import sync_playwright

from engine.commands.main import main


def pytest_addoption(parser):
    about = "walk every Textbook lesson at every size, in both languages and as a deck (slow)"
    parser.addoption("--every-example", action="store_true", help=about)
    parser.addoption("--browser-walks", type=int, default=2, help="and how many in a browser")
    parser.addoption("--mixes", type=int, default=40, help="how many mixes of settings to draw")
    parser.addoption("--walks", type=int, default=20, help="how many random walks to take")


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    require(path, "Chromium on the PATH, or named by CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "log"
    with serving(log) as (address, _):
        yield address
    assert "Traceback" not in log.read_text()


@pytest.fixture
def new_tab(browser, server):
    tabs = []

    def opened(*size, **options):
        tabs.append(Tab(browser, server, *size, **options))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.context.close()
        assert tab.requests <= {"127.0.0.1", None}, "a request left the machine"


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def run(capsys):
    """The command, in English: its status, its output and its notices."""

    def run_(line, *more):
        status = main([*line.split(), *map(str, more), "--lang", "en"])
        return status, *capsys.readouterr()

    return run_
