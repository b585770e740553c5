import pandas as pd
import pytest

import engine
from engine import InputError, grow

DATA = pd.DataFrame({"x": [1.5, 2.5, None, 4.5], "c": ["p", "p", "q", "q"], "y": [1, 1, 0, 0]})


def test_the_public_names():
    assert engine.__all__ == ["InputError", "Step", "Trace", "grow"]


def test_a_dataframe_grows_a_trace_that_displays_itself():
    trace = grow(DATA, lang="en")
    assert trace.to_dict()["data"]["missing_cells"] == 1
    assert "<svg" in trace._repr_html_() and "c = p → 1" in repr(trace)
    assert trace.steps[1].headline == "x is missing in 1 row, so ρ = 3/4"
    assert "<math" in trace.steps[1]._repr_html_()
    assert [step.name for step in trace.steps[-2:]] == ["r.2/leaf", "done"]
    assert trace.predict({"c": None})["shares"] == {"1": 0.5, "0": 0.5}


def test_pruning_has_steps_of_its_own():
    trace = grow("watermelon-2.0", validation=[4, 5, 8, 9, 11, 12, 13], prefer="脐部", prune="pre")
    assert "42.9% → 71.4%" in trace.pruning_steps[1].headline
    assert trace.to_dot().count("->") == 3


def test_bad_input_raises_the_products_own_error():
    with pytest.raises(InputError, match="no column “z”"):
        grow(DATA, target="z")
