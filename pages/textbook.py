"""Where is 例 5.2, and why does the book print 0.109?"""

from engine.examples import Example, Value, compared, examples
from engine.render.html import div, escape, tag
from engine.wording import Voice
from ui import frame, router, stage
from ui.bridge import button, link
from ui.session import Session
from ui.widgets import aside, show, views


def draw(session: Session) -> None:
    say = session.say
    frame.top(session)
    with frame.bar():
        book = views(session, "textbook", ("zhou", "li", "others"))
    warm_up = button(escape(say("app.page-warmup")), "page", "warmup")
    stage.title(say("textbook.title"), div("ss-actions", warm_up))
    voice = Voice(session.language)
    show("".join(card(e, voice) for e in examples() if e.book == book), "ss-examples")
    aside(say("textbook.no-printed"))


def card(example: Example, say: Voice) -> str:
    language = say.language
    name = div("ss-soft", escape(example.section[language]))
    name += tag("b", "", escape(example.title[language]))
    opener = escape(say("textbook.open"))
    opener = link(opener, example.page, example.query(language), "ss-button ss-primary")
    about = div("ss-note ss-aside", escape(example.about[language])) if example.about else ""
    heads = ("", say("textbook.printed"), say("textbook.computed"), "")
    head = tag("tr", "", "".join(tag("th", "", escape(text)) for text in heads))
    rows = "".join(row(example, value, say) for value in example.values)
    table = tag("table", "", tag("thead", "", head) + tag("tbody", "", rows))
    header = tag("header", "", div("", name) + opener)
    return div("ss-example", header + about + div("ss-grid ss-compact", table))


def row(example: Example, value: Value, say: Voice) -> str:
    found = compared(example, value, say.language)
    printed = say("textbook.figure") if value.what.endswith("tree") else value.printed
    query = example.query(say.language, value)
    cells = (
        link(escape(found.label), value.page or example.page, query),
        escape(printed if value.printed else "—"),
        escape(found.computed),
        "✓" if found.agrees else "≠" if value.printed else "",
    )
    differs = bool(value.printed) and not found.agrees
    html = tag("tr", "ss-lit" * differs, "".join(tag("td", "", cell) for cell in cells))
    if value.note:
        html += tag("tr", "", tag("td", "ss-why", escape(value.note[say.language]), colspan=4))
    return html


router.page(draw)
