"""What shall I set the class, and how did they do?"""

from dataclasses import replace

from ui.homework import marking, worksheets
from ui.screen.screen import Body, Screen
from ui.shell import router

VIEWS = {"worksheets": worksheets, "mark": marking}


def draw(screen: Screen) -> Body:
    view, views = screen.views(list(VIEWS))
    body: Body = VIEWS[view].draw(screen)
    return replace(body, bar=views + body.bar)


router.page(__name__)
