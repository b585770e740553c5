"""The app on a loopback port, and a browser tab on it."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit
from urllib.request import ProxyHandler, build_opener

from helpers import ROOT

# The first three cost each new window a second. The list replaces Playwright's own, hence the rest.
UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "MediaRouter,DialMediaRouteProvider,Translate,OptimizationHints,HttpsUpgrades"
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--disable-features={UNUSED_FEATURES}",
]
FROM_CHECKOUT = [
    sys.executable,
    "-c",
    "from engine.commands.main import main; raise SystemExit(main())",
]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(log, command=FROM_CHECKOUT, folder=ROOT, port=None):
    """Yields the app's address and its process."""
    port = port or free_port()
    flags = ["serve", "--port", str(port), "--no-browser"]
    with (
        log.open("w") as output,
        subprocess.Popen([*command, *flags], cwd=folder, stdout=output, stderr=output) as server,
    ):
        try:
            wait_for(f"http://127.0.0.1:{port}/_stcore/health")
            yield f"http://127.0.0.1:{port}", server
        finally:
            server.terminate()


def wait_for(url):
    for _ in range(900):
        try:
            return build_opener(ProxyHandler({})).open(url).close()
        except OSError:
            time.sleep(0.1)
    raise TimeoutError(url)


class Tab:
    """`requests` collects the host of everything that the page asks for.

    One that is opened `beside` another is in the same browser, and shares what that keeps.
    """

    def __init__(self, browser, address, size=(1366, 768), beside=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        options = {"locale": "zh-CN", "viewport": viewport, **options}
        self.context = beside.context if beside else browser.new_context(**options)
        self.page, self.address = self.context.new_page(), address
        self.page.set_default_timeout(20_000)
        self.page.add_init_script(path=ROOT / "tests" / "probes.js")
        self.requests, self.errors = set(), []
        self.page.on("request", lambda request: self.requests.add(urlsplit(request.url).hostname))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, link=""):
        self.page.goto(f"{self.address}/{link}")
        return self.settle()

    def follow(self, link):
        """As a click on a link does, with no new load of the page."""
        self.page.evaluate("link => probes.follow(link)", link)
        return self.settle()

    def settle(self, pause=0):
        self.page.wait_for_timeout(pause)
        faults = self.page.evaluate("probes.settle()") + self.errors
        assert not faults, faults
        return self

    def press(self, key="ArrowRight", times=1):
        for _ in range(times):
            self.page.keyboard.press(key)
        return self.settle()

    def text(self, words):
        return self.page.get_by_text(words, exact=True).locator("visible=true").first

    def click(self, target):
        """By its words, or by a locator."""
        (self.text(target) if isinstance(target, str) else target).click()
        return self.settle()

    def menu(self, name):
        return self.click(self[f"[data-act=menu][data-with={name}]"].first)

    def box(self, label):
        return self.page.get_by_label(label, exact=True).first

    def choose(self, label, option):
        self.box(label).select_option(label=option)
        return self.settle()

    def type(self, label, words):
        self.box(label).fill(words)
        return self.press("Enter")

    def upload(self, name, data, position=0):
        """An uploader is made anew once its file is taken."""
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        chooser = self["input[type=file]"].nth(position).element_handle()
        chooser.set_input_files(file)
        self.page.wait_for_function("chooser => !chooser.isConnected", arg=chooser, timeout=90_000)
        return self.settle()

    def travel(self, way):
        """ "back", "forward" or "reload" """
        if way == "reload":
            self.page.reload()
        else:
            self.page.evaluate(
                """way => new Promise((done) => {
                    navigation.addEventListener("navigatesuccess", done, { once: true });
                    history[way]();
                })""",
                way,
            )
        return self.settle(30)

    def download(self, words):
        with self.page.expect_download() as started:
            self.text(words).click()
        return started.value.path().read_bytes()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    @property
    def headline(self):
        return self[".ss-headline"]

    @property
    def step(self):
        return self.headline.get_attribute("data-step")

    @property
    def link(self):
        return {k: v[0] for k, v in parse_qs(urlsplit(self.page.url).query).items()}

    def misfits(self, least=13):
        return self.page.evaluate(f"probes.misfits({least})")

    def walk(self):
        """Presses → to the end of the lesson, and yields the name of each step on the way."""
        while True:
            yield self.step
            before = self.link
            position, length = self[".ss-counter"].inner_text().split(" / ")
            self.press()
            if position == length and self.link == before:
                return
