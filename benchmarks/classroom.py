"""Simulated learners, who speak Streamlit's own protocol over loopback and draw nothing."""

from __future__ import annotations

import asyncio
import json
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import parse_qs

import psutil
import websockets
from driving import QUIET, Tab, serving
from playwright.sync_api import sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from .tables import noisy_table

TABLES = (
    "watermelon-2.0",
    "watermelon-3.0",
    "watermelon-2.0-alpha",
    "loan",
    "iris",
    "lihang-table-5.2",
)
PAUSE, PRESSES = 2.0, 15
SLOWEST_P95 = 0.3


class Learner:
    def __init__(self, socket: websockets.ClientConnection, table: str) -> None:
        self.socket, self.query, self.bridge = socket, f"data={table}", ""
        self.fragment = ""

    async def run_script(self, press: int) -> str:
        """The name of the step that the app then shows."""
        request = BackMsg()
        request.rerun_script.query_string = self.query
        if press:
            request.rerun_script.fragment_id = self.fragment
            state = {"actions": {"visit": "1", "recent": [[press, "move", 1]]}}
            request.rerun_script.widget_states.widgets.add(
                id=self.bridge, json_value=json.dumps(state)
            )
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            self.bridge = message.delta.new_element.bidi_component.id or self.bridge
            self.fragment = message.delta.fragment_id or self.fragment
            self.query = message.page_info_changed.query_string or self.query
            if message.HasField("script_finished"):
                return parse_qs(self.query)["at"][0]


async def attend(address: str, seat: int, seats: int) -> tuple[list[float], int]:
    """The time of each step, and how many presses led to no new step."""
    await asyncio.sleep(seat / seats * PAUSE * 3)
    url = address.replace("http", "ws") + "/_stcore/stream"
    async with websockets.connect(
        url, proxy=None, max_size=None, ping_interval=None, open_timeout=60
    ) as socket:
        learner = Learner(socket, TABLES[seat % len(TABLES)])
        began, steps, times = time.perf_counter(), {await learner.run_script(0)}, []
        for press in range(1, PRESSES + 1):
            due = began + press * PAUSE
            await asyncio.sleep(due - time.perf_counter())
            steps.add(await learner.run_script(press))
            times.append(time.perf_counter() - due)
    return times, PRESSES + 1 - len(steps)


async def lesson(address: str, server: psutil.Process, seats: int) -> tuple[float, int, float]:
    learners = asyncio.gather(*(attend(address, seat, seats) for seat in range(seats)))
    peak = 0
    while not learners.done():
        peak = max(peak, sum(p.memory_info().rss for p in (server, *server.children())))
        await asyncio.sleep(0.5)
    times = [seconds for own, _ in learners.result() for seconds in own]
    lost = sum(n for _, n in learners.result())
    return statistics.quantiles(times, n=20)[-1], lost, peak / 2**20


def beside_an_upload() -> Iterator[tuple[str, str]]:
    """Thirty learners step while one more, in a browser, uploads 100,000 rows again and again."""
    data = noisy_table(100_000).to_csv(index=False).encode()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder, "log")) as (address, server),
        sync_playwright() as playwright,
        ThreadPoolExecutor() as pool,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        tab = Tab(browser, address).open("data").click("上传")
        others, uploads = (
            pool.submit(asyncio.run, lesson(address, psutil.Process(server.pid), 30)),
            0,
        )
        while not others.done():
            uploads += 1
            tab.upload(f"large-{uploads}.csv", data).headline.get_by_text(
                f"large-{uploads}"
            ).wait_for()
        p95, lost, megabytes = others.result()
        yield (
            f"30 learners, beside {uploads} uploads of 100,000 rows",
            f"{lost} steps lost, p95 {p95 * 1000:.0f} ms, {megabytes:.0f} MB",
        )


def classes() -> Iterator[tuple[str, str]]:
    """From 60 learners up, or down, to the most that keep p95 under 300 ms."""
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder, "log")) as (address, server):
        asyncio.run(lesson(address, psutil.Process(server.pid), len(TABLES)))  # warms it up
        seats, by = 60, 0
        while seats > 0:
            p95, lost, megabytes = asyncio.run(lesson(address, psutil.Process(server.pid), seats))
            yield (
                f"{seats} learners",
                f"{lost} steps lost, p95 {p95 * 1000:.0f} ms, {megabytes:.0f} MB",
            )
            onward = 10 if p95 < SLOWEST_P95 and not lost else -10
            if by == -onward:
                return
            seats, by = seats + onward, onward
