"""Work outlasts the server, which a reload here restarts."""

import io
import zipfile

import pytest
from helpers import INPUTS, ROOT, csv_of
from visiting import Learner

from engine.textbook.examples import examples
from ui.state.address import parameters
from ui.state.kept import Shelf

LARGE = csv_of(
    {f"x{j}": [i * i * 7919 * (j + 3) % 10007 for i in range(300)] for j in range(8)}
    | {"y": "YN" * 150}
)
TENNIS = (INPUTS / "text-id.csv").read_bytes()


def test_a_table_too_large_for_its_link_returns_with_its_step():
    learner = Learner("data").upload("large.csv", LARGE).go("grow").press(3)
    before = learner.headline
    assert "table" not in learner.link and learner.reload().headline == before


def test_another_browser_asks_for_the_file_and_then_opens_the_step():
    first = Learner("data").upload("large.csv", LARGE).go("grow").press(3)
    second = Learner(first.address)
    assert second.headline == "This link needs the table “large.csv”"
    assert second.upload("renamed.csv", LARGE).headline == first.headline


def test_a_small_table_travels_after_the_hash_of_a_shared_link_alone():
    first = Learner("data").upload("tennis.csv", TENNIS).go("grow").press(2)
    assert "table" not in first.link and "table" not in first.shared.partition("#")[0]
    assert (
        Learner(first.shared).headline == first.headline == "Outlook makes 3 branches: gain 0.247"
    )


def test_what_a_browser_kept_under_the_first_version_still_opens():
    shelf = Shelf()
    shelf.found("5b615ad1e47477a6", "1.eAFLS9Sp5CrQieQq1PEDABc+A2E=")
    assert shelf["5b615ad1e47477a6"] == b"a,y\np,Y\nq,N"


def test_steps_replace_the_history_entry_and_pages_and_tables_add_one():
    learner = Learner().press(4).set(algorithm="c4.5").go("textbook").click("Li").click("Open")
    assert len(learner.history) == 2
    assert learner.back().link["view"] == "li"
    assert learner.back().link["at"] == "r/test/敲声"


def test_each_page_and_table_is_found_as_it_was_left():
    learner = Learner().press(4).go("data").upload("tennis.csv", TENNIS).set(max_depth="1")
    learner.go("grow").press(2).go("data").click("Watermelon 2.0").reload()
    assert learner.go("grow").link["at"] == "r/test/敲声"
    assert learner.go("data").click("tennis.csv").go("grow").link["at"] == "r/test/Outlook"
    assert learner.chips == ["Maximum depth: 1"]


def test_a_refused_file_stays_on_the_data_page_beside_the_present_table():
    learner = Learner("data?data=loan").upload("bars.txt", b"a|y\np|Y\nq|N\np|Y")
    assert "Only one column was found" in learner.text(".ss-error") and learner[".ss-preview"]
    assert not learner.go("grow")[".ss-error"]
    learner.go("data").reload().choose("Separator", "vertical bar")
    assert learner.headline.startswith("bars.txt: 3 rows, 1 attribute")


def test_a_new_table_keeps_its_names_and_cells_before_it_can_grow():
    learner = Learner("data").click("Start an empty table").type("Name of column 1", "sky")
    assert not learner[".ss-error"]
    learner.type("sky, row 1", "sun").reload().go("grow").go("data")
    assert learner.box("sky, row 1").get("value") == "sun"
    assert learner.type("class, row 1", "Y").headline.startswith("My table: 1 row")
    learner.type("class, row 2", "N").click("Undo")
    assert [learner.box(f"class, row {i}").get("value") for i in (1, 2)] == ["Y", None]
    assert [table["name"] for table in learner.tables] == ["My table"]


def test_a_block_is_pasted_into_the_grid_and_a_numeric_target_gets_an_offer():
    learner = Learner("data").click("Start an empty table")
    learner.type("Name of column 1", "x\ty\tz\tt\r\n1\t2\t3\t5\r\n4\t5\t6\t6\r\n0\t8\t9\t7")
    assert learner.click("Use “Regression").link["algorithm"] == "regression"


def test_an_edited_built_in_table_says_so_and_its_slips_are_told():
    learner = Learner("data?data=watermelon-3.0&view=edit").type("density, row 1", "0.63a")
    assert learner.headline.startswith("Watermelon 3.0 (edited)")
    assert "0.63a" in learner.text(".ss-notice")
    assert learner.download("Download csv").decode("utf-8-sig").startswith("ID,color")


def test_an_exercise_outlasts_a_reload_and_back():
    learner = Learner("practice?data=loan&view=exercise").type("Your answer", "0.673")
    learner.type("Your answer", "0.971").go("grow").go("practice").type("Your answer", "0.083")
    assert "Question 3 of" in learner.reload().back().back().text(".ss-remark")
    for answer in [
        "0.324",
        "0.420",
        "0.363",
        "house",
        "0.918",
        "0.251",
        "0.918",
        "0.474",
        "job",
        "no",
        "yes",
        "yes",
    ]:
        named = answer[0] != "0"
        learner.use(
            next(b for b in learner[".ss-choices button"] if answer in b.text)
        ) if named else learner.type("Your answer", answer)
    assert "13 of 14 right" in learner.headline
    assert "entropy of these rows?0.673You used the natural logarithm" in learner.text(".ss-slips")


def test_an_answer_that_comes_twice_is_taken_once():
    learner = Learner("practice?data=loan&view=exercise")
    box = learner.box("Your answer")
    assert learner.use(box, "0.971").use(box, "0.971").link["log"] == "0.971"


def test_showing_every_answer_is_not_called_no_slips():
    learner = Learner("practice?data=xor&view=exercise&log=" + "|".join("?" * 99))
    assert "You were shown the answer to" in learner.text(".ss-card")
    assert "There were none" not in learner.text(".ss-card")


def test_an_answer_is_not_judged_against_another_question():
    learner = Learner("practice").type("Your answer", "0.108")
    assert learner.reload().text(".ss-result") == "✓ Right"
    assert not learner.set(node="r.1")[".ss-feedback"]


def test_a_worksheets_choices_are_in_its_address_and_a_bad_count_makes_none():
    learner = Learner("practice?view=worksheets").click("missing values").type("Variants", "2")
    seed = learner.link["sheet-seed"]
    learner.go("practice").go("data").click("Iris").reload().menu("teach")
    assert learner.click("Worksheets").link["sheet-seed"] == seed
    assert "200" in learner.send("make", ["12", "250", seed]).text(".ss-error")
    learner.send("make", ["12", "2", seed])
    archive = zipfile.ZipFile(io.BytesIO(learner.download("Download 2 variants (zip)")))
    assert b"--with missing" in archive.read("02-key.html")


def test_a_file_to_predict_is_kept_too():
    learner = Learner("predict?data=iris&max-depth=2&view=whole-table")
    learner.upload("iris.csv", (ROOT / "datasets" / "iris.csv").read_bytes())
    assert "144/150 = 96.0%" in learner.reload().headline
    assert "0.907" in learner.upload("v.csv", b"Petal Length,Petal Width\n4,1\n5,2").text(
        ".ss-preview"
    )


@pytest.mark.parametrize("address", ["?data=loan&step=3", "?data=loan&at=r/test/有工作&v=1"])
def test_a_released_link_opens_its_step(address):
    assert Learner(address, "zh").headline == "按有工作分成 2 支，信息增益是 0.324"


def test_a_bad_value_in_a_link_gets_a_notice_and_the_default():
    learner = Learner("?data=loan&algorithm=c5&max-depth=x&step=999&prefer=z&min-gain=0.1")
    assert len(learner[".ss-notice"]) == 4 and learner.chips == ["Minimum gain ε: 0.1"]


def test_the_warm_up_exports_itself():
    handout = Learner("warmup").export("markdown").decode()
    assert handout.startswith("# Warm-up") and "3 good and 7 bad" in handout


@pytest.mark.parametrize("book", dict.fromkeys(example.book for example in examples()))
def test_each_textbook_link_opens_its_step_from_cold(book):
    for link in Learner(f"textbook?view={book}")[".ss-example a"]:
        opened = Learner(address := link.get("href").removeprefix("./"))
        assert opened.link["at"].startswith(parameters(address.partition("?")[2])["at"])
        assert not opened[".ss-notices .ss-notice"]


def test_the_bars_that_rank_the_attributes_are_saved_too():
    svg = Learner("?data=watermelon-3.0&at=r/test/密度").export("svg", "bars-0").decode()
    assert svg.startswith("<svg") and "0.381" in svg and "texture" in svg
