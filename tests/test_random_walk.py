"""A seeded walk over pages, tables, settings, link parameters and controls, without a browser."""

import random

import pytest
from helpers import MARKUP, ROOT, csv_of, random_columns
from streamlit.testing.v1 import AppTest

from engine.tables.builtin import builtins
from engine.tables.document import read_frame
from engine.tables.packed import pack
from engine.tables.reading import Reading
from ui.bridge import Action

PAGES = ["grow", "prune", "predict", "compare", "practice", "textbook", "data", "warmup"]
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
    "algorithm": ["id3", "c4.5", "gini", "cart", "regression", "j48"],
    "book": ["zhou", "li"],
    "lang": ["zh", "en"],
    "prune": ["none", "pre", "post", "loss", "ccp", "error"],
    "validation": ["1,3", "2,4,5,8,9", "4"],
    "view": ["whole-table", "criteria", "scikit-learn", "exercise", "worksheets", "li", "others"],
    "at": ["done", "r/choice", "r.2", "r.1/split", "r/test/a0/0.5", "depth", "choose", "0-1"],
    "choices": ["r/a0", "r/a1/0.6", "r.1/色泽", "r/x/3"],
    "other": ["algorithm=j48", "algorithm=cart&prune=ccp", "prune=post", "prefer=2&max-depth=0"],
    "row": ["a0=?", "a1=zz", "色泽=紫", "x=2.5"],
    "pace": ["node", "threshold"],
    "sklearn-encoding": ["one-hot"],
    **{name: ["0", "1", "2", "0.3"] for name in ("alpha", "min-gain", "min-weight", "max-depth")},
    **{
        name: ["1", "2", "3"]
        for name in ("target", "id", "drop", "categorical", "numeric", "prefer")
    },
    **{name: ["1"] for name in ("lecture", "ask", "no-id", "fold-ties", "beat", "pick", "header")},
    **{
        name: ["2", "7"]
        for name in ("step", "digits", "node", "first-line", "separator", "missing")
    },
}
MOVES = [
    ("move", 1),
    ("move", 1),
    ("move", -1),
    ("skip", ""),
    ("last", ""),
    ("undo", ""),
    ("beat", 3),
]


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
    for name in [*stream.sample(list(PARAMETERS), 7), "algorithm", "view"]:
        link[name] = stream.choice(JUNK if stream.random() < 0.15 else PARAMETERS[name])
    return link


def act(app, stream):
    controls = [*app.selectbox, *app.toggle, *app.text_input, *app.button, *app.slider]
    control = stream.choice(controls) if controls and stream.random() < 0.6 else None
    if control is None:
        app.session_state["waiting"] = [
            Action(name, [by]) for name, by in stream.choices(MOVES, k=3)
        ]
        app.session_state[stream.choice(["settings", "rows", "share", "teach", "validation"])] = (
            True
        )
    elif control.type == "selectbox":
        by_position = isinstance(control.value, int)
        control.set_value(
            stream.choice(range(len(control.options)) if by_position else control.options)
        )
    elif control.type == "text_input":
        control.set_value(stream.choice([*JUNK, "0.25", "0.971"]))
    elif control.type == "slider":
        control.set_value(control.max * stream.random())
    elif not control.disabled and "Make them" not in control.label and "全部" not in control.label:
        control.set_value(not control.value)


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(metafunc.config.getoption("--walks")))


@pytest.mark.filterwarnings("ignore")
def test_no_walk_ends_in_an_exception(seed):
    stream = random.Random(seed)
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60)
    app.query_params.update(link := random_link(stream))
    for page in [None, *stream.sample(PAGES, 4)]:
        if page:
            app.switch_page(f"pages/{page}.py")
        for _ in range(4):
            app.run()
            assert not app.exception, (link, page, app.exception[0].stack_trace[-3:])
            assert app.markdown
            act(app, stream)
