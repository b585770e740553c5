"""The ensemble that a page's parameters name, and the controls that change them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from engine.ensembles import ENSEMBLES, ensemble_for, usual_method
from engine.ensembles.plan import STARTS, Plan
from engine.lessons.ensembles import ensemble_lesson
from engine.lessons.ensembles.lesson import EnsembleLesson
from engine.options import PLAN_OPTIONS, default_settings, flag_of, options_of, with_options
from engine.render.html import div, escape
from engine.wording import InputError

from ..shell.controls import SET
from ..shell.frame import notice
from ..shell.option_words import option_name, value_names
from ..shell.screen import Screen, card, cards
from ..state.state import Changes, State
from .stage import title


class Planning:
    """`work` has only the settings that shape an ensemble's trees."""

    def __init__(self, screen: Screen, methods: Sequence[str] = tuple(ENSEMBLES)) -> None:
        self.screen, self.methods, setup = screen, methods, screen.state.setup
        plain = replace(setup.settings.for_growing, choices=())
        self.work = screen.visit.works(replace(setup, settings=plain))
        self.method = ENSEMBLES[screen.choice("method", methods, usual_method(plain))]
        usual, self.plan = options_of(self.method.usual, Plan()), Plan(method=self.method.name)
        for flag in map(flag_of, self.method.takes()):
            default = usual[flag] if flag == "rounds" else ""
            self.plan = screen.parameter(flag, default, partial(self._with, flag))

    def _with(self, flag: str, text: str) -> Plan:
        return with_options(self.plan, {flag: text} if text else {})

    def lesson(self) -> EnsembleLesson:
        """Raises `InputError` if the method does not suit the table."""
        works, setup = self.screen.visit.works, self.work.setup

        def fitted() -> EnsembleLesson:
            # A link always names an algorithm, so the table's own counts as none.
            is_chosen = setup.settings.algorithm != default_settings(setup.builtin).algorithm
            settings, seed = self.work.tree.settings, setup.drawing.seed
            ensemble = ensemble_for(self.work.table, settings, self.plan, seed, is_chosen)
            ensemble.fit(partial(works.progress, "ensemble.fitting"))
            return ensemble_lesson(ensemble)

        return works.memos(setup).ensembles((setup, self.plan), fitted)

    def refused(self, error: InputError) -> str:
        say = self.screen.say
        told = say("ensemble.cannot", method=say(f"ensemble.{self.method.name}"))
        return title(told) + cards(card(notice(self.screen, error.message)))

    def method_switch(self) -> str:
        """Another method starts at its own beginning, with its own options."""
        screen, say = self.screen, self.screen.say

        def switched(sent: Changes) -> State:
            return screen.state.at(dict.fromkeys([*PLAN_OPTIONS, "at", "beat", "round"]) | {**sent})

        names = value_names("method", say, self.methods)
        controls = screen.controls("method", switched)
        return controls.segments("method", option_name("method", say), names, self.method.name)

    def field(self, flag: str) -> str:
        say, given = self.screen.say, options_of(self.plan, Plan()).get(flag, "")
        name, usual = option_name(flag, say), options_of(self.method.usual, Plan())[flag]
        if flag == "start":
            return SET.select(flag, name, value_names(flag, say, STARTS), given or usual)
        usual = "⌊log₂ d⌋" if flag == "features" else usual
        return SET.field(flag, name, given, placeholder=usual, inputmode="decimal")

    def bar(self) -> str:
        return self.method_switch() + div("ss-fields", self.field("rounds")) + self.menu()

    def menu(self, *, whole: bool = False) -> str:
        """Its button names what is not the method's default. `whole`, it holds all of the bar."""
        screen, say, setup = self.screen, self.screen.say, self.work.setup
        flags = [flag for flag in map(flag_of, self.method.takes()) if flag != "rounds"]
        given = {k: v for k, v in options_of(self.plan, Plan()).items() if k in flags}
        named = [f"{option_name(k, say)} {value_names(k, say, [v])[v]}" for k, v in given.items()]
        if whole:
            flags = ["rounds", *flags]
            named = [
                say(f"ensemble.{self.method.name}"),
                say("ensemble.n-rounds", n=self.plan.rounds),
                *named,
            ]
        if self.method.draws_lots:
            named.append(f"{say('ensemble.seed')} {setup.drawing.seed}")

        def content() -> str:
            depth, usual = setup.settings.max_depth, self.method.depth or say("option.unset")
            text = "" if depth is None else str(depth)
            fields = [SET.field("max-depth", say("ensemble.depth"), text, placeholder=usual)]
            if self.method.draws_lots:
                fields.append(SET.field("seed", say("ensemble.seed"), str(setup.drawing.seed)))
            boxes = div("ss-fields", "".join([*map(self.field, flags), *fields]))
            return self.method_switch() + boxes if whole else boxes

        return screen.menu("plan", escape(" · ".join(named) or say("ensemble.more")), content)
