"""Firefox and WebKit, each told what to do in WebDriver's commands.

Playwright drives only its own builds of these two. Each is given a proxy that refuses every
connection, so nothing that the browser itself asks for can leave the machine.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from driving import free_port, wait_for
from helpers import ROOT, require

PROBES = (ROOT / "tests" / "probes.js").read_text(encoding="utf-8")
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
RIGHT, ENTER = "\ue014", "\ue007"
# Marionette's name for each command, and its path in WebDriver's HTTP protocol.
PATHS = {
    "Navigate": "url",
    "Back": "back",
    "Refresh": "refresh",
    "SetWindowRect": "window/rect",
    "ExecuteAsyncScript": "execute/async",
    "PerformActions": "actions",
    "FindElement": "element",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
}


class Window:
    def __init__(self, command):
        self.command = command

    def evaluate(self, expression):
        script = f"""if (!window.probes) {{ {PROBES} }}
            (async () => {expression})().catch(String).then(arguments[0]);"""
        return self.command("ExecuteAsyncScript", script=script, args=[])

    def settle(self):
        faults = self.evaluate("probes.settle()")
        assert not faults, faults
        return self

    def do(self, command, **parameters):
        self.command(command, **parameters)
        return self.settle()

    def resize(self, width, height):
        """To this size inside its frame."""
        across, down = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.command("SetWindowRect", width=width + across, height=height + down)

    def find(self, selector):
        return self.command("FindElement", using="css selector", value=selector)[ELEMENT]

    def click(self, selector):
        return self.do("ElementClick", id=self.find(selector))

    def type(self, selector, text):
        return self.do("ElementSendKeys", id=self.find(selector), text=text)

    def press(self, keys):
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        return self.do("PerformActions", actions=[{"type": "key", "id": "k", "actions": strokes}])

    def text(self, selector):
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).textContent")


@contextmanager
def running(command, folder, **variables):
    """With `folder` as its home."""
    homes = {f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")}
    environment = os.environ | homes | {"HOME": str(folder)} | variables
    with (
        (folder / "log").open("a") as log,
        subprocess.Popen(command, env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def dead_port():
    with socket.socket() as bound:  # ours, and not listening
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


@contextmanager
def firefox(folder):
    names = (os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    path, port = next(filter(None, map(shutil.which, names)), None), free_port()
    require(path, "Firefox on the PATH, or named by FIREFOX")
    with dead_port() as proxy:
        preferences = {
            "marionette.port": port,
            "network.proxy.type": 1,
            **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
            **{f"network.proxy.{kind}_port": proxy for kind in ("http", "ssl")},
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.forceResolve": "127.0.0.1",
            "network.dns.native_https_query": False,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "dom.ipc.processPrelaunch.enabled": False,
        }
        lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items())
        (folder / "user.js").write_text("".join(lines))
        command = [path, "--headless", "--marionette", "--no-remote", "--profile", folder]
        with running(command, folder), _connected(port) as stream:

            def received():
                return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1), b":")))))

            def send(name, **parameters):
                name = name if ":" in name else f"WebDriver:{name}"
                message = json.dumps([0, 1, name, parameters]).encode()
                stream.write(b"%d:%s" % (len(message), message))
                stream.flush()
                _, _, error, result = received()
                assert not error, error
                return result.get("value") if result else None

            received()  # its greeting
            send("NewSession", timeouts={"script": 60_000})
            yield Window(send)


def _connected(port):
    for _ in range(600):
        try:
            with socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
                return connection.makefile("rwb")
        except ConnectionRefusedError:
            time.sleep(0.1)
    raise TimeoutError("Firefox did not start")


@contextmanager
def webkit(folder):
    require(all(map(shutil.which, ("WebKitWebDriver", "Xvfb"))), "WebKitWebDriver and Xvfb")
    port = free_port()
    url = f"http://127.0.0.1:{port}"

    def request(method, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        try:
            with build_opener(ProxyHandler({})).open(
                Request(url + path, data, method=method), timeout=120
            ) as reply:
                return json.load(reply)["value"]
        except HTTPError as error:
            raise AssertionError(error.read()) from None

    def send(name, **parameters):
        return request("POST", f"{session}/{PATHS[name].format(**parameters)}", parameters)

    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1000x24"]
    with dead_port() as proxy, subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        display = {
            "DISPLAY": f":{xvfb.stdout.readline().strip()}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        refused = dict.fromkeys(("httpProxy", "sslProxy"), f"127.0.0.1:{proxy}")
        wanted = {
            "proxy": {"proxyType": "manual", "noProxy": ["127.0.0.1"], **refused},
            "timeouts": {"script": 60_000},
        }
        try:
            with running(["WebKitWebDriver", f"--port={port}"], folder, **display):
                wait_for(f"{url}/status")
                made = request("POST", "/session", {"capabilities": {"alwaysMatch": wanted}})
                session = f"/session/{made['sessionId']}"
                try:
                    yield Window(send)
                finally:
                    request("DELETE", session)
        finally:
            xvfb.terminate()
