"""An option of the one list as words, and as a control."""

from __future__ import annotations

from collections.abc import Iterable

from engine.library.options import AMOUNT, COLUMN, KINDS, SWITCH, WHOLE, options_of
from engine.render.page.html import div
from engine.spelling.lists import read_list
from engine.tables.table import Table
from engine.trees.criteria import CRITERIA
from engine.trees.settings import Settings
from engine.wording import Voice, catalogue

from ..state.address import link_of
from ..state.work import Work
from .controls import Controls

# Where the catalogue names an option's values, if not as `option.<flag>-<value>`.
VALUE_KEYS = {"algorithm": "algorithm.{}", "prune": "prune.{}", "method": "ensemble.{}"}
NAMED_BY_VALUE = ("algorithm", "book", "prune", "method")


def option_name(flag: str, say: Voice) -> str:
    return say(f"option.{flag}")


def value_name(flag: str, text: str, say: Voice) -> str:
    key = VALUE_KEYS.get(flag, f"option.{flag}-{{}}").format(text)
    return say(key) if key in catalogue() else text


def value_names(flag: str, say: Voice, values: Iterable[str] | None = None) -> dict[str, str]:
    return {v: value_name(flag, v, say) for v in values or KINDS[flag].allowed}


def setting_text(flag: str, value: str | Work, say: Voice, table: Table | None = None) -> str:
    """Such as 最大深度 2. A `Work` gives its own value, with its columns as they are shown."""
    text = link_of(value.setup).get(flag, "") if isinstance(value, Work) else value
    if isinstance(value, Work) and flag in ("validation", "choices"):
        n = len(value.tree.held_out if flag == "validation" else value.setup.settings.choices)
        drawn = flag == "validation" and value.setup.validation_split.validation_share is not None
        return say(
            f"option.{'drawn' if drawn else flag}-count",
            n=f"{n:,}",
            seed=value.setup.validation_split.seed,
        )
    if flag in NAMED_BY_VALUE:
        return value_name(flag, text, say)
    if KINDS[flag] is SWITCH and text == "1":
        return option_name(flag, say)
    table = value.table if isinstance(value, Work) else table
    translation = None if table is None else table.translating(say)
    items = read_list(text) if KINDS[flag].is_list else [value_name(flag, text, say)]
    words = [translation.in_order(item) if translation else item for item in items]
    return say("option.with-value", name=option_name(flag, say), value=words or "—")


def _fits(flag: str, value: str, work: Work) -> bool:
    return flag != "criterion" or CRITERIA[value].target is type(work.tree.rules.target)


def option_controls(controls: Controls, flags: Iterable[str], work: Work, say: Voice) -> str:
    """For flags of `Settings`. Each control's kind follows from how its option is read."""
    given, parts = options_of(work.setup.settings, Settings()), []
    for flag in flags:
        kind, name, text = KINDS[flag], option_name(flag, say), given.get(flag, "")
        unset = say(key if (key := f"option.{flag}-unset") in catalogue() else "option.unset")
        if kind is SWITCH:
            parts.append(controls.switch(flag, name, bool(text)))
        elif kind is COLUMN:
            columns = zip(work.table.attributes, work.table.shown(say).attributes, strict=True)
            names = {"": unset} | {own.name: shown.name for own, shown in columns}
            text = text and work.table.attributes[work.table.attribute(text)].name
            parts.append(controls.select(flag, name, names, text))
        elif kind.allowed:
            fitting = [value for value in kind.allowed if _fits(flag, value, work)]
            parts.append(
                controls.select(flag, name, {"": unset} | value_names(flag, say, fitting), text)
            )
        else:
            keys = "decimal" if kind in (WHOLE, AMOUNT) else None
            parts.append(controls.field(flag, name, text, placeholder=unset, inputmode=keys))
    return div("ss-fields", "".join(parts))
