"""The first five minutes: change two counts, and watch entropy and Gini."""

from engine.lessons.warm_up import FIRST, WarmUp, counts_in
from engine.render.html import escape, tag
from ui import frame, router
from ui.bridge import button, take
from ui.session import Session
from ui.widgets import show

CHANGES = {"0-": (-1, 0), "0+": (1, 0), "1-": (0, -1), "1+": (0, 1)}


def draw(session: Session) -> None:
    a, b = counts_in(session.extras.get("at") or session.at.get("warmup", "")) or FIRST
    for da, db in map(CHANGES.__getitem__, take("count")):
        a, b = counts_in(f"{a + da}-{b + db}") or (a, b)
    session.at["warmup"] = f"{a}-{b}"
    lesson = WarmUp(a + b)
    frame.lesson_page(
        session, "warmup", lesson, session.work.tree, controls=lambda: counters(session)
    )


def counters(session: Session) -> None:
    say = session.say
    pairs = (
        tag("b", "", escape(say(key)))
        + button("−", "count", f"{k}-")
        + button("+", "count", f"{k}+")
        for k, key in enumerate(("warmup.yes", "warmup.no"))
    )
    with frame.bar():
        show("".join(pairs) + tag("span", "ss-soft", escape(say("warmup.hint"))), "ss-counters")


router.page(draw)
