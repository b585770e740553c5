"""python -m benchmarks.animation: records the README's animations."""

import io
import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))  # for its way of starting the app

from driving import QUIET, Tab, serving  # noqa: E402
from PIL import Image  # noqa: E402
from playwright.sync_api import sync_playwright  # noqa: E402

KEYS = [*["ArrowRight"] * 11, "End"]


def frames(tab: Tab) -> list[Image.Image]:
    shots = [tab.settle(500).page.screenshot()]
    shots += [tab.press(key).settle(300).page.screenshot() for key in KEYS]
    return [Image.open(io.BytesIO(shot)).convert("RGB").quantize(48) for shot in shots]


with (
    tempfile.TemporaryDirectory() as folder,
    serving(Path(folder, "log")) as (address, _),
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    for language in ("zh", "en"):
        first, *rest = frames(Tab(browser, address).open(f"?lang={language}"))
        file = ROOT / "docs" / f"stepping.{language}.gif"
        first.save(file, save_all=True, append_images=rest, duration=1600, loop=0)
