"""How does this tree come about, number by number?"""

from dataclasses import replace

from engine.lessons.growing.rows import TABLE
from engine.lessons.scene import Scene
from engine.render.page.html import div, escape, tag
from ui.grow import what_if
from ui.practice import counts
from ui.practice.leads import in_growing, to_check
from ui.screen.controls import aside, button, row
from ui.screen.screen import Body, Screen
from ui.shell import router
from ui.stage.remarks import book_note
from ui.stage.stepping import Stepping


def draw(screen: Screen) -> Body:
    pace = screen.state.showing.pace
    lesson = screen.work.growing(pace)
    stepping = Stepping(screen, lesson, screen.work, pace)
    if screen.work.tree.is_given:  # its tests are not ours to choose again
        return stepping.body()
    body = stepping.body(
        remark=what_if.undo(stepping, lesson) or book_note(stepping),
        tools=what_if.offer(stepping, lesson),
        more=how_to_go_on(screen) if stepping.name == TABLE else "",
    )
    asked = in_growing(lesson, stepping.name, Scene(lesson.tree, screen.say))
    return replace(body, leads=to_check(**asked))


def how_to_go_on(screen: Screen) -> str:
    say = screen.say
    start = button(escape(say("app.start")), "move", 1, classes="ss-primary ss-large")
    keys = aside(say("app.swipe" if screen.look.narrow else "app.press"))
    pages = (("warmup", "app.to-warmup"), ("data", "app.own-table"), ("guide", "guide.students"))
    others = (
        tag("button", "ss-quiet", escape(say(key)), data_act="page", data_with=page)
        for page, key in pages
    )
    act = screen.on("counts", lambda _: counts.opened(screen))
    to_counts = tag("button", "ss-quiet", escape(say("counts.from-first-screen")), data_act=act)
    return div("ss-go-on", start + keys) + (
        "" if screen.state.lecture else row(*others, to_counts, classes="ss-others")
    )


router.page(__name__)
