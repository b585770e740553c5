"""The lesson on χ² pruning."""

from __future__ import annotations

from ...maths import formula as f
from ...maths.formula import Count, Divide, Equation, Expression, Given, Named, Result, Times, minus
from ...maths.marks import Fenced, Over, Script, Under, Words
from ...maths.numbers import in_full
from ...steps.blocks import Panel, grid
from ...trees.pruning.chi_square import critical_value, observed
from ...trees.tree import Node
from ..scene import Scene
from .node_by_node import NodeByNodeLesson

MOST_BRANCHES_LISTED = 5
MOST_TERMS = 8


def _cells(scene: Scene, node: Node) -> dict[Node, list[tuple[Count, Equation]]]:
    """By branch, each class's count and the count that chance would give."""
    rows = scene.rows(node)

    def expected(child: Node, of_class: Count) -> Equation:
        of_branch = Named(Script("N", "v"), Count(scene.rows(child).weight))
        product = Times(of_branch, Named(Script("N", "k"), of_class))
        return Equation("E", Divide(product, Named("N", Count(rows.weight))))

    return {
        child: [
            (Count(own), expected(child, Count(whole)))
            for own, whole in zip(scene.rows(child).counts, rows.counts, strict=True)
            if whole
        ]
        for child in scene.tree.children(node)
        if child.sample
    }


def _short(expected: Equation) -> Count | Result:
    """2, and not 2.000."""
    value = expected.expression.value
    return expected.result("expected") if value % 1 else Count(int(value))


class ChiSquareLesson(NodeByNodeLesson):
    slips = ("over-observed", "one-class-only", "wrong-degrees")
    side_names = ("prune.deviation", "prune.critical")

    def side(self, scene: Scene, node: Node, slip: str) -> Equation:
        if node.split is None:
            level, degrees = (
                scene.tree.settings.significance,
                int(self.degrees(scene, node, slip).value),
            )
            name = (Script("χ", in_full(level), "2"), "(", str(degrees), ")")
            return Equation(name, Result(name, Given(critical_value(level, degrees))), "critical")
        terms = []
        for cells in _cells(scene, node).values():
            for seen, expected in cells[: 1 if slip == "one-class-only" else None]:
                due = _short(expected)
                below = seen if slip == "over-observed" and seen.value else due
                terms.append(Divide(f.squared(minus(seen, due)), below))
        symbols = (Under("Σ", ""), Over(Script(Fenced(("O", "−", "E")), sup="2"), "E"))
        return Equation("Δ", Named(symbols, f.abridged(terms, MOST_TERMS)), "deviation")

    def degrees(self, scene: Scene, node: Node, slip: str = "") -> Equation:
        """Where the node is a leaf, its branches are those of the full tree."""
        full = self.pruning.full
        branches, classes = map(Count, observed(full, full.nodes[node.id]).shape)
        degrees: Expression = Times(minus(branches, f.ONE), minus(classes, f.ONE))
        if slip == "wrong-degrees":
            degrees = minus(Times(branches, classes), f.ONE)
        return Equation(Words(scene.say("prune.degrees")), degrees)

    def earlier_lines(self, scene: Scene, node: Node) -> list[Equation]:
        """The first cell's E stands for all of them."""
        if node.split is None:
            return [self.degrees(scene, node)]
        return [next(iter(_cells(scene, node).values()))[0][1]]

    def table(self, scene: Scene, node: Node, *, asking: bool = False) -> Panel:
        assert node.split is not None
        rows, cells = scene.rows(node), _cells(scene, node)
        present = [k for k, count in enumerate(rows.counts) if count]
        columns = [
            (
                scene.branch_label(node.split, child.branch),
                *(
                    f"{o.text(scene.number)} ({'?' if asking else _short(e).text(scene.number)})"
                    for o, e in own
                ),
            )
            for child, own in cells.items()
        ]
        if len(columns) > MOST_BRANCHES_LISTED:
            columns[MOST_BRANCHES_LISTED - 1 :] = [("⋯",) * len(columns[0])]
        names = ("", *(scene.target.classes[k].text for k in present))
        totals = (scene.say("grow.total"), *(scene.count(rows.counts[k]) for k in present))
        lines = zip(names, *columns, totals, strict=True)
        return Panel(scene.say("prune.observed"), (grid(*lines),))
