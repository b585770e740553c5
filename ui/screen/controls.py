"""Controls as HTML. Each shows a value of the State and sends an action; none keeps anything."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from engine.render.page.html import div, escape, tag

from ..state.state import Changes

ICONS = {
    "first": "M6 5v10M14 5l-5 5 5 5",
    "back": "M12.5 5l-5 5 5 5",
    "next": "M7.5 5l5 5-5 5",
    "skip": "M5 5l5 5-5 5M11 5l5 5-5 5",
    "last": "M14 5v10M6 5l5 5-5 5",
    "down": "M6 8l4 4 4-4",
    "up": "M6 12l4-4 4 4",
    "play": "M6 4l10 6-10 6z",
    "heading": "M5 4v12M15 4v12M5 10h10",
    "close": "M5 5l10 10M15 5L5 15",
    "rows": "M3 4h14v12H3zM3 8h14M3 12h14M8 4v12",
    "teach": "M2 8l8-4 8 4-8 4zM5.5 10v4c2.5 2 6.5 2 9 0v-4",
    "share": "M10 12V3M7 6l3-3 3 3M6.5 9H4v8h12V9h-2.5",
    "lecture": "M3 4h14v10H3zM7 17h6",
}


def icon(name: str) -> str:
    return f'<svg viewBox="0 0 20 20" aria-hidden="true"><path d="{ICONS[name]}"></path></svg>'


def button(
    inner: str,
    act: str,
    argument: object = None,
    label: str = "",
    classes: str = "",
    **more: object,
) -> str:
    """`inner` is HTML. `label` names a button that shows only a sign."""
    about = {"data_act": act, "data_with": argument, "aria_label": label, "title": label}
    return tag("button", f"ss-button {classes}".strip(), inner, type="button", **about, **more)


def link(inner: str, address: str, classes: str = "") -> str:
    """A click stays in this tab's connection. Copying it, or opening a new tab, works as usual."""
    return tag("a", classes, inner, href=f"./{address}", data_act="open", data_with=address)


def menu(name: str, inner: str, content: Callable[[], str], opened: str, label: str = "") -> str:
    """A button and its menu, which stays open until it is closed."""
    inner += "" if label else icon("down")
    opener = button(inner, "menu", name, label, aria_expanded=str(opened == name).lower())
    box = div("ss-menu", content(), role="group") if opened == name else ""
    return div(f"ss-opener ss-{name}-menu", opener + box)


def aside(text: str) -> str:
    return div("ss-note ss-aside", escape(text))


def row(*parts: str, classes: str = "") -> str:
    return div(f"ss-row {classes}".strip(), "".join(parts))


def labelled(label: str, control: str, classes: str = "") -> str:
    return tag("label", f"ss-labelled {classes}".strip(), tag("span", "", escape(label)) + control)


def group(label: str, inner: str) -> str:
    return div("ss-labelled", tag("span", "", escape(label)) + inner)


def text_box(name: str, value: str = "", **more: object) -> str:
    """What is typed in it and not yet sent is kept by the browser, under its name."""
    plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    return tag("input", "", name=name, value=value, **plain, **more).removesuffix("</input>")


def text_area(name: str, value: str, classes: str, /, **more: object) -> str:
    """HTML drops a first newline, so one is put there for it."""
    plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    return tag("textarea", classes, "\n" + escape(value), name=name, **plain, **more)


def form(act: str, inner: str, classes: str = "") -> str:
    """It sends the texts of all its boxes, as a list."""
    return tag("form", classes, inner, data_submit=act)


def submit(text: str) -> str:
    return tag("button", "ss-button ss-primary", escape(text), type="submit")


@dataclass(frozen=True)
class Controls:
    """Each sends the link parameters that it changes, under the action `act`."""

    act: str = "set"

    def button(self, inner: str, changes: Changes, classes: str = "", **more: str | None) -> str:
        sent, label = json.dumps(changes, ensure_ascii=False), more.pop("label", None) or ""
        return button(inner, self.act, sent, label, classes, **more)

    def segments(self, name: str, label: str, options: Mapping[str, str], value: str) -> str:
        buttons = (
            self.button(escape(text), {name: option}, aria_pressed=str(option == value).lower())
            for option, text in options.items()
        )
        return div("ss-segments", "".join(buttons), role="group", aria_label=label)

    def switch(self, name: str, label: str, on: bool) -> str:
        changes, inner = {name: None if on else "1"}, tag("i", "") + escape(label)
        return self.button(inner, changes, "ss-switch", role="switch", aria_checked=str(on).lower())

    def select(self, name: str, label: str, options: Mapping[str, str], value: str) -> str:
        listed = "".join(
            f'<option value="{escape(option)}"{" selected" if option == value else ""}>'
            f"{escape(text)}</option>"
            for option, text in options.items()
        )
        about = {"data_change": self.act, "data_name": name, "aria_label": label}
        return labelled(label, tag("select", "", listed, **about))

    def box(self, name: str, label: str, value: str, **more: object) -> str:
        about = {"data_change": self.act, "data_name": name, "aria_label": label}
        return text_box(f"{self.act} {name}", value, **about, **more)

    def field(self, name: str, label: str, value: str, **more: object) -> str:
        return labelled(label, self.box(name, label, value, **more))


SET = Controls()
