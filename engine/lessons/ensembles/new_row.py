"""One row put to each tree in turn, and then the vote or the sum."""

from dataclasses import replace

from ...steps.blocks import Grid, GridRow, Note, Panel, Slide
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
        self.lesson, self.query, self.row = lesson, query, row
        self.ensemble, self.rounds = lesson.ensemble, lesson.ensemble.rounds
        if not self.rounds:
            raise InputError("ensemble.no-trees")
        self.predictions = [
            query.forecast(round_.tree).predictions().item() for round_ in self.rounds
        ]
        super().__init__([*(f"tree-{round_.number}" for round_ in self.rounds), RESULT])

    def step(self, name: str, say: Voice) -> Slide:
        scene, m = self.lesson.scene(say), min(self.find(name) + 1, len(self.rounds))
        alone = Predicting(self.rounds[m - 1].tree, self.query).step(RESULT, scene.say)
        (tree,), values = alone.left, alone.right[0].blocks[0]
        title, rule = say("ensemble.tree", m=m), Note(self.lesson.rule(scene), "aside")
        so_far = scene.target.concluding(*self.lesson.added_up(scene, self.predictions[:m]))
        slide = Slide(
            name,
            title,
            say("ensemble.tree-says-of-row", m=m, outcome=self._says(scene, m)),
            (replace(tree, title=title),),
            (Panel("", (values, self._trees(scene, m, name), rule, so_far)),),
            scene.legend,
            changes_tree=True,
        )
        if name == RESULT:
            return self._result(scene, slide)
        earlier = [self._trees(scene, m - 1, name)] if m > 1 else []
        return replace(
            slide,
            question=say("ensemble.tree-says-of-row?", m=m),
            left_if_asked=lambda: (
                replace(self.lesson.tree_panel(scene, self.rounds[m - 1]), hint=""),
            ),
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
            left=(self.lesson.together(scene, len(self.rounds), values.tolist())(),),
            question=say("predict.is?", **told),
            left_if_asked=lambda: last.left,
        )

    def _says(self, scene: Scene, m: int) -> str:
        return (
            Scene(self.rounds[m - 1].tree, scene.say).target.outcome(self.predictions[m - 1]).text
        )

    def _trees(self, scene: Scene, upto: int, name: str) -> Grid:
        """The last few that have spoken."""
        say, numbers = scene.say, range(max(0, upto - MOST_TREES_LISTED) + 1, upto + 1)
        rows = (
            GridRow(
                (str(m), self._says(scene, m), self.lesson.weight_of(scene, self.rounds[m - 1])),
                lit=name == f"tree-{m}",
                go=f"tree-{m}",
            )
            for m in numbers
        )
        heads = (say("ensemble.tree-head"), say("ensemble.tree-says"), say("grow.weight"))
        earlier = [GridRow(("⋯", "", ""))] if upto > MOST_TREES_LISTED else []
        return Grid(heads, (*earlier, *rows), compact=True)
