"""From a key press to the painted step, in Chromium."""

from __future__ import annotations

import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from driving import QUIET, Tab, free_port, serving, wait_for
from playwright.sync_api import Page, sync_playwright

from .tables import noisy_table

PRESSES = 36
EMPTY_PAGE = """
import streamlit as st
if st.button("next", shortcut="Right"):
    st.session_state.n = st.session_state.get("n", 0) + 1
st.html(f'<p class="ss-counter">{st.session_state.get("n", 0)}</p>')
"""
# Until the counter has moved, the script has ended, all is drawn, and the next frame is painted.
# A press that only turns a panel's page sends nothing, and is not timed.
TIMER = """() => { const sent = window.splitsteps?.count;
window.timing = new Promise((done) => addEventListener("keydown", async () => {
  if (window.splitsteps && splitsteps.count === sent) return done(null);
  const started = performance.now(), one = (selector) => document.querySelector(selector);
  const before = one(".ss-counter").textContent;
  const idle = () => one("[data-test-script-state=notRunning]");
  const drawn = () => idle() && (!window.splitsteps || probes.settled());
  while (one(".ss-counter").textContent === before || !drawn()) {
    await new Promise((go) => setTimeout(go));
  }
  requestAnimationFrame(() => setTimeout(() => done(performance.now() - started)));
}, { once: true, capture: true })); }"""


def median_press(page: Page) -> float:
    times = []
    for _ in range(PRESSES):
        page.wait_for_timeout(350)
        page.evaluate(TIMER)
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.timing"))
    return statistics.median(filter(None, times))


def empty_page(browser: object, folder: Path) -> float:
    (script := folder / "empty.py").write_text(EMPTY_PAGE)
    port = free_port()
    flags = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", script, *flags]  # with the app's config
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(f"http://127.0.0.1:{port}/_stcore/health")
            tab = Tab(browser, "")
            tab.page.goto(f"http://127.0.0.1:{port}")
            tab[".ss-counter"].wait_for()
            return median_press(tab.page)
        finally:
            server.terminate()


def presses() -> Iterator[tuple[str, str]]:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        empty = empty_page(browser, Path(folder))
        with serving(Path(folder, "log")) as (address, _):
            tab = Tab(browser, address).open("?data=watermelon-3.0")
            small = median_press(tab.page)
            yield (
                "A step on 西瓜 3.0",
                f"{small / empty:.1f}× ({small:.0f} ms against {empty:.0f} ms)",
            )
            tab.click("数据")
            tab.upload("large.csv", noisy_table(10_000).to_csv(index=False).encode())
            large = median_press(tab.click("生长").page)
            yield "A step on 10,000 rows", f"{large / small:.1f}× ({large:.0f} ms)"
            tab.click("集成").type("轮数", "50")
            tab.page.evaluate("document.activeElement.blur()")
            rounds = median_press(tab.page)
            yield "A step of AdaBoost on them", f"{rounds / large:.1f}× ({rounds:.0f} ms)"
