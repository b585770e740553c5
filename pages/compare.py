"""Why do two algorithms, or my library, give different trees?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from engine.lessons.comparing import scikit
from engine.lessons.comparing.slides import (
    all_criteria,
    as_scikit_learn,
    settings_name,
    two_settings,
)
from engine.options import options_of, with_options
from engine.steps.blocks import Slide
from engine.steps.lesson import SingleStep
from engine.trees.algorithms import criterion_of
from engine.trees.pruning import UNPRUNED, method_of, methods_for, prune
from engine.trees.settings import BOOKS, Settings
from engine.trees.tree import Tree
from engine.wording import InputError, Message, Voice
from ui import frame, intake, router
from ui.nodes import chosen_node, node_picker
from ui.session import Session
from ui.settings_menu import algorithm_names, limits
from ui.widgets import aside, bound, download, segments, select, views
from ui.work import with_algorithm


def draw(session: Session) -> None:
    regression = not session.work.tree.rules.target.classes
    names = ("settings", "scikit-learn") if regression else ("settings", "criteria", "scikit-learn")

    def show(tell: Callable[[Voice], Slide], tree: Tree, controls: Callable[[], None]) -> None:
        def bar() -> None:
            with frame.bar():
                views(session, "compare", names)
                controls()

        frame.lesson_page(session, "compare", SingleStep(view, tell), tree, controls=bar)

    view = session.extras.get("view", "")
    view = view if view in names else names[0]
    {"settings": settings_view, "criteria": criteria_view, "scikit-learn": scikit_view}[view](
        session, show
    )


Show = Callable[[Callable[[Voice], Slide], Tree, Callable[[], None]], None]


def other_settings(session: Session) -> Settings:
    """Both sides train on the same rows. The link holds the right side's own settings."""
    own = session.work.settings
    base = Settings(book=own.book, validation=own.validation)
    if "other" in session.extras:
        try:
            other = with_options(base, dict(parse_qsl(session.extras["other"])))
            other = replace(other, validation=own.validation, choices=())
            if criterion_of(other).target is criterion_of(own).target:
                session.work.tree_under(other)
                return other
        except InputError as error:
            session.notices.append(Message("link.ignored", name="other", why=error.message))
        del session.extras["other"]
    if not session.work.tree.rules.target.classes:
        return replace(base, algorithm="regression", max_depth=2)
    return replace(
        base, algorithm="c4.5" if own.algorithm == "id3" else "id3", max_depth=own.max_depth
    )


def settings_view(session: Session, show: Show) -> None:
    work, other = session.work, other_settings(session)

    def use_other(settings: Settings) -> None:
        with session.attempt():
            work.tree_under(settings)
            options = options_of(replace(settings, validation=()), Settings())
            session.extras["other"] = urlencode({**options, "book": settings.book})

    def controls() -> None:
        side_menu(session, "left", left, session.use)
        side_menu(session, "right", right, use_other)

    unable = method_of(other).needs_validation and not other.validation
    left = work.pruning().tree
    right = work.remembered(
        ("other", other), lambda: prune(work.tree_under(other), UNPRUNED if unable else None).tree
    )
    show(
        lambda say: work.remembered((other, say), partial(two_settings, left, right, say)),
        left,
        controls,
    )


def side_menu(session: Session, side: str, tree: Tree, use: Callable[[Settings], None]) -> None:
    say, settings = session.say, tree.settings
    label = say("compare.side", side=say(f"compare.{side}"), name=settings_name(tree, say))
    menu = st.popover(label, key=f"{side}-settings", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(key="other-menu"):
        if tree.rules.target.classes:
            names = {k: v for k, v in algorithm_names(session).items() if k != "regression"}
            segments(
                f"{side}-algorithm",
                say("app.algorithm"),
                names,
                settings.algorithm,
                lambda a: use(with_algorithm(settings, a)),
            )
        books = {book: say(f"app.book-{book}") for book in BOOKS}
        segments(
            f"{side}-book",
            say("app.book"),
            books,
            settings.book,
            lambda b: use(replace(settings, book=b, choices=())),
        )
        methods = {
            name: say(f"prune.{name}")
            for name, method in methods_for(settings).items()
            if settings.validation or not method.needs_validation or method is method_of(settings)
        }
        select(
            f"{side}-prune",
            say("prune.method"),
            methods,
            method_of(settings).name,
            lambda m: use(replace(settings, prune=m, alpha=None)),
        )
        limits(session, side, settings, use)


def criteria_view(session: Session, show: Show) -> None:
    work, node = session.work, chosen_node(session, session.work.tree)
    document = work.document

    def controls() -> None:
        node_picker(session, work.tree, node, label_visibility="collapsed", width=380)
        if work.table.id_name or document.reading.no_id:

            def use(on: bool) -> None:
                intake.revise(session, document.source, replace(document.reading, no_id=on))
                session.extras.pop("node", None)

            st.toggle(session.say("compare.no-id"), **bound("no-id", document.reading.no_id, use))

    show(partial(all_criteria, work.tree, node), work.tree, controls)


def scikit_view(session: Session, show: Show) -> None:
    say, work = session.say, session.work
    criteria = ["entropy", "gini"] if work.tree.rules.target.classes else ["squared_error"]
    chosen = {
        "encoding": "integers",
        "criterion": criteria[-1 if work.settings.algorithm in ("gini", "cart") else 0],
    }
    offered = {
        "encoding": {e: say(f"compare.{e}") for e in scikit.ENCODINGS},
        "criterion": {c: c for c in criteria},
    }
    for name in chosen:
        if session.extras.get(f"sklearn-{name}") in offered[name]:
            chosen[name] = session.extras[f"sklearn-{name}"]

    def imitation(**changes: str) -> scikit.Imitation:
        how = {**chosen, **changes}
        return work.remembered(tuple(how.values()), partial(scikit.imitate, work.tree, **how))

    def use(name: str, value: str) -> None:
        with session.attempt():
            imitation(**{name: value})
            session.extras[f"sklearn-{name}"] = value

    def controls() -> None:
        for name, value in chosen.items():
            segments(
                name,
                say(f"compare.{name}"),
                offered[name],
                value,
                partial(use, name),
                label_visibility="collapsed",
            )

    found = imitation()
    show(partial(as_scikit_learn, found), found.tree, controls)
    if not session.lecture:
        aside(say("compare.snippet"))
        if found.needs_file:
            label = say("compare.training-file", name=scikit.FILE_NAME)
            download(label, scikit.FILE_NAME, found.training_file)
        st.code(found.snippet())


router.page(draw)
