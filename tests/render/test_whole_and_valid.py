"""An export leaves nothing out, and holds nothing that its format forbids."""

import io
import re
import shutil
import subprocess
import unicodedata
import zipfile

import numpy as np
import pandas as pd
import pptx
import pytest
from helpers import require
from lxml import etree

from engine.lessons.growing.lesson import DONE, Growing
from engine.library.request import Request
from engine.render import handout
from engine.wording import Voice

SAY = Voice("en")


def tree_of(columns, **options):
    return Request(pd.DataFrame(columns), options, lambda _: None).tree()


def text_of(file):
    """An Office file's parts are parsed, so they must be well formed."""
    if isinstance(file, str):
        return file
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    return " ".join(text for part in parts for text in etree.fromstring(part).itertext())


@pytest.mark.parametrize("format_", handout.DOCUMENTS)
def test_every_rule_of_a_large_tree_is_there(format_):
    cells = [(f"p{a}", f"q{b}", "YN"[(a + b) % 2]) for a in range(15) for b in range(15)]
    tree = tree_of(dict(zip("aby", zip(*cells, strict=True), strict=True)))
    text = text_of(handout.file(format_, "", [Growing(tree).step(DONE, SAY)], SAY))
    assert sorted(re.findall(r"a = (p\d+) and b = (q\d+)", text)) == sorted(c[:2] for c in cells)


def test_a_long_rule_keeps_every_condition():
    depth = 15
    steps = np.where(np.eye(depth + 1, depth), "on", "off")
    tree = tree_of({**{f"a{i}": steps[:, i] for i in range(depth)}, "y": ["Y"] * depth + ["N"]})
    text = handout.file("text", "", [Growing(tree).step(DONE, SAY)], SAY)
    assert " and ".join(f"a{i} = off" for i in range(depth)) in text


@pytest.fixture(scope="module")
def with_controls():
    labels = ["p\x01q", "p\x02q", "r\x1b[0m\x7f", "s\x0b\x9ft"] * 2
    return tree_of({"a\x08b": labels, "y\x1f": ["Y\x03", "N\x04"] * 4})


@pytest.mark.parametrize("format_", [*handout.DOCUMENTS, "dot", "svg", "j48"])
def test_no_export_holds_a_control_character(with_controls, format_):
    if format_ in handout.DOCUMENTS:
        file = handout.file(format_, "t\x05", Growing(with_controls).steps(SAY), SAY)
    else:
        file = handout.picture(format_, with_controls, SAY)
    text = text_of(file)
    assert {c for c in text if unicodedata.category(c) == "Cc"} <= {"\n", "\t"}
    assert "␁" in text and "␂" in text


def test_graphviz_reads_it(with_controls):
    require(shutil.which("dot"), "Graphviz")
    dot = handout.picture("dot", with_controls, SAY).encode()
    svg = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, check=True).stdout
    assert "p␁q" in etree.fromstring(svg).itertext()


def test_a_slides_tree_is_shapes_whose_words_can_be_edited():
    tree = tree_of({"sky": ["sun", "rain"] * 2, "y": ["go", "stay"] * 2})
    file = handout.file("pptx", "", [Growing(tree).step(DONE, SAY)], SAY)
    (slide,) = pptx.Presentation(io.BytesIO(file)).slides
    (group,) = (shape for shape in slide.shapes if hasattr(shape, "shapes"))
    at = {s.text_frame.text: (s.left + s.width / 2, s.top) for s in group.shapes}
    assert at["sun"][0] < at["sky"][0] < at["rain"][0]
    assert at["sky"][1] < at["sun"][1] < at["go"][1] == at["stay"][1]
