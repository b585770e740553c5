"""Is my answer right, and where did I slip?"""

from dataclasses import replace

from ui.practice import check, counts, exercise, short
from ui.screen.screen import Body, Screen
from ui.shell import router

VIEWS = {"check": check, "counts": counts, "short": short, "exercise": exercise}


def draw(screen: Screen) -> Body:
    view, views = screen.views(list(VIEWS))
    screen.scope += f" {view}"  # they use the same names for other things
    body: Body = VIEWS[view].draw(screen)
    return replace(body, bar=views + body.bar)


router.page(__name__)
