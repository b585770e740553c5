"""Worksheets and Marking are under the mortarboard, out of the students' way."""

from visiting import Learner

from ui.state.address import places_from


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
