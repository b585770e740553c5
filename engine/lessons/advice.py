"""What the learner should know about a tree before trusting it."""

from ..tables.table import Table
from ..trees.grow import AGAINST_SLIVERS
from ..trees.implied import Implied
from ..trees.paths import choice_text, path_text
from ..trees.predict import stranding
from ..trees.pruning import METHODS, idle_in_pruning, method_of
from ..trees.settings import Settings
from ..trees.splits import NO_BRANCH
from ..trees.splits.written import Written
from ..trees.tree import Tree
from ..trees.validation import ValidationSplit
from ..wording import Message

FEWEST_SLIVERS = 25
MOST_STRANDING_TOLD = 3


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
    if tree.is_given:
        notices += _on_given(tree)
    elif table.missing_cells:
        one_row = tree.root.sample.weights.min() * (1 - 1e-9)
        slivers = sum(0 < leaf.sample.weight < one_row for leaf in tree.leaves)
        if slivers >= max(FEWEST_SLIVERS, len(tree.leaves) / 2):
            sizes = {"n": f"{slivers:,}", "leaves": f"{len(tree.leaves):,}"}
            notices.append(Message("setting.slivers", remedy=AGAINST_SLIVERS, **sizes))
    return notices


def _on_given(tree: Tree) -> list[Message]:
    """Where a given tree and the table do not have the same values."""
    notices, named = [], dict[int, set[float]]()
    for node in stranding(tree)[:MOST_STRANDING_TOLD]:
        assert node.split is not None
        column = node.split.test.column
        rows = node.sample.rows[node.split.branches_of(node.sample) == NO_BRANCH]
        values = [column.labels[code] for code in dict.fromkeys(column.codes[rows].tolist())]
        notices.append(Message("given.stranded", name=column.name, values=values))
    for split in () if isinstance(tree.table, Implied) else (node.split for node in tree.forks):
        if split and isinstance(split.test, Written) and not split.test.column.is_numeric:
            named.setdefault(split.attribute, set()).update(*(own.values for own in split.cut))
    for attribute, codes in named.items():
        column = tree.table.attributes[attribute]
        if absent := sorted(codes - set(column.codes.tolist())):
            values = [column.labels[int(code)] for code in absent]
            notices.append(Message("given.absent-values", name=column.name, values=values))
    return notices
