"""The manual's nginx recipe, with its ports moved to free ones."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from driving import Tab, free_port, wait_for
from helpers import ROOT, require
from playwright.sync_api import expect


@pytest.fixture
def proxy(server):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    require(nginx, "nginx")
    front = f"127.0.0.1:{free_port()}"
    recipe = (ROOT / "docs" / "nginx.conf").read_text().replace("127.0.0.1:8080", front)
    recipe = re.sub(r"127\.0\.0\.1:850\d;", f"{server.removeprefix('http://')};", recipe)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)  # under root, the workers run as another user
        (folder / "nginx.conf").write_text(recipe)
        command = [nginx, "-p", folder, "-c", folder / "nginx.conf", "-g", "daemon off;"]
        subprocess.run([*command, "-t"], check=True)
        with subprocess.Popen(command) as process:
            try:
                wait_for(f"http://{front}/_stcore/health")
                yield f"http://{front}"
            finally:
                process.terminate()


def test_the_app_works_behind_nginx(browser, proxy):
    tab = Tab(browser, proxy)
    with tab.page.expect_response(re.compile(r"static/js/index")) as script:
        tab.open("predict?data=iris&max-depth=2&lang=en")
    assert script.value.headers["content-encoding"] == "gzip"
    assert "seat" in {cookie["name"] for cookie in tab.context.cookies()}
    tab.click("Table").upload("iris.csv", (ROOT / "datasets" / "iris.csv").read_bytes())
    expect(tab.headline).to_contain_text("144/150 = 96.0%")
    assert b",prediction," in tab.download("Download csv")
    tab.context.close()
