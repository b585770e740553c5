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
    Homework,
    homework_of,
    of_rounds,
    on_paper,
    order_of,
)
from engine.homework.paper import homework_from
from engine.homework.printing import STYLE, Room, page_html
from engine.practice import worksheet
from engine.render.page.html import div, escape, tag
from engine.settings.kinds import read_switch, read_whole
from engine.settings.setting import DECLARED
from engine.spelling.lists import read_list, write_list
from engine.tables.builtin import builtins
from engine.trees.pruning import METHODS as PRUNING_METHODS
from engine.trees.pruning import idle_in_pruning
from engine.trees.settings import Settings
from engine.wording import InputError, Message, Voice

from ..screen.controls import SET, Controls, aside, button, form, group, row, submit
from ..screen.screen import ANY_TABLE, Body, Screen, card, cards
from ..screen.setting_controls import TreeForm, control, option_name, value_names
from ..screen.slots import Download, zipped
from ..stage.stage import title
from ..state.address import parameters
from ..state.pool import report
from ..state.state import Changes, Setup, State
from .paper import PARAMETER as PAPER
from .paper import Builder

# The least and the most of each number, and its flag.
LIMITS = {
    "size": (1, MOST_OWN_ROWS),
    "variants": (1, MOST_VARIANTS),
    "seed": (0, worksheet.MOST_SEED),
}
VARIANTS = 30
KINDS_OF_HOMEWORK = ("worksheet", "paper")


def draw(screen: Screen) -> Body:
    say, cache = screen.say, screen.visit.cache
    screen.scope = ANY_TABLE
    choices = Choices(screen)
    make = rows = ""
    try:
        homework = choices.homework()
        first = partial(
            cache.aside, "worksheet.making", partial(_preview, homework, say), brief=True
        )
        key = (_key(replace(homework, variants=1, format="", working=True)), say)
        right = cache.remembered(key, first)
    except InputError as error:
        right = card(div("ss-error", escape(say.tell(error.message)), role="alert"))
    else:
        make = _make(choices, homework)
        rows = str(homework.orders[0].request.rows)
    boxes = (
        SET.field(
            f"sheet-{k}",
            say(f"worksheet.{k}"),
            text,
            placeholder=rows * (k == "size"),
            inputmode="numeric",
        )
        for k, text in choices.numbers.items()
        if k != "size" or not choices.builder
    )
    rest = (
        div("ss-fields" + " ss-three" * (not choices.builder), "".join(boxes))
        + choices.output()
        + row(make)
    )
    left = card(choices.what(), form("make", rest), aside(say("worksheet.same-seed")))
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
        self.kind_of_homework = screen.choice("sheet-kind", KINDS_OF_HOMEWORK)
        self.builder = Builder(screen) if self.kind_of_homework == "paper" else None
        if self.builder is None:
            screen.parameter(PAPER)  # it waits for the instructor to come back to it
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

    def homework(self) -> Homework:
        state, numbers = self.screen.state, self.numbers
        flags = {"book": self.say.book, "format": self.format, "no-working": str(self.is_brief)}
        flags |= {"seed": numbers["seed"], "variants": numbers["variants"]}
        if self.builder:
            return homework_from(self.builder.paper, flags, self.say, self.builder.table)
        flags |= {"with": write_list(self.features), **self.options}
        flags |= {"rows": numbers["size"]} if numbers["size"] else {}
        flags |= {} if "method" in self.options else {"algorithm": self.algorithm}
        if self.table:
            flags |= {"table": state.setup.own_name or state.setup.table}
            flags |= {"original": str(state.showing.original)}
            flags |= state.setup.reading.options
        return homework_of(flags, [order_of(flags, self.say, self.table)])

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

    def what(self) -> str:
        label = self.say("paper.what")
        names = {kind: self.say(f"paper.{kind}") for kind in KINDS_OF_HOMEWORK}
        switch = group(label, SET.segments("sheet-kind", label, names, self.kind_of_homework))
        return switch + (self.builder.controls() if self.builder else self._of_worksheet())

    def _of_worksheet(self) -> str:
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
        fields = [
            control(
                controls, options, flag, self.say, ("zero", "mean") if flag == "start" else None
            )
            for flag in method.takes()
            if flag in of_rounds()
        ]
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


def _key(homework: Homework) -> object:
    """A paper's built-in tables are read afresh each time, and its text names them."""
    if not homework.paper:
        return homework
    own = (
        order.table
        for order in homework.orders
        if dict(order.source).get("table") not in builtins()
    )
    return replace(homework, orders=()), tuple(own)


def _preview(homework: Homework, say: Voice) -> str:
    first = folder.first_worksheet(homework)
    (page,) = first.sheet().pages
    advice = (message for section in first.sections for message in section.subject.advice())
    told = (div("ss-notice", escape(say.tell(message))) for message in advice)
    parts = [part for part in page[1:] if not isinstance(part, Room)]
    sheet = tag("style", "", STYLE) + page_html(parts, homework.say)
    return card(*told, div("ss-first-sheet", sheet), title=say("worksheet.preview"))


def _made(homework: Homework) -> tuple[bytes, list[Message]]:
    made = folder.folder(homework, report)
    return zipped(made.files.items()), made.notices


def _make(choices: Choices, homework: Homework) -> str:
    screen, say, visit = choices.screen, choices.say, choices.screen.visit
    key = _key(homework)

    def make(texts: list[str]) -> None:
        for name, text in zip(list(LIMITS)[-len(texts) :], texts, strict=True):
            _number(say, name, text)  # one that was refused is still in its box
        packed, visit.notices = visit.cache.aside("worksheet.making", partial(_made, homework))
        visit.made = {key: packed}

    screen.on("make", make)
    if (packed := visit.made.get(key)) is None:
        return submit(say("worksheet.make", n=homework.variants))

    def to_marking(_: object) -> State:
        kept = visit.cache.shelf.put(record.unzipped(packed))
        return screen.state.at({"view": "mark", "homework": kept, "homework-name": record.NAME})

    label = say("worksheet.download", n=homework.variants)
    onward = button(escape(say("worksheet.to-marking")), screen.on("to-marking", to_marking))
    return screen.slots.add(Download(label, "worksheets.zip", lambda: packed)) + onward
