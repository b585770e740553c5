"""What the learner should know about a tree before trusting it."""

from ..tables.table import Table
from ..trees.grow import AGAINST_SLIVERS
from ..trees.paths import choice_text, path_text
from ..trees.pruning import METHODS, idle_in_pruning, method_of
from ..trees.settings import Settings
from ..trees.tree import Tree
from ..trees.validation import ValidationSplit
from ..wording import Message

FEWEST_SLIVERS = 25


def on_target(table: Table, given: Settings, suited: Settings) -> list[Message]:
    told = Message("app.now-regression", name=table.target.name, n=len(table.classes))
    return [told] if suited != given else []


def advice_on(tree: Tree, validation_split: ValidationSplit) -> list[Message]:
    table, notices = tree.table, []
    if tree.rules.target.classes and table.is_measured:
        told = {"name": table.target.name, "remedy": {"algorithm": "regression"}}
        notices.append(Message("setting.regression-hint", n=len(table.classes), **told))
    if validation_split.validation_share is not None and not tree.held_out:
        share = f"{validation_split.validation_share:.0%}"
        notices.append(Message("setting.none-drawn", share=share, n=len(table)))
    for flag in filter(tree.settings.options.get, idle_in_pruning(method_of(tree.settings))):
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
