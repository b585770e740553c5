"""What the learner should know about a tree before trusting it."""

from ..library.options import ValidationSplit, choice_text, value_of
from ..tables.table import Table
from ..trees.grow import AGAINST_SLIVERS
from ..trees.paths import path_text
from ..trees.pruning import METHODS, method_of
from ..trees.tree import Tree
from ..wording import Message

MOST_CLASSES_WITHOUT_HINT = 10
FEWEST_SLIVERS = 25


def looks_like_regression(table: Table) -> bool:
    """Many different numbers as the target, or mostly different ones that are not whole."""
    if table.outcomes is None:
        return False
    n, fractional = len(table.classes), bool((table.outcomes % 1).any())
    return n > MOST_CLASSES_WITHOUT_HINT or (fractional and n > max(3, len(table) / 2))


def advice_on(tree: Tree, validation_split: ValidationSplit) -> list[Message]:
    table, notices = tree.table, []
    if tree.rules.target.classes and looks_like_regression(table):
        told = {"name": table.target.name, "remedy": {"algorithm": "regression"}}
        notices.append(Message("setting.regression-hint", n=len(table.classes), **told))
    if validation_split.validation_share is not None and not tree.held_out:
        share = f"{validation_split.validation_share:.0%}"
        notices.append(Message("setting.none-drawn", share=share, n=len(table)))
    taken = method_of(tree.settings).takes
    for flag in dict.fromkeys(flag for method in METHODS.values() for flag in method.takes):
        if flag not in taken and value_of(tree.settings, flag) not in (None, False):
            methods = [name for name, method in METHODS.items() if flag in method.takes]
            notices.append(Message("setting.idle", name=flag, methods=methods))
    for choice in tree.settings.choices:
        node = tree.node_at(path_text(choice.path))
        if node is None or not node.is_by_hand:
            notices.append(Message("setting.choice-unused", value=choice_text(choice)))
    if table.missing_cells:
        one_row = tree.root.sample.weights.min() * (1 - 1e-9)
        slivers = sum(0 < leaf.sample.weight < one_row for leaf in tree.leaves)
        if slivers >= max(FEWEST_SLIVERS, len(tree.leaves) / 2):
            sizes = {"n": f"{slivers:,}", "leaves": f"{len(tree.leaves):,}"}
            notices.append(Message("setting.slivers", remedy=AGAINST_SLIVERS, **sizes))
    return notices
