"""The one button behind which the table, the algorithm and the rare settings wait."""

from __future__ import annotations

from engine.maths.numbers import MOST_DIGITS
from engine.options import RARE
from engine.render.html import div, escape, tag
from engine.tables.builtin import builtins
from engine.tables.lists import write_list
from engine.trees.algorithms import ALGORITHMS, NOT_FOR_J48
from engine.trees.splits import Ordinal
from engine.trees.targets import Classes
from engine.wording import Voice

from ..data.intake import switched_to
from ..state.address import LEAST_DIGITS
from ..state.work import Work
from .controls import SET, Controls, aside, button, group
from .option_words import option_controls, option_name, value_names
from .screen import Screen

MOST_ORDERED = 30  # values; a longer order is given by its link parameter


def settings_menu(screen: Screen, *, with_algorithm: bool) -> str:
    """A page that has a method of its own names that itself."""
    say, setup = screen.say, screen.state.setup
    label = tag("span", "ss-title", escape(setup.title(say.language)))
    if with_algorithm:
        label += tag("span", "", escape(f"\u00a0· {say(f'algorithm.{setup.settings.algorithm}')}"))

    def content() -> str:
        rare = rare_settings(SET, screen.work, say, _digits(say))
        return _table(screen) + _algorithm(screen) + rare

    return screen.menu("settings", label, content)


def _table(screen: Screen) -> str:
    say, setup, translation = screen.say, screen.state.setup, screen.work.table.translation
    titles = {entry["key"]: entry["name"] for entry in screen.visit.browser.tables}
    titles |= {name: builtin.title[say.language] for name, builtin in builtins().items()}
    titles.setdefault(setup.table, setup.title(say.language))
    tables = screen.controls("table", lambda sent: switched_to(screen.visit, sent["data"] or ""))
    own = button(escape(say("app.own-table")), "page", "data")
    html = div("ss-row", tables.select("data", say("app.table"), titles, setup.table) + own)
    if setup.builtin:
        html += aside(say("app.source", source=setup.builtin.source[say.language]))
    if translation and translation.language != say.language:
        html += SET.switch("original", option_name("original", say), say.original)
    return html


def algorithm_and_book(controls: Controls, work: Work, say: Voice, names: list[str]) -> str:
    settings, parts = work.setup.settings, []
    for flag, values, value in (
        ("algorithm", names, settings.algorithm),
        ("book", None, settings.book),
    ):
        name = option_name(flag, say)
        segments = controls.segments(flag, name, value_names(flag, say, values), value)
        parts.append(group(name, segments))
    return parts[0] + aside(say(f"algorithm.{settings.algorithm}-note")) + parts[1]


def _algorithm(screen: Screen) -> str:
    """Regression is offered only for a numeric target."""
    numeric = screen.work.table.outcomes is not None
    names = [name for name, a in ALGORITHMS.items() if numeric or a.criterion.target is Classes]
    return algorithm_and_book(SET, screen.work, screen.say, names)


def _digits(say: Voice) -> str:
    places = {str(n): str(n) for n in range(LEAST_DIGITS, MOST_DIGITS + 1)}
    digits = SET.select("digits", option_name("digits", say), places, str(say.digits))
    return div("ss-fields", digits)


def _orders(controls: Controls, work: Work, say: Voice) -> str:
    """Picking an attribute writes out its values, so that they need only be put in order."""
    given, table = work.setup.settings.ordinal, work.table.shown(say)
    if translation := table.translating(say):
        given = tuple(map(translation.in_order, given))
    offered = {
        write_list([*given, f"{column.name}={'<'.join(column.labels)}"]): column.name
        for column, test in zip(table.attributes, work.tree.rules.tests, strict=False)
        if not column.is_numeric and not isinstance(test, Ordinal)
        if 2 < len(column.labels) <= MOST_ORDERED
    }
    now, html = write_list(given), ""
    if offered:
        html = controls.select("ordinal", say("setting.give-order"), {now: "—", **offered}, now)
    return html + (controls.field("ordinal", option_name("ordinal", say), now) if given else "")


def rare_settings(controls: Controls, work: Work, say: Voice, more: str = "") -> str:
    """Behind one control, and only those that this table and this algorithm can use."""
    settings, columns = work.setup.settings, work.table.attributes
    numeric = sum(column.is_numeric for column in columns)
    idle = {
        *(NOT_FOR_J48 if settings.algorithm == "j48" else ()),
        *(("split",) if numeric == len(columns) else ()),
        *(("lines",) if numeric < 2 else ()),
        *(("min-cv",) if work.tree.rules.target.classes else ()),
    }
    html = tag("summary", "", escape(say("app.more-settings")))
    for name, flags in RARE.items():
        plain = [flag for flag in flags if flag not in (*idle, "ordinal")]
        html += tag("b", "", escape(say(f"option.{name}")))
        html += option_controls(controls, plain, work, say)
        html += _orders(controls, work, say) if "ordinal" in set(flags) - idle else ""
    return tag("details", "", html + more)
