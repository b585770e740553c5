"""The three comparisons, each as one step."""

from dataclasses import replace

from ...steps.blocks import Bar, Block, Note, Panel, Ranking, Scores, Slide, grid
from ...trees.grow import rescored
from ...trees.pruning import UNPRUNED, method_of
from ...trees.tree import Node, Tree
from ...wording import Message, Voice
from ..growing.choice import MOST_RANKED, STATES, ranking
from ..growing.node import stop_reason
from ..pruning.lesson import facts, facts_grid
from ..scene import Scene
from ..tree_views import tree_around, unlinked, whole_tree
from .causes import causes
from .difference import first_difference, small_differences
from .scikit import SklearnEmulation

MOST_COMPARED = 4
MOST_TIES_LISTED = 4
MOST_CODED_LISTED = 4


def settings_name(tree: Tree, say: Voice) -> str:
    settings = tree.settings
    parts = [say(f"algorithm.{settings.algorithm}"), say(f"compare.book-{settings.book}")]
    method = method_of(settings)
    return " · ".join(parts if method is UNPRUNED else [*parts, say(f"prune.{method.name}")])


def _test_label(scene: Scene, node: Node) -> str:
    return scene.label(node.split) if node.split else scene.say("compare.a-leaf")


def two_settings(a: Tree, b: Tree, say: Voice) -> Slide:
    nodes, scenes = first_difference(a, b), (Scene(a, say), Scene(b, say))
    left, right = map(_side, scenes, nodes or (None, None))
    where, headline = "", say("compare.same")
    if nodes is None:
        lead = small_differences(a, b) or [Message("compare.try-another")]
    else:
        first, second = map(_test_label, scenes, nodes)
        where = scenes[0].condition(nodes[0])
        headline = say("compare.part", first=first, second=second)
        lead = causes(a, nodes[0], b, nodes[1], say)
    told, legend = " ".join(map(say.tell, lead)), scenes[0].legend
    return Slide("settings", where, headline, left, right, legend, layout="pair", lead=told)


def _side(scene: Scene, node: Node | None) -> tuple[Panel, ...]:
    say, tree = scene.say, scene.tree
    view = tree_around(scene, node) if node else whole_tree(scene, weights=False)
    view = replace(view, whole=True) if node else view
    told = " · ".join(f"{name} {value}" for name, value in facts(scene).items())
    top = Panel(settings_name(tree, say), (unlinked(view),), told)
    if node is None:
        return (top,)
    blocks: list[Block] = []
    if node.choice is not None:
        blocks.append(ranking(scene, node, linked=False, most=MOST_COMPARED))
    if node.stop is not None:
        blocks.append(Note(stop_reason(scene, node), "aside"))
    single = node.choice is not None and node.choice.mean_gain is None
    title = say("grow.scores", term=scene.term(scene.measure(node).key)) if single else ""
    return top, Panel(title, tuple(blocks or [Note(say("compare.raised"), "aside")]))


def all_criteria(tree: Tree, node: Node, say: Voice) -> Slide:
    """Gain, gain ratio and Gini, each attribute at its own best threshold under each."""
    plain = tree.settings.but(criterion=None, split=None, choices=())
    scenes = [
        Scene(rescored(node, tree, plain.but(algorithm=name)), say)
        for name in ("id3", "c4.5", "gini")
    ]
    roots = [scene.tree.root for scene in scenes]
    where = Scene(tree, say).condition(node)
    winners = [root.choice.winner.attribute for root in roots if root.choice]
    if not winners:
        return Slide("criteria", where, say("compare.nothing-to-score"), (), (), ("", ()))
    splittable = sorted(
        roots[0].splittable, key=lambda c: (c.attribute not in winners, -(c.gain or 0))
    )
    shown = sorted(c.attribute for c in splittable[:MOST_RANKED])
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
    heads = ("", titles[0], scenes[0].term("split-information"), *titles[1:])
    names = [scenes[0].name(a) for a in winners]
    notes = [Note(say("compare.criteria-note"), "aside")]
    if held_out := tree.held_out:
        notes.insert(
            0, Note(say("compare.on-fewer", n=len(tree.root.sample), m=len(held_out)), "verdict")
        )
    key = "compare.criteria-agree" if len(set(winners)) == 1 else "compare.criteria-differ"
    return Slide(
        "criteria",
        where,
        say(key, gain=names[0], ratio=names[1], gini=names[2]),
        (Panel("", (Ranking(tuple(columns)),)),),
        (Panel("", (grid(heads, *rows, compact=False), *notes)),),
        ("", ()),
        layout="even",
        node=node.id,
    )


def as_scikit_learn(emulation: SklearnEmulation, say: Voice) -> Slide:
    scene, own = Scene(emulation.tree, say), Scene(emulation.source, say)
    tied, measure = emulation.tied_at_root(), scene.measure(scene.tree.root)
    rows = [(scene.label(c), scene.number(measure.of(c))) for c in tied[:MOST_TIES_LISTED]]
    heads = (say("compare.best-at-root", n=len(tied)), scene.term(measure.key))
    blocks: list[Block] = [grid(heads, *rows, compact=False)] if rows else []
    for name, labels in list(emulation.codes().items())[:MOST_CODED_LISTED]:
        numbered = [f"{i} = {label}" for i, label in enumerate(labels)]
        blocks.append(Note(say("compare.codes", name=name, codes=numbered), "aside"))
    notes = ["compare.random-ties"]
    if any(not column.is_numeric for column in own.table.attributes):
        notes.insert(0, f"compare.{emulation.encoding}-note")
    if own.table.missing_cells:
        notes.append("compare.missing-note")
    blocks += [Note(say(key), "aside") for key in notes]
    first, second = (_test_label(each, each.tree.root) for each in (scene, own))
    algorithm = say(f"algorithm.{own.tree.settings.algorithm}")
    return Slide(
        "scikit-learn",
        say("grow.root"),
        say("compare.scikit-takes", first=first, second=second, algorithm=algorithm),
        (Panel(say("compare.scikit-tree"), (unlinked(whole_tree(scene, weights=False)),)),),
        (Panel("", (facts_grid(scene), *blocks)),),
        scene.legend,
        layout="even",
    )
