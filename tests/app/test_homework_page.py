"""Worksheets and Marking are under the mortarboard, out of the students' way."""

import io
import json
import zipfile

from helpers import INPUTS
from visiting import Learner

from ui.state.address import places_from

CASES = INPUTS / "marking"


def test_they_are_reached_from_the_teaching_menu_and_found_as_they_were_left():
    learner = Learner("practice?lang=en")
    assert "Worksheets" not in learner.text(".ss-bar")
    learner.menu("teach").click("Worksheets").type("Variants", "2").click("Practice")
    assert learner.link["view"] == "check"
    assert learner.menu("teach").click("Worksheets").link["sheet-variants"] == "2"


def test_released_links_and_kept_places_lead_there():
    learner = Learner("practice?data=loan&view=worksheets&sheet-variants=7&lang=en&v=1")
    assert learner.visit.state.page == "homework" and learner.link["sheet-variants"] == "7"
    assert Learner("practice?view=mark&v=1").visit.state.page == "homework"
    kept = {"view": "mark", "homework": "abc"}
    assert places_from({"practice ": kept})["homework "] == kept


def with_files(responses, flags=""):
    learner = Learner(f"homework?view=mark&lang=en{flags}")
    learner.upload("worksheet.json", (CASES / "worksheet.json").read_bytes())
    return learner.upload("class.csv", responses, 1)


def test_the_instructor_points_at_the_columns_that_no_heading_settles():
    learner = with_files(b"who,which,a,b,c\n007,1,0.998,4.5,0.457\n")
    assert learner.headline == "Point at the columns" and "007" in learner.text(".ss-preview")
    assert "“Student column”" in learner.text(".ss-notice")
    learner.choose("Student column", "who").choose("Variant column", "which")
    learner.choose("First question’s column", "a")
    assert learner.text(".ss-scores tbody td") == "007 | 1 | 1 / 10"
    assert "2 / 10" in learner.click("Follow-through").reload().text(".ss-scores")
    assert "Right, given your answer to question 1" in learner.click("007").text(".ss-feedback")


def test_either_submission_may_count_and_the_other_is_reported():
    learner = with_files((CASES / "resubmitted.csv").read_bytes())
    assert learner.headline.endswith("10.0 out of 10; 1 line not marked")
    assert "handed in 2 times" in learner.text(".ss-problems")
    assert "9.0" in learner.choose("If handed in twice", "the first counts").headline


def test_a_paper_is_built_made_and_marked():
    learner = Learner("homework?lang=en").click("A paper").type("Variants", "2")
    learner.type("Points", "6").click("Move down").choose("Add a question", "AdaBoost")
    learner.click("Remove this question").reload()
    assert "4 questions, 27 points" in learner.text(".ss-paper-end")
    assert "A. Choose a split from counts (6 points)" in learner.text(".ss-first-sheet")
    assert "points must be" in learner.type("Points", "lots").text(".ss-error")
    learner.use(learner.box("Seed (keep it private)"), "3")
    learner.send("make", ["2", "3"])
    folder = zipfile.ZipFile(io.BytesIO(learner.download("Download 2 variants (zip)")))
    assert folder.read("paper.toml").count(b"[[question]]") == 4
    learner.click("Mark this homework").upload("class.csv", b"student,variant,q5\nAl,2,99\n", 1)
    assert learner.headline == "1 student marked, with a mean of 0.0 out of 27"
    steps = [a.get("data-with") for a in learner.click("Al")["a.ss-button"] if "step" in a.text]
    pages = {learner.send("open", step).visit.state.page for step in steps[::3]}
    assert pages == {"grow", "predict", "prune", "ensemble"} and not learner[".ss-error"]


def test_a_paper_cannot_make_the_server_open_a_path():
    path = json.dumps(str(CASES / "wide-table.csv"))
    paper = f'[[question]]\nkind = "grow"\npoints = 9\ntable = {path}'
    learner = Learner("homework?lang=en&sheet-kind=paper").upload("quiz.toml", paper.encode())
    assert "does not open the file" in learner.text(".ss-error")


def test_practice_opens_on_a_short_set_with_the_whole_tree_one_press_away():
    learner = Learner("practice?lang=en").click("Work it yourself")
    assert learner.headline == "Which class does row 1 get?"
    for _ in range(8):
        learner.use(learner["[data-with='?']"][0])
    seed = learner.link["set"]
    assert "Here is another" in learner.reload().text(".ss-aside") and learner.link["set"] == seed
    assert learner.click("Another set").link["set"] != seed
    assert "of 37" in learner.click("The whole tree").page.text_content()
