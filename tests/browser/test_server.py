"""What the server holds, does and asks, seen from inside it."""

import http.client
import json
import sys
import time

import pytest
from driving import Tab, serving
from helpers import INPUTS
from playwright.sync_api import expect

# Both of Streamlit's look-ups are mocked, so nothing can be sent. The steps are slow to export.
WATCHED = """
import gc, json, pathlib, sys, threading, time
from streamlit import net_util, runtime
asked, report = [], pathlib.Path(sys.argv.pop(1))
net_util.get_external_ip = net_util.get_internal_ip = lambda: asked.append(1)

def watch():
    from ui.state import pool
    while True:
        time.sleep(0.1)
        if (question := report.with_suffix(".ask")).exists():
            kinds = [type(each).__name__ for each in gc.get_objects()]
            held = sum(map(kinds.count, ("Shelf", "UploadedFileRec", "UploadedFile")))
            report.write_text(json.dumps([len(asked), held, len(pool._running)]))
            question.unlink()

from engine.commands.main import main
from ui.shell import exports
exports._document = lambda *_: time.sleep(100)
threading.Thread(target=watch, daemon=True).start()
main()
"""


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    """The address, and a look at its outside look-ups, the things it holds, and its jobs."""
    folder = tmp_path_factory.mktemp("watched")

    def look():
        (folder / "report.ask").touch()
        while (folder / "report.ask").exists():
            time.sleep(0.05)
        counts = json.loads((folder / "report").read_text())
        return dict(zip(("asked", "held", "jobs"), counts, strict=True))

    with serving(folder / "log", [sys.executable, "-c", WATCHED, folder / "report"]) as (
        address,
        _,
    ):
        yield address, look
    assert "Traceback" not in (folder / "log").read_text()


def test_an_origin_unlike_the_host_is_refused_with_no_look_up(watched):
    address, look = watched
    connection = http.client.HTTPConnection(address.removeprefix("http://"))
    headers = {"Origin": "http://class.example", "Connection": "Upgrade", "Upgrade": "websocket"}
    headers |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "A" * 22 + "=="}
    connection.request("GET", "/_stcore/stream", headers=headers)
    assert connection.getresponse().status == 403
    assert look()["asked"] == 0


def test_an_export_ends_on_cancel_and_all_is_freed_with_its_tab(watched, browser):
    address, look = watched
    tab = Tab(browser, address).open("data?lang=en")
    tab.upload("t.csv", (INPUTS / "text-id.csv").read_bytes()).click("Grow")
    tab.menu("share").text("Download").click()
    expect(tab.text("Making the file…")).to_be_visible()
    assert look()["jobs"] == 1
    expect(tab.click("Cancel")[".ss-notices"]).to_contain_text("Cancelled")
    assert tab.press().step == "r/node" and look()["jobs"] == 0
    tab.menu("share").text("Download").click()
    expect(tab.text("Cancel")).to_be_visible()
    assert look()["held"] > 0
    tab.context.close()
    assert any(time.sleep(0.5) or not any(look().values()) for _ in range(40)), look()
