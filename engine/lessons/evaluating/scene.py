"""One assessment in one voice, and how a model is shown."""

from dataclasses import replace

import numpy as np

from ...evaluation.assessment import Assessment, Predicted
from ...evaluation.models import EnsembleModel, Model, TreeModel
from ...evaluation.scores import Confusion
from ...steps.blocks import Block, Cell, Chip, Grid, Panel, Plot, Slide, TreeView, grid
from ...steps.lesson import Lesson
from ...tables.table import Table
from ...trees.new_rows import Query
from ...trees.paths import joined
from ...trees.targets import Classes, Numbers
from ...wording import Voice
from ..ensembles import ensemble_lesson
from ..ensembles.new_row import Following
from ..growing.lesson import Growing
from ..growing.places import Pace
from ..predicting.row import RESULT, Predicting
from ..scene import Scene
from ..telling.targets import TARGET_TELLINGS
from ..tree_views import unlinked, whole_tree
from .formulas import amount

MOST_VALUES_SHOWN = 7


class AssessmentScene:
    def __init__(self, assessment: Assessment, say: Voice) -> None:
        self.assessment = assessment
        self.say = say
        self.tested = assessment.tested
        self.table = assessment.table.shown(say)
        kind = Classes if self.tested.is_classes else Numbers
        self.target = TARGET_TELLINGS[kind](kind(assessment.table), self.table, say)
        self.kind = self.target.kind
        self.number = self.target.rounding

    @property
    def legend(self) -> tuple[str, tuple[Chip, ...]]:
        return self.table.target.name, self.target.classes

    @property
    def matrix(self) -> Confusion:
        scores = self.assessment.scores
        assert isinstance(scores, Confusion)
        return scores

    @property
    def class_order(self) -> list[int]:
        """Of two classes, the positive one comes first, as in the book's matrix."""
        codes = list(range(len(self.target.classes)))
        return codes[::-1] if len(codes) == 2 and self.assessment.table.positive else codes

    def count(self, weight: float) -> str:
        return self.target.count(amount(weight))

    def score(self, value: float) -> str:
        return self.number.percent(value) if self.tested.is_classes else self.number(value)

    def score_of(self, rows: Predicted) -> str:
        """Such as 3/4 = 75.0%."""
        wrong = self.target.target.errors(rows.predictions, rows.truth) @ rows.sample.weights
        return self.target.score(float(wrong), rows.sample.weight)

    def chip(self, position: int) -> Chip:
        """Of one of the tested rows."""
        sample = self.tested.sample
        return self.target.chip(sample.rows.item(position), amount(sample.weights.item(position)))

    def row_step(self, position: int) -> str:
        return row_name(self.assessment, position)

    def slide(
        self, name: str, where: str, headline: str, left: Panel, *right: Block, question: str = ""
    ) -> Slide:
        panels = (left,), (Panel("", right),)
        return Slide(name, where, headline, *panels, self.legend, layout="even", question=question)

    def values(self, row: int) -> Grid:
        shown = self.table.attributes[:MOST_VALUES_SHOWN]
        rest = ["⋯"] * (len(self.table.attributes) > len(shown))
        texts = [column.label(row) or "?" for column in shown]
        cells: list[Cell] = [self.target.chip(row), *texts, *rest]
        return grid(("", *(column.name for column in shown), *rest), cells)


def fold_name(fold: int) -> str:
    return f"fold-{fold + 1}"


def row_name(assessment: Assessment, position: int) -> str:
    tested = assessment.tested
    id_ = assessment.table.ids[tested.sample.rows.item(position)]
    return joined((fold_name(tested.folds.item(position)), "row", id_))


def making_of(model: Model, pace: Pace = "attribute") -> Lesson:
    """The steps that grow it."""
    if isinstance(model, TreeModel):
        return Growing(model.pruning.full, pace, table_first=True)
    assert isinstance(model, EnsembleModel)
    return ensemble_lesson(model.ensemble)


def model_panel(model: Model, say: Voice, title: str) -> Panel:
    """A node in it names a step of `making_of`."""
    if isinstance(model, TreeModel):
        size = say("prune.leaves", n=len(model.tree.leaves))
        return Panel(title, (whole_tree(Scene(model.tree, say), weights=False),), size)
    assert isinstance(model, EnsembleModel)
    rounds = ensemble_lesson(model.ensemble)
    return rounds.together(rounds.scene(say), len(model.ensemble.rounds))()


def path_panel(model: Model, table: Table, row: int, say: Voice, title: str) -> Panel:
    """The way that a row of this table takes through it."""
    texts = tuple(column.label(row) or "" for column in table.attributes)
    query = Query(texts, model.values_of(table, np.array([row]))[:, 0])
    if isinstance(model, TreeModel):
        return replace(Predicting(model.tree, query).step(RESULT, say).left[0], title=title)
    assert isinstance(model, EnsembleModel)
    if not model.trees:
        return model_panel(model, say, title)
    votes = Following(ensemble_lesson(model.ensemble), query).step(RESULT, say).right[0]
    return Panel(title, [_inert(block) for block in votes.blocks[1:]])


def inert(panel: Panel) -> Panel:
    """With no links to steps of its own making."""
    return replace(panel, blocks=list(map(_inert, panel.blocks)))


def _inert(block: Block) -> Block:
    if isinstance(block, Grid):
        return replace(block, rows=tuple(replace(row, go="") for row in block.rows))
    if isinstance(block, Plot):
        return replace(block, series=tuple(replace(series, go=()) for series in block.series))
    return unlinked(block) if isinstance(block, TreeView) else block
