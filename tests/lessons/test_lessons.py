import re
from string import Formatter

import pytest
from helpers import ROOT, builtin

from engine.lessons.growing.lesson import Growing
from engine.lessons.growing.places import PACES
from engine.render.paper.text import to_text
from engine.steps.asking import asked
from engine.tables.builtin import builtins
from engine.wording import Voice, catalogue


def told(tree, name, language="zh"):
    step = Growing(tree).step(name, Voice(language, tree.settings.book))
    return "".join(to_text([step]))


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize("algorithm", ["c4.5", "cart"])
def test_a_steps_name_leads_back_to_it(pace, algorithm):
    lesson = Growing(builtin("watermelon-3.0", algorithm=algorithm), pace)
    positions = list(range(len(lesson)))
    assert [lesson.position(lesson.name(p)) for p in positions] == positions


@pytest.mark.parametrize("name", builtins())
def test_every_built_in_table_is_told_to_its_rules(name):
    tree = builtin(name)
    *_, last = steps = list(Growing(tree).steps(Voice("en")))
    assert all(step.headline for step in steps)
    assert f"has {len(tree.leaves)} leaves" in last.headline


def test_fractions_stay_as_a_student_counts_them():
    assert "−6/14 log₂ 6/14 − 8/14 log₂ 8/14" in told(
        builtin("watermelon-2.0-alpha"), "r/test/色泽"
    )


def test_a_missing_row_is_shared_out_in_a_ledger():
    text = " ".join(told(builtin("watermelon-2.0-alpha"), "r/split").split())
    assert "8 1 × 7/15 1 × 5/15 = 1/3 1 × 3/15 = 1/5 1" in text
    assert "合计 119/15 17/3 17/5 17" in text


def test_each_book_has_its_own_notation_and_terms():
    zhou, li = (
        told(builtin("loan", algorithm="c4.5", book=book), "r/ratio/年龄")
        for book in ("zhou", "li")
    )
    assert "Gain_ratio(D, 年龄)" in zhou and "增益率" in zhou
    assert "g_R(D, 年龄)" in li and "信息增益比" in li


def test_a_tie_is_told_with_its_rule():
    assert "stem, umbilicus, surface tie" in told(builtin("watermelon-2.0"), "r.1/choice", "en")


def test_asking_first_hides_the_result():
    step = Growing(builtin("watermelon-2.0")).step("r/test/色泽", Voice())
    assert "0.108" in "".join(to_text([step]))
    assert "0.108" not in "".join(to_text([asked(step)]))


def test_both_languages_have_every_sentence_with_the_same_blanks():
    for key, versions in catalogue().items():
        zh, en = ({name for _, name, _, _ in Formatter().parse(text) if name} for text in versions)
        assert zh == en, key


def test_every_sentence_that_the_code_names_exists():
    prefixes = "|".join({key.partition(".")[0] for key in catalogue()})
    named = {
        key
        for folder in ("engine", "ui", "pages")
        for path in (ROOT / folder).rglob("*.py")
        for key in re.findall(rf'(?<!f)"((?:{prefixes})\.[a-z][\w?.-]*)"', path.read_text("utf-8"))
        if not key.endswith((".py", ".css", ".csv", ".toml", ".svg", ".dot", ".xlsx", ".zip"))
        if not key.endswith((".json", "-"))  # the last begins several keys
    }
    assert len(named) > 200 and named - set(catalogue()) == set()
