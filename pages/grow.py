"""How does this tree come about, number by number?"""

from ui import frame, router
from ui.session import Session


def draw(session: Session) -> None:
    frame.lesson_page(session, "grow", session.work.growing(session.pace))


router.page(draw)
