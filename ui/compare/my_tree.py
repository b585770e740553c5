"""My tree: typing or pasting one, checking it, and carrying it to Predict and Prune."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from engine.lessons.advice import advice_on
from engine.lessons.comparing.audit import VERDICT, Auditing
from engine.lessons.scene import Scene
from engine.lessons.tree_views import typed_text, unlinked, whole_tree
from engine.render.layout.tree_layout import Area
from engine.render.page.html import div, escape, tag
from engine.settings.kinds import read_switch
from engine.steps.blocks import TreeView
from engine.tables.builtin import builtins
from engine.trees.algorithms import suited_to
from engine.trees.given import given_tree, implied_document, read_tree, settings_for, text_of
from engine.trees.given.audit import Audit
from engine.trees.given.following import followed
from engine.trees.settings import Settings
from engine.trees.tree import Tree
from engine.wording import InputError, Message

from ..data.intake import uploader
from ..screen.controls import SET, aside, button, row, text_area
from ..screen.screen import ANY_TABLE, Body, Screen, card, cards
from ..stage.stage import stage_of, title
from ..stage.stepping import Stepping
from ..state.changes import builtin_setup
from ..state.state import Changes, Setup, State
from ..state.trees import MY_TREE, without_tree
from ..state.work import Work, is_large

EDITING = "editing"
NO_ATTRIBUTE = "given.no-such-attribute"
TRAP = "bug-trap"
MOST_SHOWN = 100_000  # characters
MOST_NODES_OFFERED = 200
PREVIEW = Area(680, 400, scrolls=True)


def draw(screen: Screen) -> Body:
    cache, setup = screen.visit.cache, screen.state.setup
    with screen.about(ANY_TABLE):
        key = screen.parameter(
            MY_TREE, setup.tree, lambda key: key and cache.tree_text(key) and key
        )
        is_editing = screen.parameter(EDITING, "", lambda on: on and read_switch(EDITING, on))
    screen.scope += f" {MY_TREE}"
    if not key:
        return _invitation(screen)
    try:
        cache.sketch(key)
    except InputError as error:
        return _unread(screen, key, error.message)
    try:
        work = cache(_with_tree(screen, setup, key))
        lesson = None if setup.is_tree_alone else _audited(screen, work)
    except InputError as error:
        return _off_the_table(screen, key, error.message)
    if lesson is None:
        return _alone(screen, work)
    if is_editing:
        verdict = lesson.step(VERDICT, screen.say)
        view = next(block for block in verdict.left[0].blocks if isinstance(block, TreeView))
        check = SET.button(escape(screen.say("given.to-check")), {EDITING: None}, "ss-primary")
        shown = _drawn(screen, unlinked(view)) + row(check, _carrying(screen, work))
        return _editor(screen, key, verdict.headline, shown, work.tree)
    return _checked(screen, work, lesson)


def _with_tree(screen: Screen, setup: Setup, key: str) -> Setup:
    cache = screen.visit.cache
    if setup.is_tree_alone:
        setup = replace(Setup.of_tree(key), settings=setup.settings)
    settings = settings_for(cache.sketch(key), setup.settings.but(choices=()))
    setup = replace(setup, tree=key, settings=settings)
    return replace(setup, settings=suited_to(cache.document(setup).table, settings))


def _audited(screen: Screen, work: Work) -> Auditing:
    cache, setup, table = screen.visit.cache, work.setup, work.table
    settings = setup.validation_split.applied(table, setup.settings)
    make = partial(_whole_audit, partial(Audit, cache.sketch(setup.tree), table, settings))
    return work.remembered(
        "audit", lambda: Auditing(cache.aside("app.growing", make) if is_large(table) else make())
    )


def _whole_audit(begin: Callable[[], Audit]) -> Audit:
    """With all that it would otherwise work out when it is first asked."""
    audit = begin()
    _ = (audit.tree, audit.ours, audit.json())
    return audit


def _checked(screen: Screen, work: Work, lesson: Auditing) -> Body:
    say, visit = screen.say, screen.visit

    def in_full(step: str) -> State:
        return replace(screen.state, setup=work.setup, page="grow", place={"at": step})

    bar = SET.button(escape(say("given.to-edit")), {EDITING: "1"}) + _carrying(screen, work)
    if lesson.audit.unshown and work.setup.table != TRAP:
        trap = replace(screen.state, setup=builtin_setup(TRAP), page="data", place={})
        bar += button(escape(say("given.to-trap")), screen.on("trap", lambda _: visit.fitted(trap)))
    body = Stepping(screen, lesson, work, MY_TREE, elsewhere=in_full).body(bar=bar)
    return replace(body, title=say("audit.title"))


def _carrying(screen: Screen, work: Work) -> str:
    def carried(page: str) -> State:
        screen.visit.notices = []
        return screen.visit.grown(replace(screen.state, setup=work.setup, page=page, place={}))

    act = screen.on("carry", lambda page: carried(page) if page in ("predict", "prune") else None)
    return "".join(
        button(escape(screen.say(f"given.to-{p}")), act, p) for p in ("predict", "prune")
    )


# While it is typed


def _invitation(screen: Screen) -> Body:
    """Our own tree, and its text as the form to follow."""
    say, tree = screen.say, screen.work.pruning.tree
    shown, text = _drawn(screen, _view_of(screen, tree)), ""
    if len(tree.nodes) <= MOST_NODES_OFFERED:
        text = typed_text(Scene(tree, say))
        act = screen.on("from-ours", lambda _: _typed(screen, text))
        shown += row(button(escape(say("given.start-from-ours")), act))
    return _editor(screen, "", say("given.invite"), shown, tree, example=text)


def _unread(screen: Screen, key: str, why: Message) -> Body:
    """The tree is drawn as far as the lines before the fault go."""
    say, shown = screen.say, ""
    with suppress(InputError):
        lines = screen.visit.cache.tree_text(key).split("\n")
        if isinstance(line := why.values.get("line"), int) and len(lines) <= MOST_NODES_OFFERED:
            sketch = read_tree(re.sub(r"(\n[^\n:：]*)+$", "", "\n".join(lines[: line - 1])))
            table = implied_document(sketch).table
            tree = given_tree(sketch, table, suited_to(table, Settings()))
            shown = _drawn(screen, _view_of(screen, tree))
    return _editor(screen, key, say("given.unread"), _pointing(screen, key, why) + shown)


def _off_the_table(screen: Screen, key: str, why: Message) -> Body:
    """A tree whose very root the table lacks is of another table. Any other has a fault."""
    say, setup = screen.say, screen.state.setup
    cache, table = screen.visit.cache, setup.title(say.language)
    cause = why.values.get("why", why)
    is_of_another = (
        isinstance(cause, Message)
        and cause.key == NO_ATTRIBUTE
        and ([fork.name for fork in cache.sketch(key).forks[:1]] == [cause.values["name"]])
    )
    try:
        work = cache(_with_tree(screen, Setup.of_tree(key), key))
    except InputError as error:
        return _unread(screen, key, error.message if is_of_another else why)
    if is_of_another:
        return _alone(screen, work, aside(say("given.not-of-table", table=table)))
    shown = _pointing(screen, key, why) + _drawn(screen, _view_of(screen, work.tree))
    shown += row(_table_offer(screen, key), _carrying(screen, work))
    return _editor(screen, key, say("given.misfit", table=table), shown)


def _alone(screen: Screen, work: Work, more: str = "") -> Body:
    key, headline = work.setup.tree, screen.say("given.alone", n=len(work.tree.leaves))
    shown = _drawn(screen, _view_of(screen, work.tree))
    shown += row(_table_offer(screen, key), _carrying(screen, work)) + more
    return _editor(screen, key, headline, shown, work.tree)


def _table_offer(screen: Screen, key: str) -> str:
    """The first built-in table that has all that the tree names."""
    cache, sketch = screen.visit.cache, screen.visit.cache.sketch(key)

    def fits(name: str) -> bool:
        setup = builtin_setup(name)
        table = cache.document(setup).table
        if not (
            sketch.forks and any(sketch.forks[0].name.startswith(c.names) for c in table.attributes)
        ):
            return False
        with suppress(InputError):
            tree = followed(sketch, table, settings_for(sketch, setup.settings))
            return not advice_on(tree, setup.validation_split)
        return False

    name = cache.remembered(("fits", key), lambda: next(filter(fits, builtins()), ""))
    if not name:
        return ""
    state = replace(screen.state, setup=builtin_setup(name))
    label = screen.say("given.use-table", table=state.setup.title(screen.say.language))
    return button(escape(label), screen.on("its-table", lambda _: state), classes="ss-primary")


def _pointing(screen: Screen, key: str, why: Message) -> str:
    html = escape(screen.say.tell(why))
    if isinstance(line := why.values.get("line"), int):
        words = "".join(screen.visit.cache.tree_text(key).split("\n")[line - 1 : line])
        html += tag("div", "ss-faulty-line", escape(f"{line} ▸ {words[:200]}"))
    return div("ss-error", div("", html), role="alert")


def _view_of(screen: Screen, tree: Tree) -> TreeView:
    return unlinked(whole_tree(Scene(tree, screen.say)))


def _drawn(screen: Screen, view: TreeView) -> str:
    return stage_of(screen).tree(view, PREVIEW)


def _typed(screen: Screen, text: str) -> State:
    """A tree that is in force follows its text, as long as that can be used."""
    state, cache = screen.state, screen.visit.cache
    text = text_of(text).replace("\r\n", "\n")
    key = cache.shelf.put(text.encode()) if text.strip() else None
    if (last := state.place.get(MY_TREE)) not in (None, key, state.setup.tree):
        cache.shelf.release(last or "")
    if state.setup.tree and key:
        with suppress(InputError):
            state = replace(state, setup=cache(_with_tree(screen, state.setup, key)).setup)
    elif state.setup.tree:
        state = replace(state, setup=without_tree(state.setup))
    return state.at({MY_TREE: key, EDITING: "1", "at": None})


def _editor(
    screen: Screen, key: str, headline: str, shown: str, tree: Tree | None = None, example: str = ""
) -> Body:
    say = screen.say
    text = screen.visit.cache.tree_text(key) if key else ""
    if len(text) > MOST_SHOWN:
        text, example = "", say("given.too-long-to-show", n=f"{len(text):,}")

    def typed(sent: Changes) -> State | None:
        return None if sent["text"] == text else _typed(screen, sent["text"] or "")

    def opened(_: str, data: bytes) -> State:
        if not (found := text_of(data)).strip():
            raise InputError("given.no-tree")
        if key:
            screen.visit.undoable("given.undo-replaced")
        return _typed(screen, found)

    sends = {
        "data_change": screen.controls(MY_TREE, typed).act,
        "data_name": "text",
        "data_live": 1,
    }
    about = {"aria_label": say("given.text"), "placeholder": example, "rows": 10}
    box = text_area(MY_TREE, text, "ss-tree-text", **sends, **about)
    left = card(box, uploader(screen, opened, say("given.forms")))
    return Body(title(headline) + cards(left, card(shown), shape="even"), screen.work, tree=tree)
