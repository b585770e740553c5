import io
import json

import pandas as pd
from helpers import INPUTS, MARKUP, MARKUP_LABELS
from playwright.sync_api import expect

from engine.tables.document import read
from engine.tables.packed import unpack
from engine.tables.reading import Reading
from engine.trees.grow import grow
from engine.trees.settings import Settings


def shared_table(tab):
    link = tab.menu("share")["[data-act=copy-link]"].get_attribute("data-with")
    tab.press("Escape")
    return unpack(link.partition("#table=")[2])


def test_every_saved_form_gives_its_known_result_by_upload(tab):
    tab.open("data?lang=en&view=reading")
    for case in json.loads((INPUTS / "expected.json").read_text(encoding="utf-8")):
        tab.upload(case["file"], (INPUTS / case["file"]).read_bytes())
        if "--categorical" in case["options"]:
            tab.click(tab[".ss-notice button"].filter(has_text="As categories"))
        if "--target" in case["options"]:
            tab.choose("PlayTennis", "★ target")
        expect(tab.headline).to_contain_text(
            f"{case['file']}: {case['rows']} rows, {case['attributes']} attr"
        )
        expect(tab[".ss-card"].first).to_contain_text(f"{case['missing_cells']} cells missing")
        in_use = read(*shared_table(tab), Reading().with_options(tab.link)).table
        assert round(grow(in_use, Settings()).root.choice.winner.gain, 6) == case["best_root_gain"]


def test_paste_edit_undo_and_download(tab):
    tab.open("data?lang=en").menu("paste")["textarea"].fill("a\ty\np\tY\nq\tN\nr\tY")
    tab.travel("reload").menu("paste").click("Use this table")
    expect(tab.headline).to_contain_text("3 rows, 1 attribute, a tree of 3 leaves")
    expect(tab.click("Edit").type("a, row 3", "p").headline).to_contain_text("a tree of 2 leaves")
    expect(tab.type("a, row 2", "=1+1").click("Add a column").headline).to_contain_text("2 attr")
    tab.click("Undo").type("Name of column 1", "sky")
    saved = pd.read_excel(io.BytesIO(tab.download("Download xlsx")), engine="openpyxl")
    assert saved.to_dict("list") == {"sky": ["p", "=1+1", "p"], "y": ["Y", "N", "Y"]}


def test_a_table_is_typed_down_its_columns_at_full_speed(tab):
    tab.open("data?lang=en").click("Start an empty table")
    for column, words in (("attribute 1", "p\nq\nr\nq\n"), ("class", "Y\nN\nY\nN\n")):
        tab.box(f"{column}, row 1").click()
        tab.page.keyboard.type(words)
    expect(tab.settle().headline).to_contain_text("My table: 4 rows, 3 attributes, a tree of 3")
    tab.page.keyboard.type("half a wor")
    expect(tab.travel("reload").box("class, row 5")).to_have_value("half a wor")


def test_labels_appear_as_typed_on_every_page(tab):
    def labels_shown():
        shown = tab[".ss-page"].evaluate("page => page.textContent")
        assert tab[".ss-page :is(img, strong, a[href=y])"].count() == 0
        return {label for label in MARKUP_LABELS if label in shown}

    tab.open("data?lang=en").upload("**m**.csv", MARKUP.read_bytes())
    assert labels_shown() == set(MARKUP_LABELS)
    assert set().union(*(labels_shown() for _ in tab.click("Grow").walk())) == set(MARKUP_LABELS)
    for page, *clicks in (["Prune", "Loss"], ["Predict"], ["Compare"], ["Practice"]):
        for words in (page, *clicks):
            tab.click(words)
        assert {"a_b 50%", "**yes**", ":red[no]"} <= labels_shown()


def test_an_input_method_keeps_its_keys_while_it_chooses(tab):
    tab.open("data?lang=zh").click(tab["[data-with*=edit]"].first)
    box, keyboard = tab['.ss-editor [data-name="1 1"]'], tab.context.new_cdp_session(tab.page)
    box.fill("")
    keyboard.send(
        "Input.imeSetComposition", {"text": "mo lv", "selectionStart": 5, "selectionEnd": 5}
    )
    for key in ("ArrowDown", "Enter"):
        stroke = {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
        keyboard.send("Input.dispatchKeyEvent", stroke)
    expect(box).to_be_focused()
    keyboard.send("Input.insertText", {"text": "墨绿"})
    tab.press("Enter")
    assert shared_table(tab)[1].columns[1][:2] == ["墨绿", "乌黑"]


def test_what_excel_puts_on_the_clipboard_is_pasted(new_tab):
    """Beside its HTML, it has tabs and CRLF, and quotes a cell that has a line break."""
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"]).open("data?lang=en")
    copy = """text => navigator.clipboard.write([new ClipboardItem({
        "text/plain": new Blob([text], {type: "text/plain"}),
        "text/html": new Blob(["<table><tr><td>x</td></tr></table>"], {type: "text/html"}),
    })])"""
    tab.page.evaluate(copy, '天气\t湿度\t去\r\n"晴\n热"\t85%\t否\r\n雨\t\t是\r\n阴\t70%\t是\r\n')
    tab.menu("paste")["textarea"].focus()
    tab.press("Control+V").click("Use this table")
    table = read(*shared_table(tab), Reading()).table
    assert (table.attributes[0].labels, table.missing_cells) == (["晴 热", "雨", "阴"], 1)
    tab.page.evaluate(copy, "雪\t60%\t否\r\n雾\t65%\t是\r\n")
    tab.click("Edit").box("天气, row 3").focus()
    expect(tab.press("Control+V").headline).to_contain_text("4 rows, 2 attributes")
