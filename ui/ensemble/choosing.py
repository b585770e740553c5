"""The ensemble that a page's parameters name, and the controls that change them."""

from __future__ import annotations

from functools import partial

from engine.ensembles import ENSEMBLES, default_method, ensemble_for
from engine.ensembles.ensemble import Ensemble
from engine.ensembles.settings import EnsembleSettings
from engine.lessons.ensembles import ensemble_lesson
from engine.lessons.ensembles.lesson import EnsembleLesson
from engine.render.page.html import div, escape
from engine.trees.settings import Settings
from engine.wording import InputError

from ..screen.controls import SET
from ..screen.notices import notice
from ..screen.own_settings import changed_here, own_work
from ..screen.screen import Screen, card, cards
from ..screen.setting_controls import TreeForm, control, option_name, setting_text, value_names
from ..stage.stage import title
from ..state.pool import report
from ..state.state import Changes, Setup, State
from ..state.work import is_large


def _fit(ensemble: Ensemble) -> Ensemble:
    ensemble.fit(report)
    return ensemble


class Choosing:
    """`work` has the settings that shape the ensemble's trees. Changed here, they stay here."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        default = default_method(screen.state.setup.settings)
        self.method = ENSEMBLES[screen.choice("method", ENSEMBLES, default)]
        self.work = own_work(screen, self._taken)
        self.controls = screen.controls("own", partial(changed_here, screen, self.work.setup))
        self.options = self.method.options_from(EnsembleSettings())
        for flag in self.method.takes():
            self.options = screen.parameter(flag, "", partial(self._with, flag))

    def _taken(self, setup: Setup) -> Setup:
        return setup.overridden(dict.fromkeys(self.method.idle(), ""))

    def _with(self, flag: str, text: str) -> EnsembleSettings:
        return self.method.options_from(self.options.with_options({flag: text} if text else {}))

    def lesson(self) -> EnsembleLesson:
        """Raises `InputError` if the method does not suit the table."""
        cache, setup = self.screen.visit.cache, self.work.setup

        def fitted() -> EnsembleLesson:
            seed = setup.validation_split.seed
            ensemble = ensemble_for(self.work.table, self.work.tree.settings, self.options, seed)
            if is_large(self.work.table):
                return ensemble_lesson(cache.aside("ensemble.fitting", partial(_fit, ensemble)))
            ensemble.fit(partial(cache.progress, "ensemble.fitting"))
            return ensemble_lesson(ensemble)

        return cache.memos(setup).ensembles((setup, self.options), fitted)

    def refused(self, error: InputError) -> str:
        say = self.screen.say
        told = say("ensemble.cannot", method=say(f"ensemble.{self.method.name}"))
        return title(told) + cards(card(notice(self.screen, error.message)))

    @property
    def form(self) -> TreeForm:
        settings = self.method.tree_settings(self.work.setup.settings)
        barred = (*self.method.idle(), *self.method.fixes, *self.method.refuses)
        has_own = self.method.tree_settings(Settings()).algorithm != Settings().algorithm
        return TreeForm(self.controls, self.work.table, settings, self.screen.say, barred, has_own)

    def method_switch(self) -> str:
        """Another method starts at its own beginning, with its own options."""
        screen, say = self.screen, self.screen.say

        def switched(sent: Changes) -> State:
            lapsed = [*EnsembleSettings.declared, "at", "beat", "round", "class"]
            return screen.state.at(dict.fromkeys(lapsed) | {**sent})

        names = value_names("method", say)
        controls = screen.controls("method", switched)
        return controls.segments("method", option_name("method", say), names, self.method.name)

    def field(self, flag: str) -> str:
        """A method offers only the values that suit the target."""
        table, settings = self.work.table, self.work.setup.settings
        offered = self.method.values_of(flag, table, settings, self.options)
        controls = self.screen.controls("loss", self._with_loss) if flag == "loss" else SET
        return (
            "" if offered == () else control(controls, self.options, flag, self.screen.say, offered)
        )

    def _with_loss(self, sent: Changes) -> State:
        """Each loss has starts of its own."""
        return self.screen.state.at({**sent, "start": None})

    def _positive(self) -> list[str]:
        say, table = self.screen.say, self.work.table
        if len(self.work.tree.rules.target.classes) != 2 or self.method.is_random:
            return []
        names = dict(zip(table.classes, table.shown(say).classes, strict=True))
        label, chosen = option_name("positive", say), table.classes[table.positive]
        return [SET.select("positive", label, names, chosen)]

    def bar(self) -> str:
        return self.method_switch() + div("ss-fields", self.field("rounds")) + self.menu()

    def menu(self, *, whole: bool = False) -> str:
        """Its button names what is not the method's default. `whole`, it holds all of the bar."""
        say, split = self.screen.say, self.work.setup.validation_split
        flags = [flag for flag in self.method.takes() if flag != "rounds"]
        given = self.options.options
        named = [
            setting_text(flag, given[flag], say)
            for flag in flags
            if flag in given and flag != "samples"
        ]
        named += [option_name("samples", say)] * ("samples" in given)
        if whole:
            flags.insert(0, "rounds")
            rounds = say("ensemble.n-rounds", n=self.options.rounds)
            named[:0] = [say(f"ensemble.{self.method.name}"), rounds]
        is_random = self.method.is_random and ("features" in flags or not self.options.samples)
        if is_random:
            named.append(setting_text("seed", str(split.seed), say))

        def content() -> str:
            fields = list(map(self.field, flags))
            fields.append(control(self.controls, self.form.settings, "max-depth", say))
            fields += [control(self.controls, split, "seed", say)] * is_random
            fields += self._positive()
            return self.method_switch() * whole + div("ss-fields", "".join(fields))

        return self.screen.menu("plan", escape(" · ".join(named) or say("ensemble.more")), content)
