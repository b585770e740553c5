"""No command loses a file, and each finds out at once that it cannot write."""

import errno
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import INPUTS, ROOT

from engine.commands import progress
from engine.commands.main import main
from engine.commands.output import deliver, notify
from engine.tables.builtin import builtins
from engine.wording import Voice

COMMAND = [sys.executable, "-c", "from engine.commands.main import main; raise SystemExit(main())"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs links and devices")


def contents(folder):
    return {str(p.relative_to(folder)): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("in.csv", "new.csv"):
        Path(name).write_bytes(builtins()["loan"].data)
    return tmp_path


@on_posix
@pytest.mark.parametrize(
    "line",
    [
        "trace in.csv --format dot --out ./in.csv",
        "trace in.csv --out soft.csv",
        "trace soft.csv --out hard.csv",
        "ensemble in.csv --out week/../in.csv",
        "check in.csv --quantity entropy --answer 1 --out in.csv",
        "predict in.csv --table new.csv --out new.csv",
        "mark week new.csv --format csv --out new.csv",
        "mark week new.csv --format json --out week/worksheet.json",
    ],
)
def test_an_input_is_never_replaced(run, here, line):
    Path("soft.csv").symlink_to("in.csv")
    Path("hard.csv").hardlink_to("in.csv")
    Path("week").mkdir()
    shutil.copy(INPUTS / "worksheet-1.json", "week/worksheet.json")
    before = contents(here)
    status, _, told = run(line)
    assert status == 2 and "own input" in told and contents(here) == before


@on_posix
def test_an_earlier_result_is_replaced_through_its_link_and_keeps_its_mode(run, here):
    Path("tree").touch(0o600)
    Path("cart").symlink_to("tree")
    assert run("trace in.csv --algorithm cart --format dot --out cart")[0] == 0
    assert Path("tree").read_text("utf-8").startswith("digraph") and Path("cart").is_symlink()
    assert Path("tree").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("trace absent.csv --out nowhere/tree.txt", "Cannot write"),
        ("trace absent.csv --out .", "Cannot write"),
        ("trace absent.csv --format pptx", "--out"),
        ("worksheet --seed 1 --table absent.csv --out in.csv/week", "Cannot write"),
    ],
)
def test_the_place_to_write_is_checked_before_the_table_is_read(run, here, line, cause):
    status, _, told = run(line)
    assert status == 2 and cause in told and told.count("\n") == 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_output_is_one_line_at_once():
    with Path("/dev/full").open("w") as full:
        line = [*COMMAND, "--lang", "en", "trace", "absent.csv"]
        done = subprocess.run(line, stdout=full, stderr=subprocess.PIPE, text=True, cwd=ROOT)
    why = os.strerror(errno.ENOSPC)
    assert (done.returncode, done.stderr) == (
        2,
        f"splitsteps: Cannot write to standard output: {why}\n",
    )


def test_a_result_that_breaks_off_leaves_the_old_file(here):
    def parts():
        yield "half"
        raise KeyboardInterrupt

    before = contents(here)
    with pytest.raises(KeyboardInterrupt):
        deliver(parts(), Path("new.csv"))
    assert contents(here) == before


@pytest.mark.parametrize(
    ("call", "failure", "status"),
    [("fsync", OSError(errno.ENOSPC, "full"), 2), ("replace", KeyboardInterrupt(), 130)],
)
@pytest.mark.parametrize("out", ["week", "term/week"])
def test_a_folder_is_written_whole_or_not_at_all(
    run, here, monkeypatch, call, failure, status, out
):
    run("worksheet --seed 1 --no-working --out week")
    before, real, calls = contents(here), getattr(os, call), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == 9:
            raise failure
        return real(*arguments)

    monkeypatch.setattr(os, call, failing)
    assert run(f"worksheet --seed 1 --no-working --variants 2 --out {out}")[0] == status
    assert contents(here) == before


def test_a_folder_takes_more_of_its_homework_and_no_other(run, here):
    def variants():
        return len(json.loads(Path("week/worksheet.json").read_bytes())["variants"])

    line = "worksheet --no-working --out week --seed"
    run(line, 1)
    assert run(line, 1, "--variants", 2)[2].count("\n") == 1 and variants() == 2
    before = contents(here)
    assert run(line, 1)[0] == 0 and contents(here) == before
    for other in ([2], [1, "--algorithm", "gini"]):
        status, _, told = run(line, *other)
        assert status == 2 and "another homework" in told and contents(here) == before


def test_a_changed_file_is_kept_and_a_newer_one_goes_beside_it(run, here):
    line = "worksheet --seed 1 --no-working --out week"
    run(line)
    form = Path("week/blank-form.csv")
    form.write_text(typed := "student,variant,q1\n,1,0.918\n")
    assert "blank-form.csv" in run(line)[2] and not list(here.glob("week/*-new.*"))
    assert "blank-form-new.csv" in run(line, "--variants", 2)[2]
    assert form.read_text() == typed
    assert len(Path("week/blank-form-new.csv").read_bytes().splitlines()) == 3


@pytest.mark.parametrize("name", ["index.html", "zhou-01.html"])
def test_a_site_replaces_only_its_own_files(run, here, monkeypatch, name):
    def edition(text):
        pages = [("zhou-01.html", text), ("index.html", text)]
        monkeypatch.setattr("engine.commands.site.site_files", lambda _: pages)
        return run("site --out .")

    assert edition("first")[0] == edition("second")[0] == 0
    assert Path(name).read_text() == "second"
    Path(name).write_text("the course's own")
    before = contents(here)
    status, _, told = edition("third")
    assert status == 2 and name in told and contents(here) == before


def test_the_spellings_of_a_command_line(capsys, monkeypatch):
    line = ["check", "loan", "--quantity", "entropy", "--format", "json", "--answer", "-14/17"]
    assert main(["--lang", "en", *line]) == 0
    assert json.loads(capsys.readouterr().out)["correct"] is False
    served = []
    monkeypatch.setattr("engine.commands.serve.run", lambda o, say: served.append(o) or 0)
    for words in ([], ["--lang=en", "--port", "8600"], ["serve", "--lang", "zh"]):
        main(words)
    assert [(o.lang, o.port) for o in served] == [(None, None), ("en", "8600"), ("zh", None)]


def test_help_loads_no_numerical_library():
    watched = "import atexit, sys; atexit.register(lambda: print('numpy' in sys.modules)); "
    line = [sys.executable, "-c", watched + COMMAND[-1], "--help"]
    out = subprocess.run(line, capture_output=True, encoding="utf-8", cwd=ROOT).stdout
    assert "worksheet" in out and out.endswith("False\n")


def test_a_terminal_sees_progress_which_makes_way_for_a_notice(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(progress, "TICK", 0.001)
    shown, end = "", time.monotonic() + 30
    with progress.METER.running(Voice("en")):
        progress.show_progress(0.5)
        while "50%" not in shown and time.monotonic() < end:
            with progress.METER.making_way(sys.stdout):
                shown += capsys.readouterr().err
        notify("a notice")
    assert "Working" in shown and "50%" in shown and " \r\ra notice\n" in capsys.readouterr().err
