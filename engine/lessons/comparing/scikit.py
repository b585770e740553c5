"""The tree that scikit-learn would grow, worked out by our own grower on an encoded table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...tables.document import typed_frame
from ...tables.export import to_csv
from ...tables.table import MISSING, Column, Floats, Ints, Table
from ...trees.grow import grow
from ...trees.settings import Settings
from ...trees.splits import Candidate
from ...trees.tree import Tree
from ...wording import InputError, Voice

ENCODINGS = ("integers", "one-hot")
CRITERIA = {"entropy": "id3", "gini": "gini", "squared_error": "regression"}
MOST_ENCODED_CELLS = 5_000_000
MOST_CELLS_IN_SNIPPET = 1_000
FILE_NAME = "training.csv"
FEATURE_THRESHOLD = np.float32(1e-7)
WEIGHT = "sample weight"


@dataclass(frozen=True, eq=False)
class SklearnEmulation:
    """`features[a]` is scikit-learn's column behind attribute a of the tree's table."""

    source: Tree
    table: Table  # the source's, in the words that are shown
    encoding: str
    criterion: str
    tree: Tree
    features: list[str]

    def tied_at_root(self) -> list[Candidate]:
        """Every test with the best score. scikit-learn takes whichever it happens to try first."""
        root, tests = self.tree.root, []
        for a in root.choice.tied if root.choice else ():
            cuts = self.tree.cuts(root, a)
            tests += cuts.some(cuts.tied)
        return tests

    def codes(self) -> dict[str, list[str]]:
        """The categories behind the integers, for each attribute that the tree tests."""
        tested = {self.features[n.split.attribute] for n in self.tree.forks if n.split}
        rows = self.source.root.sample.rows
        return {
            c.name: [c.labels[code] for code in _in_order(c, rows)]
            for c in self.table.attributes
            if c.name in tested and not c.is_numeric
        }

    @property
    def needs_file(self) -> bool:
        table = self.table
        return len(table) * len(table.attributes) > MOST_CELLS_IN_SNIPPET

    def _cells(self) -> dict[str, list[object]]:
        table, rows = self.table, self.source.root.sample.rows.tolist()
        cells: dict[str, list[object]] = {}
        for column in (*table.attributes, table.target):
            numbers = column.values(np.array(rows)) if column.is_numeric else None
            if column is table.target and self.criterion == "squared_error":
                numbers = self.source.root.sample.outcomes
            values = map(column.label, rows) if numbers is None else numbers.tolist()
            cells[column.name] = [None if value != value else value for value in values]
        if table.weights is not None:
            cells[WEIGHT] = list(table.weights[rows].tolist())
        return cells

    def training_file(self) -> bytes:
        cells = self._cells()
        return to_csv(typed_frame(list(cells), list(cells.values())))

    def snippet(self) -> str:
        table, depth = self.table, self.tree.settings.max_depth
        model = f"DecisionTree{'Classifier' if self.tree.rules.target.classes else 'Regressor'}"
        categories = [column.name for column in table.attributes if not column.is_numeric]
        lines = ["import pandas as pd", f"from sklearn.tree import {model}, export_text", ""]
        if self.needs_file:
            lines += [
                f"X = pd.read_csv({FILE_NAME!r}, keep_default_na=False, na_values=[''],",
                f"    dtype=dict.fromkeys({categories!r}, str)).rename(columns=str.strip)",
            ]
        else:
            listed = (f"    {name!r}: {values!r}," for name, values in self._cells().items())
            lines += ["X = pd.DataFrame({", *listed, "})"]
        lines.append(f"y = X.pop({table.target.name!r})")
        weights = "" if table.weights is None else ", sample_weight=weights"
        lines += [f"weights = X.pop({WEIGHT!r})"] if weights else []
        if categories and self.encoding == "one-hot":
            lines.append(f"X = pd.get_dummies(X, columns={categories!r}, prefix_sep='=')")
        elif categories:
            codes = "X[name].astype('category').cat.codes.replace(-1, float('nan'))"
            lines += [f"for name in {categories!r}:", f"    X[name] = {codes}"]
        limit = "" if depth is None else f", max_depth={max(depth, 1)}"
        limit += f", max_leaf_nodes={most}" if (most := self.tree.settings.max_leaves) else ""
        lines.append(f"model = {model}(criterion={self.criterion!r}{limit}).fit(X, y{weights})")
        lines.append("print(export_text(model, feature_names=list(X.columns), decimals=4))")
        return "\n".join(lines)


def emulate(source: Tree, encoding: str, criterion: str, say: Voice) -> SklearnEmulation:
    table, rows = source.table.shown(say), source.root.sample.rows
    spread = (c for c in table.attributes if encoding == "one-hot" and not c.is_numeric)
    width = len(table.attributes) + sum(len(column.labels) - 1 for column in spread)
    if width * len(table) > MOST_ENCODED_CELLS:
        raise InputError("compare.too-wide", n=f"{width:,}")
    features, columns = [], []
    for column in table.attributes:
        for feature, values in _encoded(column, rows, encoding):
            for name, filled in _either_side(feature, values, bool(np.isnan(values[rows]).any())):
                numbers, codes = np.unique(filled, return_inverse=True)
                features.append(feature)
                columns.append(Column(name, codes, [f"{x:g}" for x in numbers.tolist()], numbers))
    given = source.settings
    settings = Settings(
        algorithm=CRITERIA[criterion],
        book=given.book,
        max_depth=None if given.max_depth is None else max(given.max_depth, 1),
        max_leaves=given.max_leaves and max(given.max_leaves, 2),
        validation=given.validation,
    )
    encoded = replace(table, attributes=tuple(columns), unclassed=(), translation=None)
    return SklearnEmulation(source, table, encoding, criterion, grow(encoded, settings), features)


def _in_order(column: Column, rows: Ints) -> list[int]:
    """Categories are numbered in sorted order, as pandas and OrdinalEncoder number them."""
    return sorted(set(column.codes[rows].tolist()) - {MISSING}, key=column.labels.__getitem__)


def _encoded(column: Column, rows: Ints, encoding: str) -> Iterator[tuple[str, Floats]]:
    if column.is_numeric:
        yield column.name, _as_float32(column.by_code)[column.codes]
        return
    ordered = _in_order(column, rows)
    if encoding == "one-hot":
        for code in ordered:
            yield f"{column.name}={column.labels[code]}", (column.codes == code).astype(float)
        return
    numbers = np.full(len(column.labels) + 1, np.nan)
    numbers[ordered] = range(len(ordered))
    yield column.name, numbers[column.codes]


def _as_float32(numbers: Floats) -> Floats:
    """scikit-learn keeps about seven digits, and cuts nowhere between values 1e-7 apart.

    The numbers are in rising order. Each is given back in its fewest digits.
    """
    largest = np.finfo(np.float32).max / 2
    short = numbers.clip(-largest, largest).astype(np.float32)
    is_new = np.append(True, ~(short[1:] <= short[:-1] + FEATURE_THRESHOLD))
    return np.asarray(short[is_new][is_new.cumsum() - 1].astype(str).astype(float))


def _either_side(name: str, values: Floats, has_missing: bool) -> Iterator[tuple[str, Floats]]:
    """scikit-learn tries all missing values on the left, and all on the right: two columns."""
    known = values[~np.isnan(values)]
    gap = max(1.0, 1e-6 * abs(known).max(initial=0.0))
    low, high = (known.min() - gap, known.max() + gap) if len(known) else (0, 0)
    if has_missing:
        yield f"{name} (?→≤)", np.nan_to_num(values, nan=low)
    yield f"{name} (?→>)" if has_missing else name, np.nan_to_num(values, nan=high)
