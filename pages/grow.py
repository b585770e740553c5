"""How does this tree come about, number by number?"""

from ui import frame, router, what_if
from ui.remarks import remark
from ui.session import Session


def draw(session: Session) -> None:
    what_if.act(session)
    frame.lesson_page(
        session,
        "grow",
        session.work.growing(session.pace),
        session.work.tree,
        remark=lambda step: remark(session, "grow", step),
        tools=lambda step: what_if.offer(session, step),
    )


router.page(draw)
