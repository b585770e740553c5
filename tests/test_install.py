"""A wheel and a git URL each install, and run the app and the notebook from another folder."""

import os
import shutil
import subprocess
import sys

import ifaddr
import nbclient
import nbformat
import pytest
from driving import Tab, serving
from helpers import ROOT, require

from engine.commands.serve import _announce, own_addresses
from engine.wording import Voice

LEFT_OUT = shutil.ignore_patterns(".git", ".*_cache", ".venv", "build", "*.egg-info", "__pycache__")


def run(*words, **more):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, **more).stdout


def outputs_of(notebook, folder):
    done = nbclient.execute(nbformat.read(notebook, 4), cwd=folder)
    return [output.data for cell in done.cells for output in cell.get("outputs", ())]


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_runs_from_another_folder(way, browser, tmp_path, monkeypatch):
    source, site = shutil.copytree(ROOT, tmp_path / "source", ignore=LEFT_OUT), tmp_path / "site"
    pip, flags = [sys.executable, "-m", "pip"], ["--no-deps", "--no-build-isolation"]
    if way == "wheel":
        run(*pip, "wheel", *flags, "-w", tmp_path, source)
        package = next(tmp_path.glob("*.whl"))
    else:
        require(shutil.which("git"), "git")
        git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for words in (["init"], ["add", "."], ["commit", "-m", "copy"]):
            run(*git, *words)
        package = f"git+{source.as_uri()}"
    run(*pip, "install", *flags, "--target", site, package)
    shutil.rmtree(source)
    assert {path.name for path in site.iterdir() if "dist-info" not in path.name} == {
        "bin",
        "splitsteps",
    }
    monkeypatch.setitem(os.environ, "PYTHONPATH", str(site))
    shown = outputs_of(ROOT / "docs" / "example.ipynb", tmp_path)
    assert "<svg" in shown[0]["text/html"] and "gain 0.108" in shown[1]["text/html"]
    assert "natural-log" in shown[3]["text/plain"] and "'-1'" in shown[4]["text/plain"]
    assert shown[5]["text/plain"] == "[0.4236, 0.6496, 0.752]"
    with serving(tmp_path / "log", [site / "bin" / "splitsteps"], tmp_path) as (address, _):
        tab = Tab(browser, address).open("practice?view=worksheets")
        assert tab.click("生长").click("学生指南")["h1"].count() == 1
        assert tab.click("生长").press().step == "r/node"
        assert (
            tab[".stApp"].evaluate("e => getComputedStyle(e).backgroundColor")
            == "rgb(244, 242, 237)"
        )
        tab.context.close()


def test_the_room_is_told_a_real_adapters_address_with_a_qr_code(monkeypatch, capsys):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
        for name, ip in (("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.0.2.7"))
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert own_addresses() == ["192.0.2.7", "172.17.0.1"]
    _announce(["http://192.0.2.7:8501"], Voice("en"))
    printed = capsys.readouterr().out
    assert "can open: http://192.0.2.7:8501" in printed and printed.count("█") > 100
