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
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import websockets
from driving import QUIET, Tab, serving
from playwright.sync_api import sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from ui.state.kept import Shelf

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
POOL, OWN_ROWS = noisy_table(2_000).iloc[:, 6:15].assign(y=lambda t: t.index % 2), 100


class Learner:
    """It says what ui/static/bridge.js says. Every third has a table of their own."""

    def __init__(self, socket: websockets.ClientConnection, seat: int) -> None:
        self.socket, self.fragment, self.count = socket, "", 0
        self.components: dict[str, str] = {}
        self.states: dict[str, object] = {}
        self.address, self.kept = f"?data={TABLES[seat // 3 % len(TABLES)]}", {}
        if seat % 3 == 2:
            shelf, own = Shelf(), POOL.sample(OWN_ROWS, random_state=seat)
            key = shelf.put(own.to_csv(index=False).encode())
            self.address, self.kept = f"?data=own&kept={key}&name=own.csv", shelf.to_keep

    async def run_script(self) -> dict[str, Any]:
        request, reply = BackMsg(), {}
        request.rerun_script.fragment_id = self.fragment
        for name, state in self.states.items():
            widgets = request.rerun_script.widget_states.widgets
            widgets.add(id=self.components[name], json_value=json.dumps(state))
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            if (component := message.delta.new_element.bidi_component).id:
                self.components[component.component_name] = component.id
                reply, self.fragment = (
                    json.loads(component.bytes or "{}"),
                    message.delta.fragment_id,
                )
            if message.HasField("script_finished"):
                return reply

    async def send(self, name: str, argument: object) -> dict[str, Any]:
        self.count += 1
        self.states["relay"] = {"sent": {"epoch": "1", "actions": [[self.count, name, argument]]}}
        return await self.run_script()

    async def join(self) -> str:
        await self.run_script()
        hello = {
            "epoch": "1",
            "address": self.address,
            "places": {},
            "browser": {"plotly": "loaded"},
        }
        self.states["app"] = {"hello": hello}
        reply = await self.run_script()
        if key := reply.get("wanted"):
            reply = await self.send("found", [key, self.kept[key]])
        return reply["address"]


async def attend(address: str, seat: int, seats: int) -> tuple[list[float], int]:
    """The time of each step, and how many presses led to no new step."""
    await asyncio.sleep(seat / seats * PAUSE * 3)
    url = address.replace("http", "ws") + "/_stcore/stream"
    async with websockets.connect(
        url, proxy=None, max_size=None, ping_interval=None, open_timeout=60
    ) as socket:
        learner = Learner(socket, seat)
        began, steps, times = time.perf_counter(), {await learner.join()}, []
        for press in range(1, PRESSES + 1):
            due = began + press * PAUSE
            await asyncio.sleep(due - time.perf_counter())
            steps.add((await learner.send("move", 1))["address"])
            times.append(time.perf_counter() - due)
    return times, PRESSES + 1 - len(steps)


def memory_of(server: psutil.Process) -> int:
    """With its pool. A page that several of them share counts once."""
    total = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total


async def lesson(address: str, server: psutil.Process, seats: int) -> tuple[float, int, float]:
    learners = asyncio.gather(*(attend(address, seat, seats) for seat in range(seats)))
    peak = 0
    while not learners.done():
        peak = max(peak, await asyncio.to_thread(memory_of, server))
        await asyncio.sleep(2)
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
        tab = Tab(browser, address).open("data")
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


async def export_until(address: str, seat: int, others: asyncio.Future[Any]) -> int:
    """Each is of other settings than all before it, so none is found ready."""
    async with websockets.connect(
        address.replace("http", "ws") + "/_stcore/stream",
        proxy=None,
        max_size=None,
        ping_interval=None,
    ) as socket:
        learner, made = Learner(socket, 0), 0
        await learner.join()
        while not others.done():
            await learner.send("open", f"?data=watermelon-3.0&max-depth={10 + 3 * made + seat}")
            await learner.send("menu", "share")
            assert (await learner.send("download", "download-0"))["file"][1] == "slides.pptx"
            made += 1
    return made


def beside_exports() -> Iterator[tuple[str, str]]:
    """A hundred learners step while three more export 西瓜 3.0 to PowerPoint again and again."""

    async def both(address: str, server: psutil.Process) -> tuple[str, str]:
        await lesson(address, server, 3 * len(TABLES))  # warms it up
        others = asyncio.ensure_future(lesson(address, server, 100))
        made = await asyncio.gather(*(export_until(address, seat, others) for seat in range(3)))
        p95, lost, megabytes = await others
        return (
            f"100 learners, beside {sum(made)} PowerPoint exports, three at a time",
            f"{lost} steps lost, p95 {p95 * 1000:.0f} ms, {megabytes:.0f} MB",
        )

    with tempfile.TemporaryDirectory() as folder, serving(Path(folder, "log")) as (address, server):
        yield asyncio.run(both(address, psutil.Process(server.pid)))


def classes() -> Iterator[tuple[str, str]]:
    """From 150 learners up, or down, to the most that keep p95 under 300 ms."""
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder, "log")) as (address, server):
        asyncio.run(lesson(address, psutil.Process(server.pid), 3 * len(TABLES)))  # warms it up
        seats, by = 150, 0
        while seats > 0:
            p95, lost, megabytes = asyncio.run(lesson(address, psutil.Process(server.pid), seats))
            yield (
                f"{seats} learners",
                f"{lost} steps lost, p95 {p95 * 1000:.0f} ms, {megabytes:.0f} MB",
            )
            onward = 20 if p95 < SLOWEST_P95 and not lost else -20
            if by == -onward:
                return
            seats, by = seats + onward, onward
