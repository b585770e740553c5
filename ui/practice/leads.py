"""What Check asks of someone who comes from another page: the number that they were looking at."""

from engine.ensembles.settings import EnsembleSettings
from engine.lessons.ensembles.lesson import EnsembleLesson, RoundsTree
from engine.lessons.evaluating.formulas import RATES
from engine.lessons.growing.lesson import Growing
from engine.lessons.growing.places import Phase
from engine.lessons.scene import Scene
from engine.practice.rounds import round_quantities
from engine.practice.scores import OF_A_TEST
from engine.trees.paths import words_of
from engine.trees.tree import Tree
from engine.wording import Voice

from ..predict.testing import OF_A_WAY
from ..screen.own_settings import HERE
from ..state.state import Changes

PARTS = (HERE, "round", "class", "node", "quantity", "attribute", "cut", "row")
OF_PHASES = {
    "update": "weight",
    "residuals": "residual",
    "probabilities": "probability",
    "gradients": "gradient",
    "sum": "score",
}


def to_check(**parts: str | None) -> dict[str, Changes]:
    return {"practice": dict.fromkeys((*PARTS, *OF_A_WAY, *EnsembleSettings.declared)) | parts}


def first_score(tree: Tree) -> str:
    return "accuracy" if tree.rules.target.classes else "importance"


def in_test(tree: Tree, name: str) -> dict[str, str | None]:
    quantity, *rest = words_of(name)
    return {
        "quantity": quantity if quantity in OF_A_TEST else first_score(tree),
        "attribute": rest[0] if rest and quantity == "importance" else None,
        "class": rest[0] if rest and quantity in RATES else None,
    }


def in_growing(lesson: Growing, name: str, scene: Scene) -> dict[str, str | None]:
    if lesson.tree.node_at(name.partition("/")[0]) is None:
        return {}
    place, tree = lesson.place(name), lesson.tree
    if not place.node.sample:
        return {}
    impurity, remaining, gain = scene.criterion.quantities
    is_remaining = scene.measure(place.node, ratio=False).lower_is_better
    quantity = {
        Phase.KNOWN: "rho",
        Phase.TEST: remaining if is_remaining else gain,
        Phase.RATIO: "gain-ratio",
        Phase.CHOICE: "attribute",
    }.get(place.phase, impurity)
    test = None if place.attribute is None else tree.rules.tests[place.attribute]
    attribute = test.name if test else " " * (quantity == remaining)
    cut = test.cut_name(place.cut) if test and place.cut is not None else None
    return {"node": tree.name(place.node), "quantity": quantity, "attribute": attribute, "cut": cut}


def in_round(lesson: EnsembleLesson, name: str, say: Voice) -> dict[str, str | None]:
    if (round_ := lesson.round_at(name)) is None:
        return {}
    phase, k, tree = name.split("/")[1], round_.of_class, round_.as_grown
    quantity = OF_PHASES.get(phase, phase)
    asked = {
        "round": str(round_.number),
        "class": None if k is None else lesson.ensemble.table.classes[k],
        "quantity": quantity if quantity in round_quantities(lesson) else None,
    }
    if phase == "probabilities":  # those that the round before left; the start is no round
        return asked | (
            {"round": str(round_.number - 1)} if round_.number > 1 else {"quantity": None}
        )
    if phase == "leaves":
        return asked | {"quantity": "leaf-value", "node": round_.tree.name(round_.tree.leaves[0])}
    if phase in ("choice", "split"):
        growing = RoundsTree(lesson, round_, "attribute")
        return asked | in_growing(growing, lesson.name_at_root(round_, phase), Scene(tree, say))
    return asked
