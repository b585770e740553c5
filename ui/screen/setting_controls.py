"""The controls of a tree's settings."""

from __future__ import annotations

from engine.library.options import RARE
from engine.render.page.html import escape, tag
from engine.spelling.lists import write_list
from engine.trees.algorithms import NOT_FOR_J48
from engine.trees.splits import Ordinal
from engine.wording import Voice

from ..state.work import Work
from .controls import Controls, aside, group
from .option_words import option_controls, option_name, value_names

MOST_ORDERED = 30  # values; a longer order is given by its link parameter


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
