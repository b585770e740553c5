"""The row to predict: one of the table's, or values of the learner's own."""

from __future__ import annotations

from collections.abc import Collection

from engine.render.page.html import div
from engine.spelling.lists import write_list
from engine.trees.new_rows import Query, query, query_of_row, read_row
from engine.trees.tree import Tree

from ..screen.screen import Screen
from ..state.state import Changes, State

MOST_INPUTS = 9  # of a wider table, only the attributes that are tested are asked for
MOST_ROWS_LISTED = 500
UNKNOWN = "?"


def chosen_row(
    screen: Screen, tree: Tree, tested: Collection[int]
) -> tuple[Query, int | None, str]:
    """Its values, its position if it is one of the table's, and the controls that change it."""
    say, table, picked = screen.say, tree.table, None
    row = screen.parameter(
        "row", "", lambda text: query(table, read_row(text, table)) if text else None
    )
    if row is None:
        first = table.ids[tree.held_out.rows[0] if tree.held_out else 0]
        picked = screen.parameter("pick", first, lambda id_: int(table.rows([id_])[0]))
        row = query_of_row(table, picked)
    else:
        screen.write("pick", None)
    texts = row.texts

    def change(sent: Changes) -> State:
        ((name, text),) = sent.items()
        if name == "pick":
            return screen.state.at({"pick": text, "row": None, "at": None} if text else {})
        typed = {column.name: t for column, t in zip(table.attributes, texts, strict=True)}
        typed[table.attributes[int(name)].name] = text or ""
        listed = write_list(f"{k}={v or UNKNOWN}" for k, v in typed.items())
        return screen.state.at({"row": listed, "pick": None})

    controls = screen.controls("values", change)
    listed = sorted({*range(min(len(table), MOST_ROWS_LISTED)), picked or 0})
    rows = {"": say("predict.own-row")} if picked is None else {}
    rows |= {table.ids[i]: say("predict.pick-row", id=table.ids[i]) for i in listed}
    html = controls.select(
        "pick", say("predict.pick"), rows, "" if picked is None else table.ids[picked]
    )
    for a in sorted(tested) if len(texts) > MOST_INPUTS else range(len(texts)):
        column, shown, value = table.attributes[a], table.shown(say).attributes[a], row.values[a]
        text = (
            ""
            if value != value
            else texts[a]
            if column.is_numeric or value < 0
            else column.labels[int(value)]
        )
        if column.is_numeric:
            keys = None if column.scale.is_dates else "decimal"
            html += controls.field(
                str(a), shown.name, text, placeholder=say("predict.unknown"), inputmode=keys
            )
        else:
            values = {
                "": say("predict.unknown"),
                **dict(zip(column.labels, shown.labels, strict=True)),
            }
            unseen = text if value < 0 else say("predict.unseen")
            html += controls.select(
                str(a), shown.name, {**values, unseen: values.get(unseen, unseen)}, text
            )
    is_made_up = screen.state.setup.is_tree_alone  # from the tree's leaves: it has no true class
    return row, None if is_made_up else picked, div("ss-values", html)
