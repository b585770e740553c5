"""An algorithm in a dozen lines, with those of the present step lit.

Each is a list of its lines' names with their depths. A line's words are `code.<algorithm>-<name>`.
"""

from collections.abc import Collection, Mapping, Sequence

from ..maths.marks import Mark, Script, Words, call
from ..steps.blocks import Code, CodeLine
from ..trees.pruning.method import Decision
from ..trees.rules import Stop
from ..trees.tree import Node
from ..wording import Voice
from .growing.places import Phase, Place
from .scene import Scene

GROWING = {
    **{"call": 0, "measure": 1, "pure": 1, "stuck": 1, "attributes": 1, "score": 2, "best": 1},
    **{"split": 1, "branches": 1, "empty": 2, "recurse": 2, "return": 1},
}
PRUNING = {
    "pre": {
        **{"call": 0, "before": 1, "best": 1, "try": 1, "after": 1},
        **{"if": 1, "keep": 2, "recurse": 2, "else": 1, "leaf": 2},
    },
    "post": {
        **{"start": 0, "nodes": 0, "before": 1, "try": 1, "after": 1},
        **{"if": 1, "leaf": 2, "else": 1, "keep": 2, "return": 0},
    },
}
ADABOOST = {
    **{"start": 0, "rounds": 0, "tree": 1, "error": 1, "stop": 1, "alpha": 1},
    **{"update": 1, "normalise": 1, "vote": 1, "return": 0},
}
LIT_IN_GROWING = {
    Phase.NODE: ("measure",),
    Phase.CHOICE: ("best",),
    Phase.SPLIT: ("split", "branches", "recurse"),
}
LIT_IN_A_ROUND = {
    **dict.fromkeys(("choice", "split", "tree"), ("tree",)),
    "weights": ("rounds",),
    "update": ("update", "normalise"),
    "done": ("return",),
}
MOST_CALLS = 5
SLOT = "\0"


def _code(
    algorithm: str,
    depths: Mapping[str, int],
    lit: Collection[str],
    calls: Sequence[str],
    say: Voice,
    symbols: Mapping[str, Mark] | None = None,
    **words: str,
) -> Code:
    """A line that has `{symbol}` in its words takes its own of the `symbols` there."""

    def line(name: str) -> CodeLine:
        before, *after = say(f"code.{algorithm}-{name}", symbol=SLOT, **words).split(SLOT)
        parts: list[Mark] = [Words(before.strip())]
        if after and symbols:
            parts += [symbols[name], Words(after[0].strip())]
        return CodeLine(
            tuple(part for part in parts if part != Words("")), depths[name], name in lit
        )

    shown = calls if len(calls) <= MOST_CALLS else (calls[0], "⋯", *calls[2 - MOST_CALLS :])
    return Code(tuple(shown), tuple(map(line, depths)))


def _path(scene: Scene, node: Node | None) -> list[str]:
    return [scene.condition(each) for each in scene.tree.path(node)] if node else []


def growing_code(scene: Scene, place: Place | None, *, is_done: bool = False) -> Code | None:
    """With no `place`, before the first call or after the last."""
    say, tree, notation = scene.say, scene.tree, scene.notation
    if not say.pseudocode or tree.is_given:
        return None
    rules, how = tree.rules, scene.criterion
    measure = scene.measure(place.node if place else tree.root)
    a = "A" if notation.is_li else "a"
    score = (how.remaining_symbol if measure.lower_is_better else how.gain_symbol)(a, notation)
    if rules.by_ratio:
        score = call(Script("g", "R") if notation.is_li else "Gain_ratio", "D", a)
    used_up = {test.uses_up for test in rules.competing}
    attributes = "F" if notation.is_li else "A"  # 李航's A is one attribute
    words = {
        "a": a,
        "attributes": attributes,
        "part": "Dᵢ" if notation.is_li else "Dᵛ",
        "term": scene.term(measure.key),
        "best": say("grow.lowest" if measure.lower_is_better else "grow.highest"),
        "leaf": say(f"code.leaf-{scene.target.kind}"),
        "same": say("code.same-class" if scene.target.classes else "code.same-number"),
        "rest": f"{attributes} − {{{a}∗}}" if True in used_up else attributes,
        "aside": say("code.numbers-stay") if len(used_up) > 1 else "",
    }
    symbols = {"measure": how.symbol("D", notation), "score": score}
    has_empty = rules.has_empty_branches and True in used_up
    depths = {name: depth for name, depth in GROWING.items() if name != "empty" or has_empty}
    lit = _lit_at(place) if place else ("return" if is_done else "call",)
    calls = [f"TreeGenerate({condition})" for condition in _path(scene, place and place.node)]
    return _code("grow", depths, lit, calls, say, symbols, **words)


def _lit_at(place: Place) -> tuple[str, ...]:
    if place.phase is Phase.LEAF:
        reasons: dict[str | None, str] = {Stop.EMPTY: "empty", Stop.PURE: "pure"}
        return (reasons.get(place.node.stop, "stuck"),)
    return LIT_IN_GROWING.get(place.phase, ("attributes", "score"))


def pruning_code(
    scene: Scene, method: str, decision: Decision | None, *, is_done: bool
) -> Code | None:
    """`scene` has the full tree. With no `decision`, before the first or after the last."""
    say = scene.say
    if not say.pseudocode or method not in PRUNING:
        return None
    lit = ["return"] if is_done else ["call", "start"]
    calls = _path(scene, scene.tree.nodes[decision.node] if decision else None)
    if decision is not None:
        is_changed = decision.pruned == (method == "post")
        lit = ["after", "if" if is_changed else "else", "leaf" if decision.pruned else "keep"]
    if method == "pre":
        calls = [f"PrePrune({condition})" for condition in calls]
    rises = say("code.no-fall" if scene.tree.settings.fold_ties else "code.rises")
    return _code(method, PRUNING[method], lit, calls, say, rises=rises)


def adaboost_code(say: Voice, phase: str, number: int | None, classes: int) -> Code | None:
    """`phase` is the last word of the step's name, and `number` its round's."""
    if not say.pseudocode:
        return None
    calls = [] if number is None else ["AdaBoost", f"m = {number}"]
    more = (
        {"more": "", "half": "½"} if classes <= 2 else {"more": " + ½ ln(K − 1)", "half": "1 − 1/K"}
    )
    return _code(
        "adaboost", ADABOOST, LIT_IN_A_ROUND.get(phase, (phase,)), calls, say, None, **more
    )
