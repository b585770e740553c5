"""The one button behind which the table, the algorithm and the rare settings wait."""

from __future__ import annotations

from engine.maths.numbers import MOST_DIGITS
from engine.render.page.html import div, escape, tag
from engine.tables.builtin import builtins
from engine.trees.algorithms import ALGORITHMS
from engine.trees.targets import Classes
from engine.wording import Voice

from ..data.intake import switched_to
from ..screen.controls import SET, aside, button
from ..screen.screen import Body, Screen
from ..screen.setting_controls import TreeForm, option_name
from ..state.address import LEAST_DIGITS


def settings_menu(screen: Screen, body: Body) -> str:
    """A page that has a method of its own names that itself."""
    say, setup = screen.say, screen.state.setup
    label = tag("span", "ss-title", escape(setup.title(say.language)))
    if not body.title:
        label += tag("span", "", escape(f"\u00a0· {say(f'algorithm.{setup.settings.algorithm}')}"))

    def content() -> str:
        table = screen.work.table
        form = body.form or TreeForm(SET, table, setup.settings, say)
        names = [
            n for n, a in ALGORITHMS.items() if table.outcomes is not None or a.target is Classes
        ]
        return _table(screen) + form.algorithm(names) + form.book() + form.rare(_digits(say))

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


def _digits(say: Voice) -> str:
    places = {str(n): str(n) for n in range(LEAST_DIGITS, MOST_DIGITS + 1)}
    digits = SET.select("digits", option_name("digits", say), places, str(say.digits))
    return div("ss-fields", digits)
