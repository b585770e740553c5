"""Prune, Predict, Compare and Practice, each used as a student would."""

import io
import math
import zipfile

import pandas as pd
from helpers import ROOT
from playwright.sync_api import expect


def headlines(tab):
    return " | ".join(tab.headline.inner_text() for _ in tab.walk())


def test_table_4_2_is_pruned_as_in_the_book(tab):
    tab.open("prune")
    assert "剪去纹理，精度 42.9% → 57.1%：剪枝 | 剪去色泽，精度 57.1% → 57.1%：保留" in headlines(
        tab
    )
    assert "按脐部划分，精度 42.9% → 71.4%：划分" in headlines(tab.click("预剪枝"))
    assert "验证集选中" in headlines(tab.click("应用到所有页面").click("代价复杂度"))
    tab.click("应用到所有页面")
    expect(tab.click("预测")[".ss-remark"]).to_contain_text("代价复杂度")


def test_validation_rows_are_ticked_or_drawn(tab):
    tab.open("prune?lang=en").menu("validation").click("Train on every row")
    tab.click(tab[".ss-tick"].nth(3)).click(tab[".ss-tick"].nth(4))
    assert "validation=4,5" in tab.link["here"]
    expect(tab.click("Draw from each class")[".ss-setting"].first).to_contain_text(
        "5 rows held out (seed 1)"
    )


def test_the_slider_for_alpha_prunes_and_the_arrow_keys_still_step(tab):
    expect(tab.open("prune?data=loan&lang=en&at=done").headline).to_contain_text(
        "Nothing is pruned"
    )
    slider = tab["input[type=range]"]
    slider.click(position={"x": slider.bounding_box()["width"] - 3, "y": 8})
    expect(tab.headline).to_contain_text("from 3 leaves to 1")
    assert tab.settle().press("ArrowLeft").step == "r"


def test_a_row_fans_out_and_a_word_is_refused(tab):
    tab.open("predict?data=watermelon-3.0&lang=en").choose("texture", "?")
    expect(tab.headline).to_have_text("texture is unknown, so the row takes all 3 branches")
    expect(tab.press("PageDown", 3).headline).to_have_text("The prediction is ripe = yes")
    expect(tab[".ss-band"]).to_contain_text("0.529")
    expect(tab.type("density", "high")[".ss-error"]).to_contain_text("needs a number")


def test_a_whole_table_is_predicted(tab):
    tab.open("predict?data=iris&max-depth=2&lang=en").click("Table")
    tab.upload("iris.csv", (ROOT / "datasets" / "iris.csv").read_bytes())
    expect(tab.headline).to_contain_text("144/150 = 96.0%")
    assert b",prediction,P(setosa)" in tab.download("Download csv")
    tab.upload("short.csv", b"petal width,species\n1,setosa\n2,virginica")
    expect(tab[".ss-error"]).to_contain_text("The tree tests petal length")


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
    for chart in tab[".ss-slot-plotly"].all():
        expect(chart).to_be_in_viewport(ratio=0.95)
    tab.click("On the right: ID3 · Zhou").click("J48").press("Escape")
    expect(tab[".ss-lead"]).to_contain_text("penalty on numeric attributes")
    expect(tab.click("Three criteria").click("The id as an attribute").headline).to_contain_text(
        "Gain picks ID"
    )
    tab.click(tab[".ss-switch"]).click("scikit-learn").click("One-hot")
    expect(tab.headline).to_contain_text("scikit-learn would take sugar ≤ 0.126")
    expect(tab[".stCode"]).to_contain_text("get_dummies")


def test_an_answer_is_checked_down_to_the_cell(tab):
    tab.open("practice?lang=en").type("Your answer", "0.075")
    expect(tab[".ss-feedback"]).to_contain_text("natural logarithm")
    tab.type("Your answer", "0.2345").type("green · yes", "3").type("dark · no", "3")
    expect(tab[".ss-error"]).to_contain_text("(dark · no). It should be 2.")
    expect(tab.type("Your answer", "0.109")[".ss-result"]).to_have_text("✓ Right")


def test_a_hint_keeps_the_typing_and_a_double_click_answers_once(tab):
    tab.open("practice?data=loan&lang=en&view=exercise").box("Your answer").fill("0.97")
    expect(tab.click("Hint: the formula").box("Your answer")).to_have_value("0.97")
    for answer in ["0.971", "0.083", "0.324", "0.420", "0.363"]:
        tab.type("Your answer", answer)
    tab[".ss-choices [data-with=有自己的房子]"].click()
    for answer in ["0.918", "0.251", "0.918", "0.474"]:
        tab.settle().type("Your answer", answer)
    tab.click(tab[".ss-choices [data-with=有工作]"])[".ss-choices [data-with=否]"].dblclick(
        delay=120
    )
    expect(tab.settle()[".ss-remark"]).to_have_text("Question 13 of 14")
    expect(tab[".ss-result"]).to_contain_text("✓")
    seed = tab.click("Take a fresh table").box("Seed").input_value()
    expect(tab[".ss-title"]).to_have_text(f"Exercise {seed}")


def test_worksheets_come_as_a_zip_and_their_answers_are_marked(tab):
    tab.open("practice?lang=en&view=worksheets").type("Variants", "250").click("Make 30 variants")
    expect(tab[".ss-error"]).to_contain_text("200")
    tab.type("Variants", "2").click("missing values").click("Make 2 variants")
    archive = zipfile.ZipFile(io.BytesIO(tab.download("Download 2 variants (zip)")))
    assert b"--with missing" in archive.read("02-key.html")
    entropy = pd.read_csv(archive.open("answers.csv")).answer[0]
    tab.click(tab["[data-act=to-marking]"])
    responses = f"student,variant,q1\nAnn,1,{entropy}\nBo,1,{float(entropy) * math.log(2):.3f}"
    tab.upload("class.csv", responses.encode(), position=1).travel("reload")
    expect(tab[".ss-causes"]).to_contain_text("ln")
    expect(tab.click("Ann").headline).to_contain_text("Ann: 1 ")
    assert tab.travel("back").click(tab[".ss-missed a"].first).step == "r/node"
    expect(tab.headline).to_contain_text(f"entropy {float(entropy):.3f}")


def test_adaboost_steps_into_a_rounds_tree_and_back_and_follows_a_row(tab):
    tab.open("ensemble?data=lihang-table-8.1&method=adaboost&lang=en&at=round-3/alpha")
    expect(tab.headline).to_contain_text("0.7520")
    expect(tab[".ss-remark"]).to_contain_text("0.7514")
    tab.click(tab[".ss-foot a"]).press().travel("reload")
    assert tab.link["round"] == "3" and tab.step.startswith("r/")
    assert tab.travel("back").step == "round-3/alpha"
    expect(tab.press("End").headline).to_contain_text("3 trees")
    tab.click(tab[".ss-bar .ss-segments button"].nth(1)).press("End")
    expect(tab[".ss-right"]).to_contain_text("0.4236")


def test_a_line_is_tilted_by_its_end(tab):
    tab.open("compare?data=watermelon-3.0-alpha&view=plane&lang=en").settle(300)
    end = tab[".shapelayer circle"].first.bounding_box()
    x, y = end["x"] + end["width"] / 2, end["y"] + end["height"] / 2
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 5, y - 60, steps=4)
    tab.page.mouse.up()
    assert tab.settle(300).link["choices"].startswith("r/")


def test_refused_text_stays_only_as_long_as_its_refusal(tab):
    tab.open("prune?lang=en").menu("validation")
    box = tab["[data-name=ids]"]
    box.fill("1,2,99")
    expect(tab.press("Enter")[".ss-error"]).to_contain_text("99")
    expect(box).to_have_value("1,2,99")
    tab.click(tab['.ss-tick[data-with="1"]'])
    expect(box).to_have_value("1,4,5,8,9,11,12,13")
    box.fill("99")
    tab.press("Enter").travel("reload").menu("validation")
    expect(box).to_have_value("1,4,5,8,9,11,12,13")
