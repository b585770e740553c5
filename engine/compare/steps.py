"""The three comparisons, each as one step."""

from __future__ import annotations

from dataclasses import replace

from ..explain.blocks import (
    Bar,
    Block,
    Grid,
    GridRow,
    Note,
    Panel,
    Ranking,
    Scores,
    Sketch,
    Step,
    Twig,
)
from ..explain.choice_steps import MOST_RANKED, STATES, ranking
from ..explain.node_steps import stop_reason
from ..explain.outcome_steps import facts, facts_grid
from ..explain.scene import Scene
from ..explain.sketch import tree_around, whole_tree
from ..trees.grow import rescored
from ..trees.tree import Node, Tree
from ..wording import Message, Voice
from .parting import causes, first_parting, small_differences
from .scikit import Imitation

MOST_TIES_LISTED = 4
MOST_CODED_LISTED = 4


def settings_name(tree: Tree, say: Voice) -> str:
    settings = tree.settings
    parts = [say(f"algorithm.{settings.algorithm}"), say(f"compare.book-{settings.book}")]
    return " · ".join(parts + [say(f"prune.{settings.pruning}")] * (settings.pruning != "none"))


def _unlinked(sketch: Sketch) -> Sketch:
    def twig(id_: int) -> Twig:
        return replace(sketch.twig(id_), go="")

    return replace(sketch, twig=twig)


def two_settings(a: Tree, b: Tree, say: Voice) -> Step:
    parting = first_parting(a, b)
    scenes = [Scene(tree, say) for tree in (a, b)]
    left, right = (
        _side(scene, node) for scene, node in zip(scenes, parting or (None, None), strict=True)
    )
    if parting is None:
        where, headline = "", say("compare.same")
        lead = small_differences(a, b) or [Message("compare.try-another")]
    else:
        x, y = parting
        tests = [
            s.test_label(n.split) if n.split else say("compare.a-leaf")
            for s, n in zip(scenes, parting, strict=True)
        ]
        where, headline = (
            scenes[0].condition(x),
            say("compare.part", first=tests[0], second=tests[1]),
        )
        lead = causes(a, x, b, y)
    told = " ".join(map(say.tell, lead))
    return Step(
        "settings", where, headline, left, right, scenes[0].legend, layout="pair", lead=told
    )


def _side(scene: Scene, node: Node | None) -> tuple[Panel, ...]:
    say, tree = scene.say, scene.tree
    sketch = (
        replace(tree_around(scene, node), whole=True) if node else whole_tree(scene, weights=False)
    )
    told = " · ".join(f"{name} {value}" for name, value in facts(say, tree).items())
    top = Panel(settings_name(tree, say), (_unlinked(sketch),), told)
    if node is None:
        return (top,)
    blocks: list[Block] = []
    if node.choice is not None:
        ranked = ranking(scene, node, linked=False)
        titles = 30 if len(ranked.columns) == 1 else 52  # the panel has a single column's title
        blocks.append(replace(ranked, height=23 * len(ranked.columns[0].bars) + titles))
    if node.stop is not None:
        blocks.append(Note(stop_reason(scene, node), "aside"))
    single = node.choice is not None and node.choice.mean_gain is None
    title = say("grow.scores", term=scene.term(scene.measure(node).key)) if single else ""
    return top, Panel(title, tuple(blocks or [Note(say("compare.raised"), "aside")]))


def all_criteria(tree: Tree, node: Node, say: Voice) -> Step:
    """Gain, gain ratio and Gini, each attribute at its own best threshold under each."""
    scenes = [
        Scene(rescored(tree, node, replace(tree.settings, algorithm=name, prune=None)), say)
        for name in ("id3", "c4.5", "gini")
    ]
    roots = [scene.tree.root for scene in scenes]
    where = Scene(tree, say).condition(node)
    winners = [root.choice.winner.attribute for root in roots if root.choice]
    if not winners:
        return Step("criteria", where, say("compare.nothing-to-score"), (), (), ("", ()))
    able = sorted(
        (c for c in roots[0].candidates if c.gain is not None),
        key=lambda c: (c.attribute not in winners, -(c.gain or 0)),
    )
    shown = sorted(c.attribute for c in able[:MOST_RANKED])
    columns, cells = [], []
    for scene, root in zip(scenes, roots, strict=True):
        assert root.choice is not None
        measure, tests = scene.measure(root), [root.candidates[a] for a in shown]
        bars = tuple(
            Bar(
                scene.name(c.attribute),
                measure.of(c),
                scene.number(measure.of(c)),
                STATES.get(root.choice.verdict(c), "plain"),
            )
            for c in tests
        )
        arrow = " ↓" if measure.lower_is_better else " ↑"
        columns.append(Scores(scene.term(measure.key) + arrow, bars))
        cells.append([bar.marked for bar in bars])
    sizes = [scenes[0].number(roots[0].candidates[a].split_information) for a in shown]
    rows = zip(map(scenes[0].name, shown), cells[0], sizes, *cells[1:], strict=True)
    titles = [column.title for column in columns]
    grid = Grid(
        ("", titles[0], scenes[0].term("split-information"), *titles[1:]),
        tuple(GridRow(row) for row in rows),
    )
    names = [scenes[0].name(a) for a in winners]
    key = "compare.criteria-agree" if len(set(winners)) == 1 else "compare.criteria-differ"
    return Step(
        "criteria",
        where,
        say(key, gain=names[0], ratio=names[1], gini=names[2]),
        (Panel("", (Ranking(tuple(columns)),)),),
        (Panel("", (grid, Note(say("compare.criteria-note"), "aside"))),),
        ("", ()),
        layout="even",
        node=node.id,
    )


def as_scikit_learn(imitation: Imitation, say: Voice) -> Step:
    scene, own = Scene(imitation.tree, say), Scene(imitation.source, say)
    tied, measure = imitation.tied_at_root(), scene.measure(scene.tree.root)
    rows = tuple(
        GridRow((scene.test_label(c), scene.number(measure.of(c)))) for c in tied[:MOST_TIES_LISTED]
    )
    blocks: list[Block] = (
        [Grid((say("compare.best-at-root", n=len(tied)), scene.term(measure.key)), rows)]
        if rows
        else []
    )
    for name, labels in list(imitation.codes().items())[:MOST_CODED_LISTED]:
        numbered = [f"{i} = {label}" for i, label in enumerate(labels)]
        blocks.append(Note(say("compare.codes", name=name, codes=numbered), "aside"))
    notes = ["compare.random-ties"]
    if any(not column.is_numeric for column in own.table.attributes):
        notes.insert(0, f"compare.{imitation.encoding}-note")
    if own.table.missing_cells:
        notes.append("compare.missing-note")
    blocks += [Note(say(key), "aside") for key in notes]
    first, second = (
        s.test_label(s.tree.root.split) if s.tree.root.split else say("compare.a-leaf")
        for s in (scene, own)
    )
    algorithm = say(f"algorithm.{own.tree.settings.algorithm}")
    return Step(
        "scikit-learn",
        say("grow.root"),
        say("compare.scikit-takes", first=first, second=second, algorithm=algorithm),
        (Panel(say("compare.scikit-tree"), (_unlinked(whole_tree(scene, weights=False)),)),),
        (Panel("", (facts_grid(say, scene.tree), *blocks)),),
        scene.legend,
        layout="even",
    )
