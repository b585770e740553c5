"""What the browser keeps: without limit, when it is full, and as a file."""

import json

from helpers import INPUTS, ROOT
from playwright.sync_api import expect

TENNIS = (INPUTS / "text-id.csv").read_bytes()
RELEASED = json.loads((ROOT / "tests" / "app" / "browser-1.json").read_text(encoding="utf-8"))
AS_RELEASED = """({tables, places, files}) => new Promise((done) => {
  localStorage.setItem("splitsteps.1.tables", JSON.stringify(tables));
  localStorage.setItem("splitsteps.1.places", JSON.stringify(places));
  indexedDB.open("splitsteps.1.files").onsuccess = ({ target }) => {
    const transaction = target.result.transaction("files", "readwrite");
    for (const key in files) transaction.objectStore("files").put(files[key], key);
    transaction.oncomplete = done;
  };
})"""


def open_work(tab, content):
    with tab.page.expect_file_chooser() as asked:
        tab.settle().menu("work").text("Open my work").click()
    asked.value.set_files({"name": "w.json", "mimeType": "application/json", "buffer": content})
    return tab[".ss-notices"]


def test_the_first_releases_work_outlasts_forty_tables_and_moves_to_another_browser(new_tab):
    tab = new_tab().open("data?lang=en")
    others = [{"key": f"{n:016}", "name": f"t{n}", "size": "", "query": ""} for n in range(40)]
    tables = [*others, {"key": "0c31f74c4912137b"}, *RELEASED["tables"]]
    tab.page.evaluate(AS_RELEASED, RELEASED | {"tables": tables})
    work = (
        tab.travel("reload")
        .upload("new.csv", b"a,y\np,Y\nq,N")
        .menu("work")
        .download("Save my work")
    )

    other = new_tab().open("data?lang=en").upload("own.csv", b"b,y\np,Y\nq,N")
    expect(open_work(other, work[:-9])).to_contain_text("incomplete")
    expect(open_work(other, work.replace(b'"version":1', b'"version":2'))).to_contain_text("newer")
    expect(open_work(other, work)).to_contain_text("“w.json” is open")
    expect(other.travel("reload")[".ss-recent button"]).to_have_count(43)
    expect(other.click("Go on with it").box("sky, row 1")).to_have_value("sun")
    expect(other.click("tennis.csv").click("Predict").headline).to_have_text("2 rows predicted")
    other.click("Practice").click("The whole tree")
    expect(other[".ss-remark"]).to_contain_text("Question 2 of 21")


def test_a_full_browser_says_so_and_keeps_the_old(tab):
    tab.open("data?lang=en&view=edit").upload("t.csv", TENNIS)
    tab.page.evaluate(
        """() => { IDBObjectStore.prototype.put = () => {
            throw new DOMException("", "QuotaExceededError"); } }"""
    )
    expect(tab.type("Outlook, row 1", "Fog")[".ss-notices"]).to_contain_text("storage is full")
    work = json.loads(tab.menu("work").download("Save my work"))
    assert tab.link["kept"] in work["files"]
    tab.open("data?lang=en&view=edit").click("t.csv")
    expect(tab.box("Outlook, row 1")).to_have_value("Sunny")


def test_a_download_has_the_cell_being_typed_and_back_and_undo_know_the_edit(tab):
    tab.open("data?lang=en&view=edit").upload("t.csv", TENNIS).click("Grow").click("Data")
    tab.box("Outlook, row 1").fill("Fog")
    assert b"D1,Fog" in tab.download("Download csv")
    expect(tab.settle().travel("back")[".ss-data"]).to_contain_text("Fog")
    tab.travel("reload").click("Data").click("Undo")
    expect(tab.box("Outlook, row 1")).to_have_value("Sunny")
    expect(tab[".ss-recent button"]).to_have_count(1)
