"""What surrounds every page: the toolbar, the settings in force, and the notices."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from engine.lessons.showing import Showing
from engine.render.page.html import div, escape, tag
from engine.tables.builtin import DEFAULT_TABLE
from engine.tables.reading import CHINESE
from engine.trees.algorithms import settings_from
from engine.trees.pruning import idle_in_pruning
from engine.wording import catalogue

from ..screen.controls import SET, button, icon, link
from ..screen.notices import notice, notices
from ..screen.screen import Body, Screen
from ..screen.setting_controls import setting_in
from ..stage.rows import rows_menu
from ..state.address import address_of
from ..state.changes import builtin_setup, cleared
from ..state.state import NAVIGATION, Setup, State
from ..state.trees import without_tree
from ..state.work import Work
from ..textbook.opening import idea_link
from .settings_menu import settings_menu
from .share_menu import room_dialog, share_menu
from .teach_menu import teach_menu


def page(screen: Screen, body: Body) -> str:
    """Every part is always there, so that a box keeps its cursor when a notice comes or goes."""
    say, lecture = screen.say, screen.state.lecture
    done = screen.visit.done
    chips = _chips(screen, body)
    bar = body.bar + ("" if lecture else chips)
    parts = (
        tag("header", "ss-toolbar", _toolbar(screen, body, chips if lecture else "")),
        div("ss-bar", bar),
        _notices(screen),
        tag("main", "ss-body", body.html),
        div("ss-overlay", _dialog(screen), data_act="menu", data_with=""),
        div("ss-status ss-done", escape(say.tell(done)) if done else "", role="status"),
        div("ss-status ss-offline", escape(say("app.offline")), role="status"),
        div("ss-status ss-playing", escape(say("app.playing")), role="status"),
    )
    return div(
        f"ss ss-page ss-page-{screen.state.page}" + (" ss-lecture" if lecture else ""),
        "".join(parts),
    )


@lru_cache(maxsize=256)
def _navigation(page: str, setup: Setup, showing: Showing) -> str:
    """A click finds each page as it was left. Its link, in a new tab, has the same tree."""
    say, home = (
        showing.voice("zhou"),
        State(builtin_setup(DEFAULT_TABLE), Showing(lang=showing.lang)),
    )
    places = (
        tag(
            "a",
            "",
            escape(say(f"app.page-{name}")),
            href="./" + address_of(State(setup, showing, page=name)),
            data_act="page",
            data_with=name,
            aria_current="page" if name == page else None,
        )
        for name in NAVIGATION
    )
    return link("Split<b>Steps</b>", address_of(home), "ss-brand") + tag("nav", "", "".join(places))


def _toolbar(screen: Screen, body: Body, chips: str) -> str:
    say, state = screen.say, screen.state
    other, language = {"zh": ("EN", "en"), "en": ("中文", "zh")}[say.language]
    tools = [
        settings_menu(screen, body) if screen.visit.has_table(state.setup) else "",
        rows_menu(screen, body) if body.work else "",
        teach_menu(screen, body),
        share_menu(screen, body),
        SET.button(other, {"lang": language}, label=say("app.other-language")),
        SET.button(
            icon("close" if state.lecture else "lecture"),
            {"lecture": None if state.lecture else "1"},
            label=say("app.leave-lecture" if state.lecture else "app.lecture"),
            data_full_screen="off" if state.lecture else "on",
        ),
    ]
    start = (
        div("ss-start", chips)
        if state.lecture
        else _navigation(state.page, state.setup, state.showing)
    )
    return start + div("ss-tools", "".join(tools)) + body.stepper


def _in_force(work: Work) -> dict[str, str]:
    setup = work.setup
    options = setup.reading.options | work.tree.settings.options
    if setup.reading.encoding == CHINESE:  # the page's language chose it
        del options["encoding"]
    own = settings_from({}, setup.builtin)
    for flag in ("algorithm", "book"):  # the toolbar names the table's own
        if setup.settings[flag] == own[flag]:
            options.pop(flag, None)
    if setup.validation_split.validation_share is not None:
        options.setdefault("validation", "")
    idle = set(idle_in_pruning(work.method))
    idle |= set() if work.method.name == setup.settings.prune else {"prune"}
    return {flag: text for flag, text in options.items() if flag not in idle}


def _chips(screen: Screen, body: Body) -> str:
    """Each setting that shapes the tree and is not a default. One click clears it."""
    if body.work is None:
        return ""
    say, work, chips, proposed = screen.say, body.work, [], []
    if screen.state.setup.tree:
        words, label = escape(say("option.tree")), say("app.clear", setting=say("option.tree"))
        act = screen.on("no-tree", lambda _: _without_tree(screen))
        chips.append(button(tag("span", "", words) + icon("close"), act, None, label, "ss-setting"))
    everywhere = _in_force(screen.work)
    for flag, text in _in_force(work).items():
        words = tag("span", "", escape(setting_in(work, flag, say)))
        if everywhere.get(flag) == text:
            label = say("app.clear", setting=setting_in(work, flag, say))
            chips.append(
                SET.button(words + icon("close"), cleared(work, flag), "ss-setting", label=label)
            )
        else:
            proposed.append(tag("span", "ss-setting ss-proposed", words))
    if proposed or body.adopt:
        proposed = [tag("span", "ss-soft", escape(say("prune.only-here"))), *proposed, body.adopt]
    return div("ss-settings", "".join(chips + proposed)) if chips or proposed else ""


def _without_tree(screen: Screen) -> State:
    state = replace(screen.state, setup=without_tree(screen.state.setup))
    return screen.visit.fitted(state.at({"at": None, "beat": None, "here": None}))


def _notices(screen: Screen) -> str:
    visit, html = screen.visit, ""
    if visit.refusal:
        html = notice(screen, visit.refusal.message, "ss-error", tried=visit.refusal.tried)
    html += notices(screen, visit.notices)
    if earlier := visit.offer:
        act = screen.on("undo-offered", lambda _: visit.undone(earlier))
        words = tag("span", "", escape(screen.say(earlier.why)))
        html += div("ss-notice", words + button(escape(screen.say("app.undo")), act), role="status")
    close = button(icon("close"), "dismiss", label=screen.say("app.dismiss"))
    return div("ss-notices", div("", html) + close if html else "")


def _dialog(screen: Screen) -> str:
    say, name = screen.say, screen.visit.menu
    key, inner = name.replace("-", ".", 1), ""
    if name.startswith("term-") and f"{key}-note" in catalogue():
        inner = tag("b", "", escape(say(key))) + div("", escape(say(f"{key}-note")))
        inner += idea_link(screen.state, name.removeprefix("term-"))
    elif name == "room":
        inner = room_dialog()
    return div("ss-dialog", inner, role="dialog") if inner else ""
