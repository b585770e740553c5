"""The algorithm in place of the outline."""

import pptx
import pytest
from visiting import Learner


@pytest.mark.parametrize(
    ("link", "calls", "lit"),
    [
        ("?at=r.1/test/根蒂", "TreeGenerate(Root) › TreeGenerate(texture = clear)", "Gain(D, a)"),
        ("?at=r.3", "blurry)", "all one class"),
        ("?at=r.1.2.3", "light)", "is empty"),
        ("?at=r/split", "Root", "TreeGenerate(Dᵛ, A − {a∗})"),
        ("?data=loan&algorithm=cart&at=r/choice", "Root", "A∗ ← the one with the lowest"),
        ("?data=loan&algorithm=c4.5&at=r/ratio/年龄", "Root", "g_R(D, A)"),
        ("?data=lihang-table-5.2&max-depth=1&at=r.1", "x ≤", "its mean"),
        ("prune?at=r.1", "hollow", "t becomes a leaf"),
        (
            "prune?prune=pre&validation=4,5,8,9,11,12,13&prefer=脐部&at=r",
            "PrePrune(Root)",
            "keep the split",
        ),
        ("ensemble?data=lihang-table-8.1&at=round-2/alpha", "m = 2", "αₘ ←"),
    ],
)
def test_the_present_line_is_lit_under_its_calls(link, calls, lit):
    learner = Learner(f"{link}&pseudocode=1")
    assert calls in learner.text(".ss-calls") and lit in learner.text(".ss-code .ss-lit")
    assert 10 <= len(learner[".ss-code li"]) <= 12 and not learner[".ss-outline"]


def test_it_is_off_until_asked_for_and_gives_no_answer_away():
    learner = Learner("prune?at=r.1&ask=1")
    assert not learner[".ss-code"]
    assert learner.menu("teach").click("Show pseudocode")[".ss-code"]
    assert not learner[".ss-code .ss-lit"] and learner.press()[".ss-code .ss-lit"]


def test_it_goes_into_decks_and_slides(run, tmp_path):
    flags = "trace loan --pseudocode --step r.1/choice --format"
    assert "TreeGenerate(owns house = no)" in run(f"{flags} deck")[1]
    run(f"{flags} pptx --out", tmp_path / "a.pptx")
    shapes = pptx.Presentation(tmp_path / "a.pptx").slides[0].shapes
    assert any("return the node" in shape.text for shape in shapes if shape.has_text_frame)
