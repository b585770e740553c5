"""The two sides of a comparison. The left is the learner's tree. The right differs from it only
in what its parameter lists, so that a setting made elsewhere cannot part them unseen.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from engine.lessons.comparing.slides import settings_name
from engine.render.page.html import escape
from engine.settings.setting import DECLARED
from engine.trees.algorithms import ALGORITHMS, criterion_of
from engine.trees.pruning import methods_for
from engine.trees.settings import Settings
from engine.wording import InputError

from ..screen.controls import Controls
from ..screen.screen import Screen
from ..screen.setting_controls import (
    TreeForm,
    option_name,
    setting_in,
    value_names,
)
from ..state.address import parameters
from ..state.changes import with_changes
from ..state.state import Changes, Setup, State
from ..state.work import Work


def _spelled(settings: Settings) -> dict[str, str]:
    named = settings.but(algorithm=settings.algorithm, book=settings.book)
    return named.without("validation", "choices").options


def differences(left: Settings, right: Settings) -> dict[str, str]:
    """The algorithm is always listed, so that it stays when the left one changes."""
    ours, theirs = _spelled(left), _spelled(right)
    listed = {f: theirs.get(f, "") for f in ours | theirs if ours.get(f) != theirs.get(f)}
    return {"algorithm": right.algorithm} | listed


def right_side(screen: Screen) -> Work:
    left, cache = screen.state.setup, screen.visit.cache

    def read(query: str) -> Work:
        changes = parameters(query)
        settings = left.overridden(changes).settings
        if settings.algorithm != left.settings.algorithm:  # they belong to the left one's algorithm
            switched = with_changes(left, {"algorithm": settings.algorithm})
            settings = switched.overridden(changes).settings
        if criterion_of(settings).target is not criterion_of(left.settings).target:
            raise InputError("compare.other-target")
        settings = settings.but(validation=left.settings.validation, choices=())
        return cache(replace(left, settings=settings))

    default = {"algorithm": "c4.5" if left.settings.algorithm == "id3" else "id3"}
    if not screen.work.tree.rules.target.classes:
        depth = "1" if left.settings.max_depth == 2 else "2"
        default = {"algorithm": left.settings.algorithm, "max-depth": depth}
    default = differences(left.settings, read(urlencode(default)).setup.settings) | default

    def absolute(query: str) -> dict[str, str]:
        """The older parameter `other` lists all of the right side's settings."""
        other = Settings(book=left.settings.book).with_options(parameters(query))
        right = read(urlencode(differences(left.settings, other)))
        return differences(left.settings, right.setup.settings)

    default = screen.parameter("other", "", lambda query: absolute(query) if query else default)
    screen.write("other", None)
    return screen.parameter("right", urlencode(default), read)


def side_menus(screen: Screen, left: Work, right: Work) -> str:
    say = screen.say

    def with_right(state: State, setup: Setup) -> State:
        return state.at({"right": urlencode(differences(state.setup.settings, setup.settings))})

    def use_left(changes: Changes) -> State:
        return with_right(screen.visit.changed(changes), right.setup)

    def use_right(changes: Changes) -> State:
        return with_right(screen.state, with_changes(right.setup, changes))

    html = ""
    for side, work, use in (("left", left, use_left), ("right", right, use_right)):
        controls, other = screen.controls(side, use), right if work is left else left
        apart = differences(other.setup.settings, work.setup.settings)
        own = (setting_in(work, f, say) for f in apart if apart[f] and not DECLARED[f].named_by)
        name = " · ".join([settings_name(work.pruning.tree, say), *own])
        label = say("compare.side", side=say(f"compare.{side}"), name=name)
        html += screen.menu(side, escape(label), partial(_settings, screen, work, controls))
    return html


def _settings(screen: Screen, work: Work, controls: Controls) -> str:
    say, settings = screen.say, work.setup.settings
    target = criterion_of(settings).target
    form = TreeForm(controls, work.table, settings, say)
    html = (
        form.algorithm(name for name, a in ALGORITHMS.items() if a.target is target) + form.book()
    )
    methods = methods_for(settings).items()
    usable = [name for name, m in methods if work.tree.held_out or not m.needs_validation]
    prunings = value_names("prune", say, usable)
    html += controls.select("prune", option_name("prune", say), prunings, work.method.name)
    return html + form.fields(work.method.takes) + form.rare()
