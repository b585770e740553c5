"""The app names its own controls, and the command line its flags."""

import re
from string import Formatter

import pytest
from visiting import Learner

from engine.settings.setting import DECLARED
from engine.wording import LANGUAGES, Voice, catalogue
from ui.screen.slots import Markdown

SENTENCES = {key: pair for key, pair in catalogue().items() if not key.startswith("cli.")}


def test_no_sentence_spells_a_flag_itself():
    bare = "|".join(flag for flag in DECLARED if "-" in flag)
    spelled = {
        key: literal
        for key, pair in SENTENCES.items()
        for text in pair
        for literal, *_ in Formatter().parse(text)
        if re.search(rf"--[a-z]|\b({bare})\b", literal)
    }
    assert spelled == {}


def test_every_setting_that_can_be_named_has_a_label():
    texts = (text for pair in SENTENCES.values() for text in pair)
    named = [found for text in texts for found in re.findall(r"\{--([\w-]+)(:?)", text)]
    assert len(named) > 50
    flags = {*DECLARED, *(flag for flag, _ in named)}
    assert {flag for flag in flags if f"option.{flag}" not in catalogue()} == set()
    assert {flag for flag, has_value in named if has_value} <= set(DECLARED)


@pytest.mark.parametrize(
    ("language", "flag", "label"),
    zip(
        LANGUAGES,
        ("用 --min-weight 2 可以", ". --min-weight 2 stops"),
        ("用“结点的最小权重：2”可以", ". “Minimum node weight: 2” stops"),
        strict=True,
    ),
)
def test_a_setting_is_spelled_for_where_it_is_read(language, flag, label):
    assert flag in Voice(language)("setting.slivers", n=1, leaves=2)
    assert label in Voice(language, in_app=True)("setting.slivers", n=1, leaves=2)


def test_a_refused_number_is_named_by_its_label_or_its_flag(run):
    told = Learner("ensemble?method=adaboost&lang=zh").type("轮数", "0").text(".ss-error")
    assert "“轮数”应是" in told and "rounds" not in told
    assert "--rounds must be" in run("ensemble loan --method adaboost --rounds 0")[2]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guide_refers_to_no_page_that_the_app_lacks(language):
    slots = Learner(f"guide?view=instructors&lang={language}").exchange.screen.slots.values()
    (text,) = (slot.text for slot in slots if isinstance(slot, Markdown))
    assert "blank-form.xlsx" in text and "LibreOffice" in text
    assert not re.search(r"\]\(|Serving a class|给全班使用|has the options|各项选项", text)


def test_a_chip_spells_an_encoding_as_people_do():
    learner = Learner("data").upload("a.csv", b"a,y\np,Y\nq,N\n").set(encoding="utf_8")
    assert "Encoding: UTF-8" in learner.go("grow").chips


def test_no_two_columns_have_one_head():
    learner = Learner("?data=watermelon-2.0&no-id=1&lang=zh")
    assert learner.text(".ss-stage th").startswith("# | 编号 | 色泽")


def test_stem_is_still_found_by_its_former_name():
    learner = Learner("?data=watermelon-2.0&prefer=root&at=r.1/test/root&drop=sound&lang=en&v=1")
    assert learner.headline.startswith("stem") and not learner.text(".ss-notice")
    assert "stem" not in Learner("?drop=root&lang=en&v=1").text(".ss-stage th")
