import io
import json

import pandas as pd
from helpers import INPUTS, MARKUP, MARKUP_LABELS
from playwright.sync_api import expect

from engine.options import with_options
from engine.tables.document import read
from engine.tables.packed import unpack
from engine.tables.reading import Reading
from engine.trees.grow import grow
from engine.trees.settings import Settings


def test_every_saved_form_gives_its_known_result_by_upload(tab):
    tab.open("data?lang=en").click("Upload")
    for case in json.loads((INPUTS / "expected.json").read_text(encoding="utf-8")):
        tab.upload(case["file"], (INPUTS / case["file"]).read_bytes())
        if "--categorical" in case["options"]:
            tab.click("Yes, treat them as categories")
        if "--target" in case["options"]:
            tab.choose("PlayTennis", "★ target")
        expect(tab.headline).to_contain_text(
            f"{case['file']}: {case['rows']} rows, {case['attributes']} attr"
        )
        expect(tab[".st-key-card-right"]).to_contain_text(
            f"{case['missing_cells']} cells are missing"
        )
        in_use = read(*unpack(tab.link["table"]), with_options(Reading(), tab.link)).table
        assert round(grow(in_use, Settings()).root.choice.winner.gain, 6) == case["best_root_gain"]


def test_a_refused_file_waits_for_another_decision(tab):
    tab.open("data?lang=en&data=loan").click("Upload").upload("bars.txt", b"a|y\np|Y\nq|N\np|Y")
    expect(tab[".ss-error"]).to_contain_text("Only one column was found")
    expect(tab[".ss-error"]).to_contain_text("You are still on Loan applications")
    expect(tab.choose("Separator", "vertical bar").headline).to_contain_text(
        "bars.txt: 3 rows, 1 attribute"
    )
    expect(tab.choose("Header", "none").headline).to_contain_text("4 rows")
    expect(tab.click("Undo").headline).to_contain_text("3 rows")


def cell(tab, column, row):
    box = tab["[data-testid=stDataFrame]"].bounding_box()
    return box["x"] + 40 + (box["width"] - 40) * column, box["y"] + 35 * (row + 1.5)


def retype(tab, position, words):
    tab.page.mouse.click(*position)
    tab.page.wait_for_timeout(200)
    tab.page.keyboard.press("Enter")
    tab["#portal textarea, #portal input"].fill(words)
    tab.page.keyboard.press("Enter")
    tab.settle(400)


def test_paste_edit_undo_and_download(tab):
    tab.open("data?lang=en").click("Paste")
    tab["textarea"].fill("a\ty\np\tY\nq\tN\nr\tY")
    expect(tab.click("Use this table").headline).to_contain_text(
        "3 rows, 1 attribute, a tree of 3 leaves"
    )
    retype(tab.click("Edit"), cell(tab, 0.2, 2), "p")
    expect(tab.headline).to_contain_text("a tree of 2 leaves")
    retype(tab, cell(tab, 0.2, 1), "=1+1")
    expect(tab.type("New name", "b").click("Add").headline).to_contain_text("2 attributes")
    tab.click("Undo").type("New name", "sky").click("Rename")
    saved = pd.read_excel(io.BytesIO(tab.download("Download xlsx")), engine="openpyxl")
    assert saved.to_dict("list") == {"sky": ["p", "=1+1", "p"], "y": ["Y", "N", "Y"]}


def test_a_table_typed_from_nothing(tab):
    tab.open("data?lang=en").click("New").click("Start an empty table")
    for column, row, words in ((0.1, 0, "p"), (0.9, 0, "Y"), (0.1, 1, "q"), (0.9, 1, "N")):
        retype(tab, cell(tab, column, row), words)
    expect(tab.headline).to_contain_text("My table: 2 rows, 3 attributes, a tree of 2 leaves")


def test_labels_appear_as_typed_on_every_page(tab):
    def labels_shown():
        shown = tab[".st-key-page"].evaluate("page => page.textContent").replace("\u2060", "")
        assert tab[".st-key-page :is(img, strong, a[href=y])"].count() == 0
        return {label for label in MARKUP_LABELS if label in shown}

    tab.open("data?lang=en").click("Upload").upload("**m**.csv", MARKUP.read_bytes())
    assert labels_shown() == set(MARKUP_LABELS)
    assert set().union(*(labels_shown() for _ in tab.click("Grow").walk())) == set(MARKUP_LABELS)
    for page, *clicks in (["Prune", "Loss"], ["Predict"], ["Compare"], ["Practice"]):
        for words in (page, *clicks):
            tab.click(words)
        assert {"a_b 50%", "**yes**", ":red[no]"} <= labels_shown()
