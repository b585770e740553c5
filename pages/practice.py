"""Is my answer right, and where did I slip?"""

from ui import frame, router
from ui.practice import check, exercise, worksheets
from ui.session import Session
from ui.widgets import views

VIEWS = {"check": check, "exercise": exercise, "worksheets": worksheets}


def draw(session: Session) -> None:
    frame.top(session)
    with frame.bar():
        view = views(session, "practice", tuple(VIEWS))
        if view == "exercise":
            exercise.controls(session)
    VIEWS[view].draw(session)


router.page(draw)
