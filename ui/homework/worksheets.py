"""Worksheets: the instructor's choices, a preview, and the zip."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from engine.ensembles import ENSEMBLES
from engine.ensembles.settings import EnsembleSettings
from engine.homework import folder, record
from engine.homework.order import (
    FORMATS,
    METHODS,
    MOST_OWN_ROWS,
    MOST_VARIANTS,
    OWN_ALGORITHMS,
    Order,
    of_rounds,
    on_paper,
    order_of,
)
from engine.homework.papers import Worksheet
from engine.homework.printing import STYLE, page_html
from engine.practice import worksheet
from engine.render.page.html import div, escape, tag
from engine.settings.kinds import read_switch, read_whole
from engine.settings.setting import DECLARED
from engine.spelling.lists import read_list, write_list
from engine.trees.pruning import METHODS as PRUNING_METHODS
from engine.trees.pruning import idle_in_pruning
from engine.trees.settings import Settings
from engine.wording import InputError, Voice

from ..screen.controls import SET, Controls, aside, button, form, group, row, submit
from ..screen.screen import ANY_TABLE, Body, Screen, card, cards
from ..screen.setting_controls import TreeForm, control, option_name, value_names
from ..screen.slots import Download, zipped
from ..stage.stage import title
from ..state.address import parameters
from ..state.state import Changes, Setup, State

# The least and the most of each number, and its flag.
LIMITS = {
    "size": (1, MOST_OWN_ROWS),
    "variants": (1, MOST_VARIANTS),
    "seed": (0, worksheet.MOST_SEED),
}
VARIANTS = 30


def draw(screen: Screen) -> Body:
    say, screen.scope = screen.say, ANY_TABLE
    choices, make, rows = Choices(screen), "", ""
    try:
        order = choices.order()
        first = screen.visit.cache.remembered(
            (replace(order, variants=1, format="", working=True), choices.table),
            lambda: folder.worksheet_of(order, next(folder.sources(order, choices.table))),
        )
    except InputError as error:
        right = card(div("ss-error", escape(say.tell(error.message)), role="alert"))
    else:
        make, right, rows = _make(choices, order), _preview(first), str(order.request.rows)
    boxes = (
        SET.field(
            f"sheet-{k}",
            say(f"worksheet.{k}"),
            text,
            placeholder=rows * (k == "size"),
            inputmode="numeric",
        )
        for k, text in choices.numbers.items()
    )
    rest = div("ss-fields ss-three", "".join(boxes)) + choices.output() + row(make)
    left = card(choices.kind(), form("make", rest), aside(say("worksheet.same-seed")))
    return Body(title(say("worksheet.headline")) + cards(left, right), None)


def _number(say: Voice, name: str, text: str) -> str:
    """The size may be left to the table."""
    is_unset = name == "size" and not text.strip()
    return "" if is_unset else str(read_whole(say(f"worksheet.{name}"), text, *LIMITS[name]))


def _options(text: str) -> dict[str, str]:
    """The settings and the plan, held in one parameter as a query of their own."""
    flags = (*on_paper("tests", "limits", "pruning"), *of_rounds())
    given = {flag: value for flag, value in parameters(text).items() if flag in flags and value}
    return {
        flag: DECLARED[flag].kind.write(DECLARED[flag].kind.read(flag, value))
        for flag, value in given.items()
    }


class Choices:
    """The parameters `sheet-…`. They are the page's own, and no other page's settings."""

    def __init__(self, screen: Screen) -> None:
        self.screen, self.say = screen, screen.say
        defaults = {"size": "", "variants": str(VARIANTS), "seed": str(secrets.randbelow(10**6))}
        self.numbers = {
            name: screen.parameter(f"sheet-{name}", default, partial(_number, self.say, name))
            for name, default in defaults.items()
        }
        self.source = screen.choice("sheet-table", ("invented", "sampled"))
        self.table = screen.work.table if self.source == "sampled" else None
        self.algorithms = OWN_ALGORITHMS if self.table else worksheet.ALGORITHMS
        self.algorithm = screen.choice("sheet-algorithm", self.algorithms)
        self.features = frozenset(screen.parameter("sheet-with", "", read_list))
        self.options = screen.parameter("sheet-options", "", _options)
        self.format = screen.choice("sheet-format", FORMATS)
        self.is_brief = screen.parameter(
            "sheet-no-working", "", lambda text: bool(text) and read_switch("no-working", text)
        )

    def order(self) -> Order:
        state, numbers = self.screen.state, self.numbers
        flags = {"book": self.say.book, "format": self.format, **self.options}
        flags |= {"seed": numbers["seed"], "variants": numbers["variants"]}
        flags |= {"with": write_list(self.features), "no-working": str(self.is_brief)}
        flags |= {"rows": numbers["size"]} if numbers["size"] else {}
        flags |= {} if "method" in self.options else {"algorithm": self.algorithm}
        if self.table:
            flags |= {"table": state.setup.own_name or state.setup.table}
            flags |= {"original": str(state.showing.original)}
            flags |= state.setup.reading.options
        return order_of(flags, self.say, self.table)

    # Controls

    def _with_options(self, changes: Changes) -> State:
        options = _options(urlencode({k: v or "" for k, v in {**self.options, **changes}.items()}))
        idle = idle_in_pruning(PRUNING_METHODS[options.get("prune", "post")])
        options = {flag: text for flag, text in options.items() if flag not in idle}
        return self.screen.state.at({"sheet-options": urlencode(options)})

    def _with_source(self, sent: Changes) -> State:
        """Samples of the present table begin with the settings that it has now."""
        settings = self.screen.state.setup.settings
        fresh = dict.fromkeys(("sheet-size", "sheet-with", "sheet-options", "sheet-algorithm"))
        state = self.screen.state.at({**fresh, **sent})
        if sent.get("sheet-table") != "sampled" or settings.algorithm not in OWN_ALGORITHMS:
            return state
        options = urlencode(_options(urlencode(settings.options)))
        return state.at({"sheet-algorithm": settings.algorithm, "sheet-options": options})

    def _with_topic(self, sent: Changes) -> State:
        method = sent.get("method")
        options = urlencode({"method": method}) if method else None
        return self.screen.state.at({"sheet-options": options, "sheet-with": None})

    def kind(self) -> str:
        screen, say, method = self.screen, self.say, self.options.get("method", "")
        name = screen.state.setup.title(say.language)
        sources = {key: say(f"worksheet.{key}", name=name) for key in ("invented", "sampled")}
        topics = {"": say("worksheet.one-tree")} | value_names(
            "method", say, METHODS[: 2 if self.table else 1]
        )
        switches = (
            ("sheet-table", "source", self._with_source, sources, self.source),
            ("method", "topic", self._with_topic, topics, method),
        )
        parts = [
            group(
                label, screen.controls(f"sheet-{key}", handler).segments(flag, label, names, value)
            )
            for flag, key, handler, names, value in switches
            for label in [say(f"worksheet.{key}")]
        ]
        controls = screen.controls("sheet-options", self._with_options)
        return "".join([*parts, self._of_rounds(controls) if method else self._of_tree(controls)])

    def _of_tree(self, controls: Controls) -> str:
        say, name = self.say, option_name("algorithm", self.say)
        names = value_names("algorithm", say, self.algorithms)
        algorithms = SET.segments("sheet-algorithm", name, names, self.algorithm)
        method = self.options.get("prune", "")
        methods = {"": say("worksheet.as-features")} | value_names(
            "prune", say, list(PRUNING_METHODS)[1:]
        )
        pruning = controls.select("prune", option_name("prune", say), methods, method)
        taken = PRUNING_METHODS[method].takes if method else ()
        growing = on_paper("tests", "limits")
        more = self._more(div("ss-fields", pruning) + self._fields(controls, [*taken, *growing]))
        return group(name, algorithms) + self._features(worksheet.FEATURES) + more

    def _of_rounds(self, controls: Controls) -> str:
        method = ENSEMBLES[self.options["method"]]
        options = method.options_from(EnsembleSettings().with_options(self.options))
        options = options.assuming(rounds=EnsembleSettings().rounds)
        trees = method.tree_settings(Settings().with_options(self.options))
        fields = [control(controls, options, flag, self.say) for flag in method.takes()]
        fields.append(control(controls, trees, "max-depth", self.say))
        return div("ss-fields", "".join(fields)) + (
            "" if self.table else self._features(["numeric"])
        )

    def _features(self, features: Iterable[str]) -> str:
        pills = (
            SET.button(
                escape(self.say(f"worksheet.{feature}")),
                {"sheet-with": write_list(sorted(self.features ^ {feature}))},
                aria_pressed=str(feature in self.features).lower(),
            )
            for feature in features
        )
        return group(self.say("worksheet.features"), row(*pills))

    def _fields(self, controls: Controls, flags: Iterable[str]) -> str:
        """For the present table; for invented ones, any that has classes will do."""
        table = self.table or self.screen.visit.cache(Setup()).table
        settings = Settings(algorithm=self.algorithm).with_options(self.options)
        if not any(settings.prefer in column.names for column in table.attributes):
            settings = settings.without("prefer")  # it was another table's
        of_a_table = [
            flag for flag, setting in Settings.of_stage().items() if setting.names_columns
        ]
        form = TreeForm(controls, table, settings, self.say, () if self.table else of_a_table)
        return form.fields(flags)

    def _more(self, inner: str) -> str:
        summary = tag(
            "summary",
            "",
            escape(
                self.say("worksheet.more", n=len(self.options))
                if self.options
                else self.say("app.more-settings")
            ),
        )
        return tag("details", "", summary + inner)

    def output(self) -> str:
        say, label = self.say, self.say("worksheet.format")
        names = {name: say(f"worksheet.format-{name}") for name in FORMATS}
        switch = SET.switch("sheet-no-working", say("worksheet.no-working"), self.is_brief)
        return group(label, SET.segments("sheet-format", label, names, self.format)) + switch


def _preview(first: Worksheet) -> str:
    say, (page,) = first.order.say, first.sheet().pages
    told = (div("ss-notice", escape(say.tell(message))) for message in first.subject.advice())
    sheet = tag("style", "", STYLE) + page_html(page[1:], say)
    return card(*told, div("", sheet), title=say("worksheet.preview"))


def _make(choices: Choices, order: Order) -> str:
    screen, say, visit = choices.screen, choices.say, choices.screen.visit
    key = (order, choices.table)

    def make(texts: list[str]) -> None:
        for name, text in zip(LIMITS, texts, strict=True):
            _number(say, name, text)  # one that was refused is still in its box
        made = folder.folder(
            order, choices.table, partial(visit.cache.progress, "worksheet.making")
        )
        visit.made, visit.notices = {key: zipped(made.files.items())}, made.notices

    screen.on("make", make)
    if (packed := visit.made.get(key)) is None:
        return submit(say("worksheet.make", n=order.variants))

    def to_marking(_: object) -> State:
        kept = visit.cache.shelf.put(record.unzipped(packed))
        return screen.state.at({"view": "mark", "homework": kept, "homework-name": record.NAME})

    label = say("worksheet.download", n=order.variants)
    onward = button(escape(say("worksheet.to-marking")), screen.on("to-marking", to_marking))
    return screen.slots.add(Download(label, "worksheets.zip", lambda: packed)) + onward
