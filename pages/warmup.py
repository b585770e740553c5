"""The first five minutes: change two counts, and watch the measures of impurity."""

from dataclasses import replace

from engine.lessons.counts import ALL
from engine.lessons.warm_up import FIRST, WarmUp, counts_in
from engine.render.page.html import escape, tag
from ui.practice import counts
from ui.screen.controls import button, row
from ui.screen.screen import ANY_TABLE, Body, Screen
from ui.shell import router
from ui.stage.stepping import Stepping
from ui.state.state import State

CHANGES = {"0-": (-1, 0), "0+": (1, 0), "1-": (0, -1), "1+": (0, 1)}


def draw(screen: Screen) -> Body:
    say, screen.scope = screen.say, ANY_TABLE
    view, views = screen.views(("counts", "split"))
    if view == "split":
        screen.scope = "split"
        body = counts.working(screen, say("warmup.blind-split"), opens_at=ALL)
        return replace(body, bar=views + body.bar)
    a, b = counts_in(screen.state.place.get("at", "")) or FIRST

    def count(change: str) -> State | None:
        name = f"{a + CHANGES[change][0]}-{b + CHANGES[change][1]}"
        return screen.state.at({"at": name, "beat": None}) if counts_in(name) else None

    act = screen.on("count", count)
    pairs = (
        tag("b", "", escape(say(key))) + button("−", act, f"{k}-") + button("+", act, f"{k}+")
        for k, key in enumerate(("warmup.yes", "warmup.no"))
    )
    bar = row(*pairs, tag("span", "ss-soft", escape(say("warmup.hint"))), classes="ss-counters")
    return Stepping(screen, WarmUp(a + b), None, "", first=f"{a}-{b}").body(bar=views + bar)


router.page(__name__)
