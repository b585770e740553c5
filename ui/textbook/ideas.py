"""The ideas: a card for each, and the one that is open."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from engine.lessons.ideas import IDEAS, Idea
from engine.lessons.ideas.idea import MOVE
from engine.render.page.html import div, escape, tag
from engine.render.pictures.svg_charts import plot_drawing
from engine.wording import Voice

from ..screen.controls import SET, button, link, row
from ..screen.screen import Body, Screen
from ..stage.stage import title
from ..stage.stepping import Stepping
from ..state.address import address_of
from .opening import elsewhere, idea_address
from .sheet import formula_sheet

COVER = (560, 270)
SHEET = "formulas"
MOST_SEGMENTS = 11


def ideas(screen: Screen, views: str) -> Body:
    key = screen.choice("idea", ("", *IDEAS, SHEET))
    if key == SHEET:
        return formula_sheet(screen, _back(screen.say))
    if key:
        return _opened(screen, IDEAS[key])
    for name in ("at", "beat", "move"):
        screen.write(name, None)
    say = screen.say
    cards = [link(_card(key, say), idea_address(screen.state, key), "ss-idea") for key in IDEAS]
    sheet = address_of(replace(screen.state, place={"view": "ideas", "idea": SHEET}))
    more = (
        link(escape(say("textbook.sheet")), sheet, "ss-button ss-large"),
        tag("span", "ss-soft", escape(say("sheet.about"))),
        button(escape(say("app.page-warmup")), "page", "warmup", classes="ss-large"),
        tag("span", "ss-soft", escape(say("idea.warm-up-about"))),
    )
    cards.append(div("ss-idea ss-beside-ideas", "".join(more)))
    return Body(title(say("idea.title")) + div("ss-ideas", "".join(cards)), None, views)


@lru_cache(maxsize=32)
def _card(key: str, say: Voice) -> str:
    idea = IDEAS[key]()
    picture = div("ss-cover", plot_drawing(idea.picture(say), *COVER).svg, aria_hidden="true")
    name = tag("b", "", escape(f"{list(IDEAS).index(key) + 1}　{say(f'idea.{key}')}"))
    return picture + name + tag("span", "ss-soft", escape(say(f"idea.{key}-about")))


def _opened(screen: Screen, kind: type[Idea]) -> Body:
    say, state = screen.say, screen.state
    idea = screen.parameter("move", "", kind)
    stepping = Stepping(screen, idea, None, (idea.key, idea.value))
    stepping.elsewhere = lambda name: screen.state.at({"move": name.removeprefix(MOVE)})
    more = ""
    if stepping.name == idea.names[-1]:
        example = address_of(elsewhere(state, idea.onward))
        onward = [link(escape(say("idea.open-example")), example, "ss-button ss-primary")]
        for key in list(IDEAS)[list(IDEAS).index(idea.key) + 1 :][:1]:
            words = escape(say("idea.next", title=say(f"idea.{key}")))
            onward.append(link(words, idea_address(state, key), "ss-button"))
        more = row(*onward)
    body = stepping.body(bar=_back(say) + _mover(idea, stepping.name, say), more=more)
    return replace(body, title=say(f"idea.{idea.key}"))


def _back(say: Voice) -> str:
    return SET.button(escape("‹ " + say("idea.all")), dict.fromkeys(("idea", "at", "move")))


def _mover(idea: Idea, step: str, say: Voice) -> str:
    if not (value := idea.value_at(step)):
        return ""
    label, options = say(f"idea.{idea.key}-move"), {each: each for each in idea.values}
    if len(options) > MOST_SEGMENTS:
        return SET.select("move", label, options, value)
    return row(
        tag("span", "ss-soft", escape(label)),
        SET.segments("move", label, options, value),
        classes="ss-mover",
    )
