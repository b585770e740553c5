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
        self.said = [query.forecast(round_.tree).predictions().item() for round_ in self.rounds]
        super().__init__([*(f"tree-{round_.number}" for round_ in self.rounds), RESULT])

    def step(self, name: str, say: Voice) -> Slide:
        scene, m = self.lesson.scene(say), min(self.find(name) + 1, len(self.rounds))
        alone = Predicting(self.rounds[m - 1].tree, self.query).step(RESULT, scene.say)
        (tree,), values = alone.left, alone.right[0].blocks[0]
        so_far = scene.target.concluding(*self.lesson.added_up(scene, self.said[:m]))
        told = {"m": m, "n": m, "target": scene.table.target.name, "outcome": self._says(scene, m)}
        key, blocks, left = (
            "ensemble.tree-says-of-row",
            [so_far],
            replace(tree, title=say("ensemble.tree", m=m)),
        )
        if name == RESULT:
            decided = self.ensemble.decide(self.ensemble.totals(m, self.query.values[:, None]))
            truth = None if self.row is None else scene.table.target.label(self.row)
            told |= {"outcome": scene.target.outcome(decided.item()).text, "truth": truth}
            key = "predict.is" if truth is None else "predict.is-against"
            left = self.lesson.together(scene, m, self.query.values.tolist())()
        rule = Note(self.lesson.rule(scene), "aside")
        return Slide(
            name,
            say("predict.result") if name == RESULT else say("ensemble.tree", m=m),
            say(key, **told),
            (left,),
            (Panel("", (values, self._trees(scene, m, name), rule, *blocks)),),
            scene.legend,
            question=say("predict.is?", **told) if name == RESULT else "",
            changes_tree=True,
        )

    def _says(self, scene: Scene, m: int) -> str:
        return Scene(self.rounds[m - 1].tree, scene.say).target.outcome(self.said[m - 1]).text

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
        return Grid(heads, tuple(rows), compact=True)
