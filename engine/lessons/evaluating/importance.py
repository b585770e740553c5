"""An attribute's importance, worked as a sum over its nodes; and all of them as a chart."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...evaluation.importance import attributes_at, gain_at, gain_sums, scaled
from ...evaluation.models import Model, TreeModel
from ...maths import formula as f
from ...maths.formula import Count, Divide, Equation, Expression, Named, Share, Times
from ...maths.marks import Mark, Over, Script, Under, Words, call, size
from ...steps import blocks as b
from ...steps.blocks import GridRow, Note, Panel, Slide
from ...trees.paths import joined
from ...trees.tree import Node, Tree
from ...wording import Voice
from ..scene import Scene
from ..tree_views import tree_around, unlinked
from .formulas import amount
from .scene import AssessmentScene

IMPORTANCE = "importance"
MOST_BARS = 10
MOST_TERMS = 4


def attribute_name(model: Model, attribute: int) -> str:
    return joined((IMPORTANCE, model.table.attributes[attribute].name))


def _symbol(letter: str, model: Model, attribute: int, say: Voice) -> Mark:
    return call(letter, Words(model.table.shown(say).attributes[attribute].name))


def nodes_testing(tree: Tree, attribute: int) -> list[Node]:
    return [node for node in tree.forks if attribute in attributes_at(node)]


def _term(tree: Tree, node: Node) -> Expression:
    share = Share(amount(node.sample.weight), amount(tree.root.sample.weight))
    term = Times(share, f.Result("", f.Given(gain_at(node)), "gain"))
    return term if len(attributes_at(node)) == 1 else Times(f.HALF, term)


def _summed(count: int, term: Callable[[int], Expression]) -> Expression:
    return f.abridged(list(map(term, range(count))), MOST_TERMS) if count else Count(0)


def attribute_sum(model: Model, attribute: int, say: Voice) -> Equation:
    """S(a): over a tree's nodes, or over an ensemble's trees."""
    trees = model.trees
    if isinstance(model, TreeModel):
        nodes = nodes_testing(model.tree, attribute)
        share = Over(size(Script("D", "t")), size("D"))
        symbols: Mark = (Under("Σ", "t"), share, Script("Gain", "t"))
        total = _summed(len(nodes), lambda i: _term(model.tree, nodes[i]))
    else:
        symbols = (Under("Σ", "m"), Script("α", "m"), call(Script("I", "m"), "a"))
        each = [scaled(gain_sums(tree)).item(attribute) for tree, _ in trees]
        total = _summed(len(trees), lambda m: Times(f.as_typed(trees[m][1]), f.rounded(each[m])))
    return Equation(_symbol("S", model, attribute, say), Named(symbols, total), "gain-sum")


def attribute_share(model: Model, attribute: int, say: Voice) -> Equation:
    """I(a). With nothing gained anywhere, it is 0."""
    used = sorted({a for tree, _ in model.trees for a in np.flatnonzero(gain_sums(tree)).tolist()})
    sums = [attribute_sum(model, a, say).result("sum") for a in used]
    whole = Named((Under("Σ", "a"), call("S", "a")), f.abridged(sums, MOST_TERMS + 1))
    share = Divide(attribute_sum(model, attribute, say).result("sum"), whole) if used else Count(0)
    return Equation(_symbol("I", model, attribute, say), share, IMPORTANCE)


def _chart(scene: AssessmentScene, lit: int | None = None) -> Panel:
    model, shares = scene.assessment.model, scene.assessment.importance
    ranked = np.argsort(-shares, kind="stable").tolist()
    bars = tuple(
        b.Bar(
            scene.table.attributes[a].name,
            shares.item(a),
            scene.number.percent(shares.item(a)),
            "best" if a == (ranked[0] if lit is None else lit) and shares[a] else "plain",
            attribute_name(model, a),
        )
        for a in ranked[:MOST_BARS]
    )
    term = scene.say("term.importance")
    return Panel(term, (b.Ranking((b.Scores(term, bars),)),))


def attribute_step(scene: AssessmentScene, attribute: int) -> Slide:
    say, model = scene.say, scene.assessment.model
    line = attribute_sum(model, attribute, say)
    if isinstance(model, TreeModel):
        left, listing = _by_node(Scene(model.tree, say), attribute)
    else:
        left, listing = _chart(scene, attribute), _by_tree(scene, attribute)
    key = "evaluate.over-nodes" if isinstance(model, TreeModel) else "evaluate.over-trees"
    name, value = scene.table.attributes[attribute].name, scene.number(line.value)
    return scene.slide(
        attribute_name(model, attribute),
        say("term.importance"),
        say(key, name=name, n=listing.length, value=value),
        left,
        Note(say(f"{key}-note"), "aside"),
        scene.target.concluding(line),
        *[listing] * bool(listing.length),
    )


def _by_node(scene: Scene, attribute: int) -> tuple[Panel, b.Listing]:
    say, tree = scene.say, scene.tree
    nodes = nodes_testing(tree, attribute)
    view = unlinked(tree_around(scene, min(nodes, key=lambda node: node.depth, default=tree.root)))
    ids = {node.id for node in nodes}

    def row(i: int) -> GridRow:
        weights = (scene.count(amount(node.sample.weight)) for node in (nodes[i], tree.root))
        numbers = [scene.number(gain_at(nodes[i])), scene.number(_term(tree, nodes[i]).value)]
        where = scene.conditions(nodes[i]) if nodes[i].depth else say("grow.root")
        return GridRow((where, "/".join(weights), *numbers))

    marked = replace(view, node=lambda id_: replace(view.node(id_), current=id_ in ids, lit=False))
    heads = (
        "compare.node",
        "evaluate.share",
        f"term.{scene.criterion.gain_term}",
        "evaluate.product",
    )
    listing = b.Listing("", tuple(map(say, heads)), len(nodes), row)
    return Panel(say("evaluate.whole-model"), (marked,)), listing


def _by_tree(scene: AssessmentScene, attribute: int) -> b.Listing:
    trees = scene.assessment.model.trees

    def row(m: int) -> GridRow:
        tree, weight = trees[m]
        share = scaled(gain_sums(tree)).item(attribute)
        return GridRow((str(m + 1), *(scene.number(x) for x in (weight, share, weight * share))))

    heads = ("evaluate.tree-number", "grow.weight", "evaluate.in-that-tree", "evaluate.product")
    return b.Listing("", tuple(map(scene.say, heads)), len(trees), row)


def importance_step(scene: AssessmentScene) -> Slide:
    say, model, shares = scene.say, scene.assessment.model, scene.assessment.importance
    ranked = np.argsort(-shares, kind="stable").tolist()
    top, term = ranked[0], say("term.importance")

    def row(i: int) -> GridRow:
        a = ranked[i]
        numbers = [scene.number(attribute_sum(model, a, say).value), scene.number(shares.item(a))]
        return GridRow((scene.table.attributes[a].name, *numbers), go=attribute_name(model, a))

    told = {"name": scene.table.attributes[top].name, "share": scene.number.percent(shares[top])}
    return scene.slide(
        IMPORTANCE,
        term,
        say("evaluate.importance" if shares.any() else "evaluate.no-importance", **told),
        _chart(scene),
        Note(say("evaluate.importance-note"), "aside"),
        scene.target.concluding(attribute_share(model, top, say)),
        b.Listing("", ("", "S", "I"), len(ranked), row),
    )
