import html
import re
import shutil
import subprocess
from xml.etree import ElementTree

import plotly.graph_objects as go
import pytest
from helpers import MARKUP, MARKUP_LABELS, TABLE_4_2, builtin, require
from markdown_it import MarkdownIt

from engine.commands.main import main
from engine.lessons.growing.lesson import Growing
from engine.lessons.pruning import pruning_lesson
from engine.render.page import charts
from engine.render.palette import DARK
from engine.steps.blocks import Plot, Ranking, ThresholdBars
from engine.tables.document import typed_frame
from engine.tables.packed import pack, unpack
from engine.trees.pruning import prune
from engine.wording import InputError, Voice


@pytest.fixture
def exported(capsys):
    def run(table, format_, *more):
        assert main(["trace", str(table), "--format", format_, *more]) == 0
        return capsys.readouterr().out

    return run


def assert_all_labels_in(text, but=("<b>y</b> & z",)):
    assert [label for label in MARKUP_LABELS if label not in text and label not in but] == []


def svg_text(source):
    return "\n".join(ElementTree.fromstring(source).itertext())


def test_labels_survive_text_and_json(exported):
    assert_all_labels_in(exported(MARKUP, "text"), but=())
    assert_all_labels_in(exported(MARKUP, "json").replace('\\"', '"'), but=())


def test_labels_survive_html_which_needs_nothing_from_outside(exported):
    page = exported(MARKUP, "html")
    assert_all_labels_in(html.unescape(re.sub("<[^>]*>", "", page)), but=())
    assert "<math" in page and "<svg" in page
    assert not re.search(r"<script|<img|@import|url\(|(src|href)=\"(?!data:)", page)


def test_labels_survive_svg(exported):
    assert_all_labels_in(svg_text(exported(MARKUP, "svg")))


def test_labels_survive_dot_as_graphviz_draws_it(exported):
    require(shutil.which("dot"), "Graphviz")
    drawn = subprocess.run(
        ["dot", "-Tsvg"], input=exported(MARKUP, "dot").encode(), capture_output=True, check=True
    )
    assert_all_labels_in(svg_text(drawn.stdout))


def test_labels_survive_markdown_as_commonmark_reads_it(exported):
    rendered = (
        MarkdownIt("commonmark").enable("table").render(exported(MARKUP, "markdown", "--step", "3"))
    )
    assert "<img" not in rendered and "<strong>" not in rendered
    rendered = MarkdownIt("commonmark").enable("table").render(exported(MARKUP, "markdown"))
    assert_all_labels_in(html.unescape(re.sub("<[^>]*>", "", rendered)), but=())


def test_a_handout_may_be_one_step_or_one_node(exported):
    assert exported("loan", "markdown", "--step", "r/test/年龄").count("\n## ") == 1
    assert exported("loan", "latex", "--node", "r.1").count("\\subsection*") == 6


def test_every_kind_of_chart_is_valid_plotly():
    lessons = [
        Growing(builtin("watermelon-3.0-alpha", algorithm="c4.5")),
        Growing(builtin("lihang-table-5.2", max_depth=1)),
        Growing(builtin("iris", max_depth=1)),
        pruning_lesson(prune(builtin("watermelon-2.0", validation=TABLE_4_2, prune="ccp"))),
    ]
    kinds = (ThresholdBars, Plot, Ranking)
    panels = (p for lesson in lessons for s in lesson.steps(Voice()) for p in (*s.left, *s.right))
    drawn = [block for panel in panels for block in panel.blocks if type(block) in kinds]
    assert {type(block) for block in drawn} == set(kinds)
    assert all(
        go.Figure(charts.figure_of(block, charts.Look(DARK, 1.4), 300)).data for block in drawn
    )


def test_a_version_1_link_opens_its_table():
    name, frame = unpack(
        "1.eNqrVspLzE1VslJ6sXCFkg6YU6xkFa2UCORUKsXqKCXn55Tm5oHEopUKgI"
        "KFQMFopWcz1gPZTycsU4oFqklJTc5JLEpNUbKqrq0FAGzvG_c"
    )
    assert (name, frame.names, frame.columns) == ("表", ("a", "y"), (["p", "q"], ["是", "否"]))


def test_a_packed_table_is_bounded_both_ways(monkeypatch):
    frame = typed_frame(["a", "y"], [["x" * 300] * 1000, ["Y"] * 1000])
    assert pack("large", frame) is None
    with monkeypatch.context() as patch:
        patch.setattr("engine.tables.packed.MOST_UNPACKED_BYTES", 10**7)
        packed = pack("large", frame)
    for text, cause in ((packed, "incomplete"), ("1.abc", "incomplete"), ("2.abc", "newer")):
        with pytest.raises(InputError, match=cause):
            unpack(text)


def test_latex_finds_a_font_for_rare_characters_and_wraps_long_labels(exported, tmp_path):
    long = "w" * 200
    (table := tmp_path / "t.csv").write_text(f"k①,y\nⅠ,β\nда,N\n{long},N\nⅠ,β", encoding="utf-8")
    source = exported(table, "latex", "--lang", "en").partition(r"\begin{document}")[2]
    assert all(part in source for part in (r"\glyphs{①}", r"\glyphs{Ⅰ}", r"\glyphs{да}", r"\beta"))
    assert "w" * 21 not in source
    for columns in re.findall(r"\\begin{longtable}.*", source):
        assert sum(map(float, re.findall(r"p{([\d.]+)em}", columns))) <= 48
