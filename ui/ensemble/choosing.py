"""The ensemble that a page's parameters name, and the controls that change them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from engine.ensembles import ENSEMBLES, default_method, ensemble_for
from engine.ensembles.plan import STARTS, EnsembleSettings
from engine.lessons.ensembles import ensemble_lesson
from engine.lessons.ensembles.lesson import EnsembleLesson
from engine.library.options import PLAN_OPTIONS, default_settings, flag_of, options_of, with_options
from engine.render.page.html import div, escape
from engine.wording import InputError

from ..screen.controls import SET
from ..screen.notices import notice
from ..screen.option_words import option_name, value_names
from ..screen.screen import Screen, card, cards
from ..stage.stage import title
from ..state.state import Changes, State


class Planning:
    """`work` has only the settings that shape an ensemble's trees."""

    def __init__(self, screen: Screen, methods: Sequence[str] = tuple(ENSEMBLES)) -> None:
        self.screen, self.methods, setup = screen, methods, screen.state.setup
        plain = replace(setup.settings.for_growing, choices=())
        self.work = screen.visit.cache(replace(setup, settings=plain))
        self.method = ENSEMBLES[screen.choice("method", methods, default_method(plain))]
        defaults, self.plan = (
            options_of(self.method.defaults, EnsembleSettings()),
            EnsembleSettings(method=self.method.name),
        )
        for flag in map(flag_of, self.method.takes()):
            default = defaults[flag] if flag == "rounds" else ""
            self.plan = screen.parameter(flag, default, partial(self._with, flag))

    def _with(self, flag: str, text: str) -> EnsembleSettings:
        return with_options(self.plan, {flag: text} if text else {})

    def lesson(self) -> EnsembleLesson:
        """Raises `InputError` if the method does not suit the table."""
        cache, setup = self.screen.visit.cache, self.work.setup

        def fitted() -> EnsembleLesson:
            # A link always names an algorithm, so the table's own counts as none.
            is_chosen = setup.settings.algorithm != default_settings(setup.builtin).algorithm
            settings, seed = self.work.tree.settings, setup.validation_split.seed
            ensemble = ensemble_for(self.work.table, settings, self.plan, seed, is_chosen)
            ensemble.fit(partial(cache.progress, "ensemble.fitting"))
            return ensemble_lesson(ensemble)

        return cache.memos(setup).ensembles((setup, self.plan), fitted)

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
        say, given = self.screen.say, options_of(self.plan, EnsembleSettings()).get(flag, "")
        name, defaults = (
            option_name(flag, say),
            options_of(self.method.defaults, EnsembleSettings())[flag],
        )
        if flag == "start":
            return SET.select(flag, name, value_names(flag, say, STARTS), given or defaults)
        defaults = "⌊log₂ d⌋" if flag == "features" else defaults
        return SET.field(flag, name, given, placeholder=defaults, inputmode="decimal")

    def bar(self) -> str:
        return self.method_switch() + div("ss-fields", self.field("rounds")) + self.menu()

    def menu(self, *, whole: bool = False) -> str:
        """Its button names what is not the method's default. `whole`, it holds all of the bar."""
        screen, say, setup = self.screen, self.screen.say, self.work.setup
        flags = [flag for flag in map(flag_of, self.method.takes()) if flag != "rounds"]
        given = {k: v for k, v in options_of(self.plan, EnsembleSettings()).items() if k in flags}
        named = [f"{option_name(k, say)} {value_names(k, say, [v])[v]}" for k, v in given.items()]
        if whole:
            flags = ["rounds", *flags]
            named = [
                say(f"ensemble.{self.method.name}"),
                say("ensemble.n-rounds", n=self.plan.rounds),
                *named,
            ]
        if self.method.is_random:
            named.append(f"{say('ensemble.seed')} {setup.validation_split.seed}")

        def content() -> str:
            depth, defaults = setup.settings.max_depth, self.method.depth or say("option.unset")
            text = "" if depth is None else str(depth)
            fields = [SET.field("max-depth", say("ensemble.depth"), text, placeholder=defaults)]
            if self.method.is_random:
                fields.append(
                    SET.field("seed", say("ensemble.seed"), str(setup.validation_split.seed))
                )
            boxes = div("ss-fields", "".join([*map(self.field, flags), *fields]))
            return self.method_switch() + boxes if whole else boxes

        return screen.menu("plan", escape(" · ".join(named) or say("ensemble.more")), content)
