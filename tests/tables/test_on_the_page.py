"""What the reader decides, as a learner meets it."""

import pytest
from helpers import INPUTS
from visiting import Learner

CASES = INPUTS / "cases"


@pytest.mark.parametrize(("language", "format_"), [("zh", "csv"), ("en", "xlsx")])
def test_a_weighted_table_that_is_downloaded_and_uploaded_gives_its_tree(language, format_):
    learner = Learner(f"data?data=han-employees&lang={language}")
    size = learner.headline.rpartition("11")[2]
    saved = learner.download(("Download " if language == "en" else "下载 ") + format_)
    learner.upload("saved", saved)
    assert "saved" in learner.headline and learner.headline.endswith(size)
    assert "165" in learner.text(".ss-card")


def test_merged_spellings_are_told_and_one_click_keeps_them_apart():
    learner = Learner("data?lang=en").upload("sky.csv", b"sky,y\nSun,Y\nsun,N\nSun,Y\nRain,N")
    assert "“sun” as “Sun”" in learner.text(".ss-notice") and "2 leaves" in learner.headline
    learner.use(learner[".ss-notice button"][0])
    assert "3 leaves" in learner.reload().headline
    assert "2 leaves" in learner.set(view="reading").type("Keep spellings apart", "").headline


def test_a_short_gbk_file_is_read_in_chinese_and_stays_so_in_english():
    learner = Learner("data?lang=zh", "zh").upload("a.csv", (CASES / "gbk-short.csv").read_bytes())
    assert "是、否" in learner.text(".ss-card") and not learner.chips
    assert "是, 否" in learner.set(lang="en").reload().text(".ss-card")


def test_the_box_for_validation_rows_takes_a_range_in_braces():
    learner = Learner("prune?data=watermelon-2.0&lang=en").menu("validation")
    assert "validation=1,2,3,8&" in learner.type("Or type their ids", "{1-3; 8}").link["here"]
