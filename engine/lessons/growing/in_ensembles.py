"""What the steps of growing add for a tree of XGBoost or of a forest. For others, nothing."""

from ...steps.blocks import Note
from ...trees.gradients import XGBoostRules
from ...trees.splits import UNKNOWN
from ...trees.tree import Node
from ..scene import Scene
from ..telling.working import Working


def on_missing(scene: Scene, working: Working) -> list[Note]:
    rules, rows, split = scene.tree.rules, working.rows, working.split
    n = int((split.branches_of(rows.sample) == UNKNOWN).sum())
    if not (isinstance(rules, XGBoostRules) and n):
        return []
    counts = working.candidate.counts
    left, right = (scene.number(g) for g in rules.criterion.gains(counts, counts.sum(axis=0)))
    left, right = (text.replace("−inf", "—") for text in (left, right))
    side = scene.say(f"ensemble.side-{split.shares.argmax()}")
    return [Note(scene.say("ensemble.missing-side", n=n, left=left, right=right, side=side))]


def on_sampled_features(scene: Scene, node: Node) -> list[Note]:
    if not node.undrawn:
        return []
    names = [scene.name(candidate.attribute) for candidate in node.candidates]
    told = scene.say("ensemble.drawn-here", d=len(names) + len(node.undrawn), names=names)
    return [Note(told, "aside")]
