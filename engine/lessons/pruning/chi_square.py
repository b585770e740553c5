"""The lesson on χ² pruning."""

from __future__ import annotations

from ...maths import formula as f
from ...maths.formula import Count, Divide, Equation, Given, Named, Result, Times, minus
from ...maths.marks import Fenced, Over, Script, Under
from ...maths.numbers import in_full
from ...steps.blocks import Block, grid
from ...trees.pruning.chi_square import SIGNIFICANCE, critical_value, degrees_of_freedom, observed
from ...trees.tree import Node
from ..scene import Scene
from .node_by_node import NodeByNodeLesson

MOST_BRANCHES_LISTED = 5


def _cells(scene: Scene, node: Node) -> dict[Node, list[tuple[Count, Result]]]:
    """By branch, each class's count and the count that chance would give."""
    rows = scene.rows(node)
    return {
        child: [
            (
                Count(own),
                Result(
                    "E",
                    Divide(Times(Count(part.weight), Count(whole)), Count(rows.weight)),
                    "expected",
                ),
            )
            for own, whole in zip(part.counts, rows.counts, strict=True)
            if whole
        ]
        for child in scene.tree.children(node)
        if (part := scene.rows(child))
    }


class ChiSquareLesson(NodeByNodeLesson):
    slips = ("over-observed", "one-class-only", "wrong-degrees")
    bar_titles = ("prune.deviation", "prune.critical")

    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        return (
            self._critical(scene, node, slip)
            if node.split is None
            else self._deviation(scene, node, slip)
        )

    def _deviation(self, scene: Scene, node: Node, slip: str) -> Equation:
        terms = [
            Divide(
                f.squared(minus(seen, due)), seen if slip == "over-observed" and seen.value else due
            )
            for cells in _cells(scene, node).values()
            for seen, due in cells[: 1 if slip == "one-class-only" else None]
        ]
        symbols = (Under("Σ", ""), Over(Script(Fenced(("O", "−", "E")), sup="2"), "E"))
        return Equation("Δ", Named(symbols, f.abridged(terms, 3)), "deviation")

    def _critical(self, scene: Scene, node: Node, slip: str) -> Equation:
        """Where the node is a leaf, its branches are those of the full tree."""
        full, level = self.pruning.full, scene.tree.settings.significance or SIGNIFICANCE
        table = observed(full, full.nodes[node.id])
        degrees = table.size - 1 if slip == "wrong-degrees" else degrees_of_freedom(table)
        name = (Script("χ", in_full(level), "2"), "(", str(degrees), ")")
        return Equation(name, Result(name, Given(critical_value(level, degrees))), "critical")

    def earlier_lines(self, scene: Scene, node: Node) -> list[Block]:
        assert node.split is not None
        cells = dict(list(_cells(scene, node).items())[:MOST_BRANCHES_LISTED])
        names = (chip.text for chip, n in zip(scene.target.classes, node.tally, strict=True) if n)
        lines = (
            (
                name,
                *(
                    f"{scene.count(own[k][0].value)} ({scene.number(own[k][1].value)})"
                    for own in cells.values()
                ),
            )
            for k, name in enumerate(names)
        )
        return [
            grid(
                ("O (E)", *(scene.branch_label(node.split, child.branch) for child in cells)),
                *lines,
            )
        ]
