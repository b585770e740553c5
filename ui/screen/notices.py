"""A message on the page, with a button for its remedy."""

from collections.abc import Iterable
from dataclasses import replace

from engine.render.page.html import div, escape, tag
from engine.wording import Message

from ..state.changes import with_changes
from ..state.state import State
from .controls import SET, Controls, button
from .screen import Screen
from .setting_controls import setting_text


def notices(screen: Screen, messages: Iterable[Message]) -> str:
    distinct = {screen.say.tell(message): message for message in messages}
    return "".join(notice(screen, message) for message in distinct.values())


def notice(
    screen: Screen,
    message: Message,
    kind: str = "ss-notice",
    tried: State | None = None,
    controls: Controls = SET,
) -> str:
    """With a button for its remedy, which applies to the State that was `tried`, or to this one."""
    say, remedy, visit = screen.say, message.remedy, screen.visit
    table = screen.work.table if screen.state.setup.builtin else None
    inner = tag(
        "span", "", escape(say.tell(message) if table is None else table.tell(message, say))
    )
    if remedy:
        label = escape(
            say("app.apply", settings=[setting_text(*o, say, table) for o in remedy.items()])
        )
        if tried is None:
            inner += controls.button(label, remedy)
        else:
            mended = replace(tried, setup=with_changes(tried.setup, remedy))
            inner += button(label, screen.on("mend", lambda _: visit.grown(mended)))
    return div(kind, inner, role="alert" if kind == "ss-error" else "status")
