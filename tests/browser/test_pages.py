"""Prune, Predict, Compare and Practice, each used as a student would."""

import io
import zipfile

from helpers import ROOT
from playwright.sync_api import expect


def headlines(tab):
    return " | ".join(tab.headline.inner_text() for _ in tab.walk())


def test_table_4_2_is_pruned_as_in_the_book(tab):
    tab.open("prune").click("用表 4.2 的验证集")
    assert "剪去纹理，精度 42.9% → 57.1%：剪枝 | 剪去色泽，精度 57.1% → 57.1%：保留" in headlines(
        tab
    )
    assert "按脐部划分，精度 42.9% → 71.4%：划分" in headlines(tab.click("预剪枝"))
    assert "验证集选中" in headlines(tab.click("代价复杂度"))
    expect(tab.click("预测")[".ss-remark"]).to_contain_text("代价复杂度")


def test_validation_rows_are_ticked_or_drawn(tab):
    tab.open("prune?lang=en").click(tab[".ss-tick"].nth(3))
    assert tab.link["validation"] == "4"
    tab.click(tab[".st-key-validation button"].first).click(tab[".ss-tick"].nth(4))
    assert tab.link["validation"] == "4,5"
    assert len(tab.click("Draw from each class").link["validation"].split(",")) == 5


def test_the_slider_for_alpha_prunes_the_loan_tree(tab):
    expect(tab.open("prune?data=loan&lang=en&at=done").headline).to_contain_text(
        "Nothing is pruned"
    )
    box = tab[".stSlider"].bounding_box()
    tab.page.mouse.click(
        box["x"] + box["width"] * 0.95, tab[".stSlider input"].bounding_box()["y"] + 6
    )
    expect(tab.headline).to_contain_text("from 3 leaves to 1")
    assert tab.settle().press("PageUp").step == "r"


def test_a_row_fans_out_and_a_word_is_refused(tab):
    tab.open("predict?data=watermelon-3.0&lang=en").choose("纹理", "?")
    expect(tab.headline).to_have_text("纹理 is unknown, so the row takes all 3 branches")
    expect(tab.press("PageDown", 3).headline).to_have_text("The prediction is 好瓜 = 是")
    expect(tab[".ss-band"]).to_contain_text("0.529")
    expect(tab.type("密度", "high")[".ss-error"]).to_contain_text("needs a number")


def test_a_whole_table_is_predicted(tab):
    tab.open("predict?data=iris&max-depth=2&lang=en").click("Table")
    tab.upload("iris.csv", (ROOT / "datasets" / "iris.csv").read_bytes())
    expect(tab.headline).to_contain_text("144/150 = 96.0%")
    assert b",prediction,P(setosa)" in tab.download("Download csv")
    tab.upload("short.csv", b"petal width,species\n1,setosa\n2,virginica")
    expect(tab[".ss-error"]).to_contain_text("lacks the column sepal length")


def test_a_regression_grows_prunes_and_predicts(tab):
    expect(tab.open("?data=lihang-table-8.2&lang=en&step=2").headline).to_contain_text(
        "6.5, squared error 1.930"
    )
    assert "Five folds choose" in headlines(tab.click("Prune"))
    expect(tab.text("Pre-pruning")).to_have_count(0)
    expect(tab.click("Predict").press("End").headline).to_contain_text("y = 5.560")


def test_compare_names_the_cause(tab):
    tab.open("compare?data=watermelon-3.0&algorithm=c4.5&lang=en")
    expect(tab[".ss-lead"]).to_contain_text("The cause is the criterion")
    tab.click("On the right: ID3 · Zhou").click("J48").press("Escape")
    expect(tab[".ss-lead"]).to_contain_text("penalty on numeric attributes")
    expect(tab.click("Three criteria").click("The id as an attribute").headline).to_contain_text(
        "Gain picks 编号"
    )
    tab.click("The id as an attribute").click("scikit-learn").click("One-hot")
    expect(tab.headline).to_contain_text("scikit-learn would take 含糖率 ≤ 0.126")
    expect(tab[".stCode"]).to_contain_text("get_dummies")


def test_an_answer_is_checked_down_to_the_cell(tab):
    tab.open("practice?lang=en").type("Your answer", "0.075")
    expect(tab[".ss-feedback"]).to_contain_text("natural logarithm")
    tab.type("Your answer", "0.2345").type("青绿 · 是", "3").type("乌黑 · 否", "3")
    expect(tab[".ss-error"]).to_contain_text("(乌黑 · 否). It should be 2.")
    expect(tab.type("Your answer", "0.109")[".ss-result"]).to_have_text("✓ Right")


def test_a_whole_exercise(tab):
    tab.open("practice?data=loan&lang=en&view=exercise").type("Your answer", "0.673")
    expect(tab[".ss-feedback"].first).to_contain_text("natural logarithm")
    for hint in ("Hint: the formula", "Hint: the counts", "Show the answer"):
        tab.click(hint)
    expect(tab[".ss-feedback"].last).to_contain_text("0.971")
    answers = "0.971 0.083 0.324 0.420 0.363 有自己的房子 0.918 0.251 0.918 0.474 有工作 否 是 是"
    for answer in answers.split():
        if answer[0] == "0":
            tab.type("Your answer", answer)
        else:
            tab.click(tab[f"[data-act=pick-name][data-with={answer}]"])
    expect(tab.headline).to_contain_text("13 of 14 right")
    expect(tab[".ss-slips"]).to_contain_text("natural logarithm")
    expect(tab.click("Take a fresh table")[".ss-remark"]).to_contain_text("Question 1 of")


def test_worksheets_come_as_a_zip(tab):
    tab.open("practice?lang=en&view=worksheets").type("Variants", "2").click("missing values")
    tab.click("Make them all")
    archive = zipfile.ZipFile(io.BytesIO(tab.download("Download 2 variants (zip)")))
    assert len(archive.namelist()) == 6 and b"--with missing" in archive.read("02-key.html")
