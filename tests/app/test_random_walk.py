"""A seeded walk over pages, tables, settings, link parameters and controls, without a browser."""

import json
import random
from urllib.parse import urlencode

import pytest
from helpers import INPUTS, MARKUP, csv_of, random_columns
from visiting import Learner

from engine.ensembles import ENSEMBLES
from engine.settings.setting import DECLARED
from engine.tables.builtin import builtins
from engine.tables.document import read_frame
from engine.tables.packed import pack
from engine.tables.reading import Reading
from ui.state.address import address_of, state_at
from ui.state.state import PAGES

JUNK = [
    "",
    "0",
    "1",
    "2",
    "-1",
    "1e999",
    "nan",
    "r.1",
    "色泽",
    "a0",
    "x",
    "%",
    '"',
    "1,2",
    "9" * 40,
]
PARAMETERS = {
    **{flag: list(s.kind.allowed) for flag, s in DECLARED.items() if s.kind.allowed},
    "validation-share": ["0.3", "0.01"],
    "right": ["algorithm=j48", "prune=loss&alpha=2", "criterion=error", "split=subset&lines=1"],
    "log": ["?|?|?|?|0.5", "x"],
    "validation": ["1,3", "2,4,5,8,9", "4"],
    "view": [
        "whole-table",
        "criteria",
        "plane",
        "split",
        "tan",
        "scikit-learn",
        "exercise",
        "worksheets",
        "li",
        "edit",
        "reading",
        "rounds",
        "new-row",
        "mark",
        "short",
        "check",
    ],
    "playing": ["li-5"],
    "cue": ["1", "9", "999"],
    "at": [
        "done",
        "r/choice",
        "r.2",
        "r.1/split",
        "r/test/a0/0.5",
        "depth",
        "choose",
        "round-2/vote",
    ],
    "method": list(ENSEMBLES),
    **{name: ["1", "2", "4"] for name in ("rounds", "round", "features", "lambda", "gamma")},
    "sheet-table": ["sampled"],
    "choices": [
        "r/a0",
        "r/a1/0.6",
        "r.1/色泽",
        "r/x/3",
        "r/a0/p,r",
        "r/a0-a1/0",
        "r/密度+含糖率/0.8",
    ],
    "ordinal": ["a0=p<q<r<s", "a1=s<r<q<p", "色泽=浅白<青绿<乌黑", "a0=p"],
    "weight": ["a0", "count"],
    "class-counts": ["a0,a1", "C1,C2"],
    "max-leaves": ["1", "3", "6"],
    **{name: ["0.1", "0.5"] for name in ("min-cv", "confidence", "significance")},
    "other": ["algorithm=j48", "algorithm=cart&prune=ccp", "prune=post", "prefer=2&max-depth=0"],
    "row": ["a0=?", "a1=zz", "色泽=紫", "x=2.5"],
    "sklearn-encoding": ["one-hot"],
    **{name: ["0", "1", "2", "0.3"] for name in ("alpha", "min-gain", "min-weight", "max-depth")},
    **{
        name: ["1", "2", "3"]
        for name in ("target", "id", "drop", "categorical", "numeric", "prefer")
    },
    **{
        name: ["1"]
        for name in (
            "lecture",
            "ask",
            "no-id",
            "fold-ties",
            "lines",
            "beat",
            "rows",
            "pick",
            "header",
        )
    },
    **{
        name: ["2", "7"]
        for name in ("step", "digits", "node", "first-line", "separator", "missing")
    },
}
IN_THE_BROWSER = ("copy", "copy-link", "save-chart", "play", "forget", "save-work", "open-work")
FILES = [b"", b"a|y\np|Y\nq|N", (INPUTS / "text-id.csv").read_bytes(), MARKUP.read_bytes()]


def random_link(stream):
    if stream.random() < 0.5:
        link = {"data": stream.choice(list(builtins()))}
    else:
        columns = random_columns(
            stream.randrange(999),
            missing=stream.choice([0, 0.2, 0.7]),
            numeric_target=stream.random() < 0.3,
            rows=stream.choice([2, 5, 12, 30]),
        )
        data = MARKUP.read_bytes() if stream.random() < 0.1 else csv_of(columns)
        link = {"table": pack("own", read_frame(data, Reading(header=True)))}
    for name in [*stream.sample(list(PARAMETERS), 9), "algorithm", "view"]:
        link[name] = stream.choice(JUNK if stream.random() < 0.15 else PARAMETERS[name])
    return link


def act(learner, stream):
    """Any control that is on screen; one of the page's own, or of an open menu, most often."""
    within = stream.choice(
        [".ss-menu", ".ss-menu", ".ss-bar", ".ss-body", ".ss-body", ".ss-toolbar"]
    )
    kinds = ("[data-act]", "[data-go]", "select", "input", "textarea")
    controls = learner[", ".join(f"{within} {kind}" for kind in kinds)] or learner["[data-act]"]
    control = stream.choice(controls)
    if learner[".ss-slot-upload"] and stream.random() < 0.15:
        learner.upload("file.csv", stream.choice(FILES))
    elif control.get("data-act") == "download" and learner["[value=site][selected]"]:
        pass  # it is every example, and has a test of its own
    elif control.get("data-go"):
        learner.send("go", control.get("data-go"))
    elif control.tag == "select":
        learner.use(control, stream.choice(control).get("value"))
    elif control.get("data-stops"):
        learner.use(control, stream.choice(json.loads(control.get("data-stops"))))
    elif control.get("data-act") not in IN_THE_BROWSER and not control.xpath(
        "ancestor::form[@data-submit='make']"
    ):
        learner.use(control, stream.choice([*JUNK, "0.25", "0.971", "3"]))


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(metafunc.config.getoption("--walks")))


@pytest.mark.filterwarnings("ignore")
def test_every_screen_of_a_walk_is_drawn_again_from_its_address(seed):
    stream = random.Random(seed)
    learner = Learner(f"{stream.choice(PAGES)}?{urlencode(random_link(stream))}")
    for page in stream.sample(PAGES, 5):
        for _ in range(10):
            act(learner, stream)
            assert state_at(address_of(learner.visit.state), "zh", []) == learner.visit.state
        before = (
            learner.menu("").address,
            learner.text(".ss-headline, .ss-remark, .ss-stage, .ss-setting"),
        )
        assert (
            learner.reload().address,
            learner.text(".ss-headline, .ss-remark, .ss-stage, .ss-setting"),
        ) == before
        assert "is not valid" not in learner.text(".ss-notices")
        learner.go(page)
