"""A declared setting as words, and as a control. The control's kind follows from the setting's."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from engine.render.page.html import div, escape, tag
from engine.settings.kinds import COLUMN, SWITCH
from engine.settings.setting import DECLARED, Group
from engine.spelling.lists import read_list, write_list
from engine.tables.table import Table
from engine.trees.algorithms import criterion_of, why_not
from engine.trees.criteria import CRITERIA
from engine.trees.settings import Settings
from engine.wording import Voice, catalogue

from ..state.work import Work
from .controls import Controls, aside, group

MOST_ORDERED = 30  # values; a longer order is given by its link parameter


def option_name(flag: str, say: Voice) -> str:
    return DECLARED[flag].name(say)


def value_names(flag: str, say: Voice, values: Iterable[str] | None = None) -> dict[str, str]:
    setting = DECLARED[flag]
    return {value: setting.value_name(value, say) for value in values or setting.kind.allowed}


def setting_text(flag: str, text: str, say: Voice, table: Table | None = None) -> str:
    """Such as 最大深度：2, with the table's columns as they are shown."""
    setting, translation = DECLARED[flag], None if table is None else table.translating(say)
    items = read_list(text) if setting.kind.is_list else [setting.value_name(text, say)]
    return setting.told(text, say, map(translation.in_order, items) if translation else items)


def setting_in(work: Work, flag: str, say: Voice) -> str:
    """As `setting_text`, with the work's own value. Rows and choices are counted."""
    setup = work.setup
    if flag not in ("validation", "choices"):
        return setting_text(flag, setup.options.get(flag, ""), say, work.table)
    n = len(work.tree.held_out if flag == "validation" else setup.settings.choices)
    is_drawn = flag == "validation" and setup.validation_split.validation_share is not None
    key = f"option.{'drawn' if is_drawn else flag}-count"
    return say(key, n=f"{n:,}", seed=setup.validation_split.seed)


def control(
    controls: Controls,
    values: Group,
    flag: str,
    say: Voice,
    offered: Iterable[str] | None = None,
) -> str:
    """It shows what was given. An empty box shows, faintly, what is then in force."""
    setting, text = values.declared[flag], values.options.get(flag, "")
    name, otherwise = setting.name(say), values.without(flag)[flag]
    unset = say(key if (key := f"option.{flag}-unset") in catalogue() else "option.unset")
    if setting.kind is SWITCH:
        return controls.switch(flag, name, bool(text))
    if not setting.kind.allowed:
        unset = unset if otherwise in (None, ()) else setting.kind.write(otherwise)
        keys = "decimal" if setting.kind.is_number else None
        return controls.field(flag, name, text, placeholder=unset, inputmode=keys)
    names = value_names(flag, say, offered)
    if setting.kind.is_number:  # a number may stand in place of a name
        typed = "" if text in names else text
        label = say("option.or-number")
        box = controls.field(flag, label, typed, inputmode="decimal") if names.pop("X", "") else ""
        return (
            controls.select(
                flag, name, {"": unset} | names | ({typed: typed} if typed else {}), text
            )
            + box
        )
    if otherwise is None:
        return controls.select(flag, name, {"": unset} | names, text)
    return controls.select(flag, name, names, text or otherwise)


@dataclass(frozen=True)
class TreeForm:
    """The controls of a tree's settings, but for those that it could not use.

    `barred` has further flags, and values as `flag=value`, that the page's own method refuses.
    """

    controls: Controls
    table: Table
    settings: Settings
    say: Voice
    barred: Collection[str] = ()
    has_own_trees: bool = False  # which follow no algorithm until one is given

    def offers(self, flag: str) -> bool:
        is_of_use = Settings.of_stage()[flag].suits(self.table)
        return is_of_use and flag not in self.barred and not why_not(flag, self.settings)

    def _values(self, flag: str, among: Iterable[str]) -> list[str]:
        if flag == "criterion":
            target = criterion_of(self.settings).target
            among = (name for name in among if CRITERIA[name].target is target)
        return [value for value in among if f"{flag}={value}" not in self.barred]

    def _control(self, flag: str) -> str:
        say, kind = self.say, DECLARED[flag].kind
        if kind is not COLUMN:
            return control(
                self.controls, self.settings, flag, say, self._values(flag, kind.allowed)
            )
        columns = list(zip(self.table.attributes, self.table.shown(say).attributes, strict=True))
        names = {"": say(f"option.{flag}-unset")} | {own.name: shown.name for own, shown in columns}
        chosen = self.settings[flag] and columns[self.table.attribute(self.settings[flag])][0].name
        return self.controls.select(flag, option_name(flag, say), names, chosen or "")

    def fields(self, flags: Iterable[str]) -> str:
        offered = list(filter(self.offers, flags))
        plain = (self._control(flag) for flag in offered if flag != "ordinal")
        return div("ss-fields", "".join(plain)) + (self._orders() if "ordinal" in offered else "")

    def _orders(self) -> str:
        """Picking an attribute writes out its values, so that they need only be put in order."""
        say, given, table = self.say, self.settings.ordinal, self.table.shown(self.say)
        if translation := table.translating(say):
            given = tuple(map(translation.in_order, given))
        ordered = {order.partition("=")[0].strip() for order in given}
        offered = {
            write_list([*given, f"{column.name}={'<'.join(column.labels)}"]): column.name
            for column in table.attributes
            if not column.is_numeric and column.name not in ordered
            if 2 < len(column.labels) <= MOST_ORDERED
        }
        now, html = write_list(given), ""
        if offered:
            label = say("setting.give-order")
            html = self.controls.select("ordinal", label, {now: "—", **offered}, now)
        return html + self.controls.field("ordinal", option_name("ordinal", say), now) * bool(given)

    def segments(self, flag: str, names: dict[str, str], chosen: str) -> str:
        name = option_name(flag, self.say)
        return group(name, self.controls.segments(flag, name, names, chosen))

    def algorithm(self, among: Iterable[str]) -> str:
        if not self.offers("algorithm"):
            return ""
        say, chosen = self.say, self.settings.algorithm
        names = value_names("algorithm", say, self._values("algorithm", among))
        if self.has_own_trees:
            names = {"": say("option.algorithm-unset"), **names}
            chosen = self.settings.options.get("algorithm", "")
        note = aside(say(f"algorithm.{chosen}-note")) if chosen else ""
        return self.segments("algorithm", names, chosen) + note

    def book(self) -> str:
        return self.segments("book", value_names("book", self.say), self.settings.book)

    def rare(self, more: str = "") -> str:
        """They wait behind one control."""
        html = tag("summary", "", escape(self.say("app.more-settings")))
        for stage in ("tests", "limits"):
            html += tag("b", "", escape(self.say(f"option.{stage}")))
            html += self.fields(Settings.of_stage(stage))
        return tag("details", "", html + more)
