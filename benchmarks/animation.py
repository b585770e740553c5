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

NATURAL_LOG = "0.264"  # the gain of 纹理, by someone who took ln


def frames(tab: Tab, language: str) -> list[Image.Image]:
    def shot() -> Image.Image:
        picture = tab.settle(400).page.screenshot()
        return Image.open(io.BytesIO(picture)).convert("RGB").quantize(48)

    tab.open(f"?lang={language}&at=r/test/色泽")
    shots = [shot()]
    for step in ("r/test/纹理", "r/choice", "done"):
        tab.open(f"?lang={language}&at={step}")
        shots.append(shot())
    tab.open(f"practice?view=check&quantity=gain&attribute=纹理&lang={language}")
    tab["form input"].first.fill(NATURAL_LOG)
    tab.press("Enter")
    shots += [shot()] * 2
    tab.open(f"compare?data=bug-trap&view=my-tree&my-tree=numeric-once&lang={language}")
    return shots + [shot()] * 2


with (
    tempfile.TemporaryDirectory() as folder,
    serving(Path(folder, "log")) as (address, _),
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    for language in ("zh", "en"):
        first, *rest = frames(Tab(browser, address), language)
        file = ROOT / "docs" / f"stepping.{language}.gif"
        first.save(file, save_all=True, append_images=rest, duration=2200, loop=0)
