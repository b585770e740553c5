"""The quantities of a tree that can be checked, and a question about one by its names."""

from typing import Any

from ..lessons.growing.places import node_named
from ..trees.implied import check_counted, check_has_rows
from ..trees.tree import Node, Tree
from ..wording import InputError, Voice
from .quantities import of_node, of_test
from .quantities.of_pruning import PruningSide
from .quantities.question import Question, Scratch

QUANTITIES: list[type[Question]] = [
    of_node.Impurity,
    of_test.Remaining,
    of_test.Gain,
    of_test.SplitInformation,
    of_test.GainRatio,
    of_node.OwnMeanError,
    of_test.RemainingMeanError,
    of_node.LeafValue,
    of_node.Cover,
    of_node.Mean,
    of_node.Variation,
    of_test.BestThreshold,
    of_test.Rho,
    of_node.RowWeight,
    of_node.Winner,
    of_node.LeafClass,
    of_node.Priority,
    PruningSide,
]


def quantities(tree: Tree | None = None) -> dict[str, list[type[Question]]]:
    """All, or those that suit this tree, by name. `gini` is the node's own and its branches'."""
    found: dict[str, list[type[Question]]] = {}
    for kind in QUANTITIES:
        for name in dict.fromkeys(kind.names(tree)):
            found.setdefault(name, []).append(kind)
    return found


def question_about(
    tree: Tree, node: Node, quantity: str, attribute: int | None = None, *more: Any, **parts: Any
) -> Question:
    """The further arguments are those of `Question`."""
    scratch = parts.setdefault("scratch", Scratch())
    if quantity not in (suiting := scratch.once(quantities, tree)):
        raise InputError("setting.not-one-of", name="quantity", value=quantity, allowed=[*suiting])
    check_counted(tree.table)
    if attribute is not None or quantity in ("attribute", "priority"):
        check_has_rows(tree.table)
    kind: type[Question] = suiting[quantity][0 if attribute is None else -1]
    return kind(tree, node, quantity, attribute, *more, **parts)


def question_named(
    tree: Tree,
    say: Voice,
    quantity: str,
    node: str = "r",
    attribute: str | None = None,
    cut: str | None = None,
    row: str | None = None,
    **parts: Any,
) -> Question:
    """From the names that the flags of `check` take."""
    tested = None if attribute is None else tree.rules.attribute(attribute)
    position = None if row is None else int(tree.table.rows([row])[0])
    return question_about(
        tree, node_named(tree, node), quantity, tested, cut, position, say, **parts
    )
