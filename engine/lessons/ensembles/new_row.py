"""One row put to each tree in turn, and then the vote or the sum."""

from dataclasses import replace

import numpy as np

from ...ensembles.ensemble import Round
from ...steps.blocks import Grid, GridRow, Listing, Note, Panel, Slide
from ...steps.lesson import ListedLesson
from ...trees.new_rows import Query
from ...wording import InputError, Voice
from ..predicting.row import RESULT, Predicting
from ..scene import Scene
from .lesson import EnsembleLesson

MOST_TREES_LISTED = 6


class Following(ListedLesson):
    def __init__(self, lesson: EnsembleLesson, query: Query, row: int | None = None) -> None:
        """`row` is where the query stands in the ensemble's own table, if it does."""
        self.lesson = lesson
        self.query = query
        self.row = row
        self.ensemble = ensemble = lesson.ensemble
        if not ensemble.rounds:
            raise InputError("ensemble.no-trees")
        self.parts = [part for round_ in ensemble.rounds for part in round_.parts]
        values = query.values[:, None]
        self.outputs = np.vstack([ensemble.outputs(r.trees, values) for r in ensemble.rounds])
        super().__init__([*map(_name, self.parts), RESULT])

    def step(self, name: str, say: Voice) -> Slide:
        scene, position = self.lesson.scene(say), min(self.find(name), len(self.parts) - 1)
        part = self.parts[position]
        m, which = part.number, None if name == RESULT else part.of_class
        alone = Predicting(part.tree, self.query).step(RESULT, scene.say)
        (tree,), values = alone.left, alone.right[0].blocks[0]
        title = self.lesson.of_class(scene, part.of_class, say("ensemble.tree", m=m))
        rule = Note(self.lesson.rule(scene), "aside")
        so_far = scene.target.concluding(*self.lesson.added_up(scene, self.outputs[:m], which))
        estimate = self.lesson.estimate(scene, m) if name == RESULT else []
        slide = Slide(
            name,
            title,
            say("ensemble.tree-says-of-row", m=m, outcome=self._says(scene, part)),
            (replace(tree, title=title),),
            (Panel("", (values, self._trees(scene, position + 1, name), *estimate, rule, so_far)),),
            scene.legend,
            changes_tree=True,
        )
        if name == RESULT:
            return self._result(scene, slide)
        earlier = [self._trees(scene, position, name)] if position else []
        return replace(
            slide,
            question=say("ensemble.tree-says-of-row?", m=m),
            left_if_asked=lambda: (replace(self.lesson.tree_panel(scene, part), hint=""),),
            right_if_asked=Panel("", (values, *earlier)),
        )

    def _result(self, scene: Scene, last: Slide) -> Slide:
        say, values = scene.say, self.query.values
        decided = self.ensemble.decide(self.ensemble.totals(values=values[:, None])).item()
        truth = None if self.row is None else scene.table.target.label(self.row)
        told = {"target": scene.table.target.name, "outcome": scene.target.outcome(decided).text}
        return replace(
            last,
            where=say("predict.result"),
            headline=say(
                "predict.is" if truth is None else "predict.is-against", truth=truth, **told
            ),
            left=(self.lesson.together(scene, len(self.outputs), values.tolist())(),),
            question=say("predict.is?", **told),
            left_if_asked=lambda: last.left,
        )

    def _says(self, scene: Scene, part: Round) -> str:
        output = self.outputs.item(part.number - 1, part.of_class or 0)
        return Scene(part.tree, scene.say).target.outcome(output).text

    def _trees(self, scene: Scene, upto: int, name: str) -> Grid | Listing:
        """The last few that have spoken; at the end all, page by page."""

        def row(i: int) -> GridRow:
            part = self.parts[i]
            which = self.lesson.of_class(scene, part.of_class, str(part.number))
            cells = (which, self._says(scene, part), self.lesson.weight_of(scene, part))
            return GridRow(cells, lit=name == _name(part), go=_name(part))

        heads = tuple(map(scene.say, ("ensemble.tree-head", "ensemble.tree-says", "grow.weight")))
        if name == RESULT and upto > MOST_TREES_LISTED:
            return Listing("", heads, upto, row)
        earlier = [GridRow(("⋯", "", ""))] if upto > MOST_TREES_LISTED else []
        return Grid(heads, (*earlier, *map(row, range(upto)[-MOST_TREES_LISTED:])), compact=True)


def _name(part: Round) -> str:
    return f"tree-{part.number}" + ("" if part.of_class is None else f"/{part.of_class + 1}")
