"""Where does this row end up?"""

from collections.abc import Callable

import streamlit as st

from engine.lessons.predicting.row import Predicting
from engine.options import read_row, write_list
from engine.render.html import escape
from engine.trees.new_rows import Query, query, query_of_row
from engine.trees.tree import Tree
from engine.wording import InputError, Message
from ui import frame, router, stage
from ui.bridge import button, take
from ui.predict_table import whole_table
from ui.session import Session
from ui.widgets import bound, literal, select, views

MOST_INPUTS = 9  # of a wider table, only the attributes that the tree tests are asked for
MOST_ROWS_LISTED = 500


def draw(session: Session) -> None:
    if take("unprune"):
        session.set(prune="none")
    tree = session.work.pruning().tree
    if session.extras.get("view") == "whole-table":
        frame.top(session)
        with frame.bar():
            modes(session)
        whole_table(session, tree)
        return
    row, picked = chosen_row(session, tree)
    frame.lesson_page(
        session,
        "predict",
        Predicting(tree, row, None if picked is None else tree.table.target.label(picked)),
        tree,
        controls=lambda: controls(session, tree, row, picked),
        remark=lambda _: pruned_remark(session),
    )


def modes(session: Session) -> None:
    views(session, "predict", ("one-row", "whole-table"))


def chosen_row(session: Session, tree: Tree) -> tuple[Query, int | None]:
    """The values typed in; or a row of the table, with its position."""
    table, extras = tree.table, session.extras
    picked = int(tree.held_out.rows[0]) if len(tree.held_out) else 0
    try:
        if "row" in extras:
            return query(table, read_row(extras["row"], table)), None
        if "pick" in extras:
            picked = int(table.rows([extras["pick"]])[0])
    except InputError as error:
        name = "row" if "row" in extras else "pick"
        session.notices.append(Message("link.ignored", name=name, why=error.message))
        del extras[name]
    return query_of_row(table, picked), picked


def controls(session: Session, tree: Tree, row: Query, picked: int | None) -> None:
    say, table = session.say, tree.table

    def pick(position: int | None) -> None:
        if position is not None:
            session.extras.pop("row", None)
            session.extras["pick"] = table.ids[position]

    def change(attribute: int, text: str) -> None:
        texts = {c.name: t for c, t in zip(table.attributes, row.texts, strict=True)}
        texts[table.attributes[attribute].name] = text
        with session.attempt():
            query(table, texts)
            session.extras["row"] = write_list(f"{k}={v}" for k, v in texts.items() if v)
            session.extras.pop("pick", None)

    listed = sorted({*range(min(len(table), MOST_ROWS_LISTED)), picked or 0})
    rows: dict[int | None, str] = {None: say("predict.own-row")} if picked is None else {}
    rows |= {i: say("predict.pick-row", id=table.ids[i]) for i in listed}
    asked = set(range(len(table.attributes)))
    if len(asked) > MOST_INPUTS:
        asked = {node.split.attribute for node in tree.nodes.values() if node.split}
    with frame.bar():
        modes(session)
        select("pick", say("predict.pick"), rows, picked, pick, width=128)
        for a in sorted(asked):
            with st.container(key=f"value-{a}"):
                value_input(session, tree, a, row.texts[a], change)


def value_input(
    session: Session, tree: Tree, a: int, text: str, change: Callable[[int, str], None]
) -> None:
    column, unknown = tree.table.attributes[a], session.say("predict.unknown")
    if column.is_numeric:
        state = bound(f"number-{a}", text, lambda typed: change(a, typed))
        st.text_input(literal(column.name), placeholder=unknown, **state)
        return
    values = {"": unknown} | {label: label for label in (*column.labels, text) if label}
    # A value that is typed in, and not picked, is one that the tree has never seen.
    st.selectbox(
        literal(column.name),
        list(values.values()),
        accept_new_options=True,
        **bound(
            f"category-{a}", values[text], lambda v: change(a, "" if v == unknown else v or "")
        ),
    )


def pruned_remark(session: Session) -> str:
    say, method = session.say, session.work.pruning().method.name
    if method == "none":
        return ""
    undo = button(escape(say("app.undo")), "unprune", label=say("prune.use-full"))
    return stage.pill(say("prune.used", method=say(f"prune.{method}")), undo)


router.page(draw)
