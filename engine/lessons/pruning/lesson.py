"""The steps that every pruning method shares: where it starts, what it reaches, and overfitting."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from ...maths.formula import Equation
from ...maths.numbers import in_full
from ...steps import blocks as b
from ...steps.blocks import Note, Panel, Series, Slide
from ...steps.lesson import ListedLesson
from ...trees.predict import Evaluation, errors_by_depth
from ...trees.pruning.method import Pruning
from ...trees.tree import Node
from ...wording import InputError, Voice
from ..pseudocode import pruning_code
from ..scene import Scene
from ..telling.rows import Rows
from ..tree_views import whole_tree

START, DONE, DEPTH = "start", "done", "depth"


class PruningLesson(ListedLesson):
    """A subclass tells the steps between the start and the end."""

    slips: tuple[str, ...] = ()  # what `sides` can get wrong on purpose
    side_names = ("prune.as-subtree", "prune.as-leaf")

    def __init__(self, pruning: Pruning, names: Iterable[str]) -> None:
        self.pruning, self.method = pruning, pruning.method.name
        super().__init__([START, *names, DONE, DEPTH])

    @abstractmethod
    def decision(self, name: str, say: Voice) -> Slide: ...

    def sides(self, node: Node, say: Voice, slip: str = "") -> tuple[Equation, Equation]:
        """The working of the `before` and the `after` that were compared at this node."""
        raise InputError("practice.no-decision")

    def standing(self, node: Node, say: Voice) -> Scene:
        """The tree as the earlier decisions have left it."""
        return Scene(self.pruning.full, say)

    def lines_before(self, node: Node, say: Voice, side: int) -> list[Equation]:
        """What one of those draws on."""
        return []

    def also_right(self, scene: Scene, node: Node, side: Equation) -> list[Equation]:
        """Other ways in which books give the same side."""
        return []

    def step(self, name: str, say: Voice) -> Slide:
        shared = {START: self._start, DONE: self._outcome, DEPTH: self._depth}.get(name)
        slide = shared(Scene(self.pruning.full, say)) if shared else self.decision(name, say)
        if name == DEPTH:
            return slide
        decided = next((d for d in self.pruning.decisions if d.node == slide.node), None)
        code = pruning_code(
            Scene(self.pruning.full, say), self.method, decided, is_done=name == DONE
        )
        return replace(slide, code=code)

    def _start(self, scene: Scene) -> Slide:
        say, tree, key = scene.say, scene.tree, f"prune.{self.method}"
        sets = {"training": tree.root.sample, "validation": tree.held_out}
        if tree.held_out and scene.target.classes:
            sets["right"] = tree.held_out.only(Evaluation(tree, tree.held_out).errors == 0)
        lines = (
            b.LedgerLine(say(f"prune.{name}"), scene.target.chips(Rows(sample)))
            for name, sample in sets.items()
            if sample or name == "right"
        )
        *_, (name, score) = told = facts(scene).items()
        blocks = (
            Note(say(f"{key}-idea", alpha=in_full(self.pruning.method.alpha_of(tree)))),
            b.Ledger(None, (), tuple(lines)),
            b.grid((), *told, compact=False),
        )
        return Slide(
            START,
            say("prune.start"),
            say("prune.full", n=len(tree.leaves), name=name, score=score),
            (Panel(say("prune.unpruned"), (whole_tree(scene),)),),
            (Panel(say(key), blocks, say(f"{key}-source")),),
            scene.legend,
            layout="even",
        )

    def _outcome(self, full: Scene) -> Slide:
        say, pruned = full.say, Scene(self.pruning.tree, full.say)
        left, right = [
            (
                Panel(say(title), (whole_tree(scene, weights=False),)),
                Panel("", (facts_grid(scene),)),
            )
            for title, scene in (("prune.unpruned", full), ("prune.pruned", pruned))
        ]
        before, after = len(full.tree.leaves), len(pruned.tree.leaves)
        key = "prune.done" if after < before else "prune.nothing-pruned"
        headline = say(key, before=before, after=after)
        return Slide(DONE, say("grow.finished"), headline, left, right, full.legend, layout="pair")

    def _depth(self, scene: Scene) -> Slide:
        say, target, sets = scene.say, scene.target, scene.scored_rows()
        errors = {rows: errors_by_depth(scene.tree, rows) for rows in sets.values()}
        depths, series = range(scene.tree.depth + 1), list[Series]()
        for name, rows in sets.items():
            y = [target.plotted_score(error, rows.weight) for error in errors[rows]]
            series.append(Series("line", depths, y, name, faint=not series, dashed=not series))
        *_, judged = errors.values()
        best, key = judged.index(min(judged)), "prune.depth-alone"
        if scene.tree.held_out:
            series.append(Series("mark", [best], [series[-1].y[best]], texts=["★"]))
            key = "prune.depth-overfits" if judged[-1] > judged[best] else "prune.depth-fine"

        def row(depth: int) -> b.GridRow:
            scores = (target.score(found[depth], rows.weight) for rows, found in errors.items())
            return b.GridRow((str(depth), *scores), lit=len(sets) == 2 and depth == best)

        titles = (say("prune.depth"), say(f"prune.plotted-{target.kind}"))
        span = (0, 108) if target.classes else None
        plot = b.Plot(*titles, tuple(series), y_range=span, whole_x=True)
        return Slide(
            DEPTH,
            say("prune.overfitting"),
            say(key, depth=best),
            (Panel(say("prune.by-depth"), (plot, Note(say(f"{key}-note"), "aside"))),),
            (Panel("", (b.Listing("", (titles[0], *sets), len(depths), row),)),),
            ("", ()),
            layout="tree",
        )


def facts(scene: Scene) -> dict[str, str]:
    """A tree's size, and how well it does."""
    say, tree = scene.say, scene.tree
    told = {say("prune.leaf-count"): str(len(tree.leaves)), say("prune.depth"): str(tree.depth)}
    for name, rows in scene.scored_rows().items():
        told[name] = scene.target.score(Evaluation(tree, rows).error, rows.weight)
    return told


def facts_grid(scene: Scene) -> b.Grid:
    told = facts(scene)
    return b.grid(told, told.values(), compact=False)


def tree_panel(scene: Scene, title: str, view: b.TreeView) -> Panel:
    return Panel(title, (view,), scene.say("prune.leaves", n=len(scene.tree.leaves)))
