"""Heavy work is done by other processes, which are bounded, and end with their job."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest
from helpers import csv_of
from visiting import Learner

from engine.render import handout
from engine.wording import InputError
from ui.state import pool, work
from ui.state.state import PAGES


class Cancelled(Exception):
    pass


def test_a_job_reports_its_progress_and_cancelling_ends_its_process(tmp_path):
    def job():
        (tmp_path / "pid").write_text(str(os.getpid()))
        pool.report(0.25)
        time.sleep(60)

    def waiting(share):
        if share == 0.25:
            raise Cancelled

    with pytest.raises(Cancelled):
        pool.run(job, waiting)
    gone = partial(psutil.pid_exists, int((tmp_path / "pid").read_text()))
    assert any(time.sleep(0.1) or not gone() for _ in range(100))


@pytest.mark.parametrize(
    ("job", "limit", "told"),
    [
        (lambda: os._exit(1), {}, "memory"),
        (lambda: [b"x" * 2**28, time.sleep(60)], {"MOST_MEGABYTES": 256}, "memory"),
        (lambda: time.sleep(60), {"MOST_SECONDS": 0.2}, "stopped after 0.2 seconds"),
    ],
)
def test_a_job_past_a_limit_gets_a_message_and_the_pool_goes_on(monkeypatch, job, limit, told):
    for name, value in limit.items():
        monkeypatch.setattr(pool, name, value)
    with pytest.raises(InputError, match=told):
        pool.run(job)
    monkeypatch.undo()
    assert pool.run(os.getpid) != os.getpid()


def test_a_brief_job_passes_the_long_ones_and_equal_requests_share_one(tmp_path):
    def long():
        while not (tmp_path / "go").exists():
            time.sleep(0.02)
        return os.getpid()

    keys = [*range(pool.WORKERS + 1), 0]
    with ThreadPoolExecutor(len(keys)) as threads:
        jobs = [threads.submit(pool.run, long, key=key) for key in keys]
        time.sleep(0.3)
        pool.run((tmp_path / "go").touch, brief=True)
    assert len({job.result() for job in jobs}) == len(keys) - 1


def test_an_export_is_made_once_for_a_class_and_from_any_step(monkeypatch):
    made = Learner("?data=xor&digits=5").export("latex")
    monkeypatch.setattr(pool, "run", None)
    assert Learner("?data=xor&digits=5").press(2).export("latex") == made


@pytest.mark.parametrize("page", PAGES)
def test_a_lesson_is_the_same_in_the_pool(page):
    learner = Learner(f"{page}?data=watermelon-2.0-alpha&max-depth=1&rounds=2")
    if (lesson := learner.exchange.body.lesson) is None:
        assert learner.menu("share")["option[value=site]"]
        return
    say = learner.visit.state.say
    here = handout.file("markdown", "", lesson.steps(say), say)
    assert learner.export("markdown").decode().partition("\n")[2] == here.partition("\n")[2]


def test_a_tree_from_the_pool_gives_the_same_pages(monkeypatch):
    data = csv_of({"a": "pqr" * 8, "x": [i * 7 % 11 for i in range(24)], "y": "YNNY" * 6})

    def pages():
        learner = Learner("data").upload("t.csv", data)
        names = ("grow", "prune", "predict", "compare", "ensemble", "practice")
        return [learner.go(name).press(3).text(".ss-body") for name in names]

    here = pages()
    monkeypatch.setattr(work, "LARGE_CELLS", 0)
    assert pages() == here
