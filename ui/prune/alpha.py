"""α, typed or slid. The slider's stops are the values at which the pruned tree changes."""

from __future__ import annotations

import json
import math
from bisect import bisect_right

from engine.render.page.html import escape, tag
from engine.spelling.numbers import plain
from engine.trees.pruning.cost_complexity import CostPath

from ..screen.controls import Controls, row
from ..screen.screen import Screen
from ..state.work import Work


def just_past(alpha: float, following: float) -> float:
    """The shortest number from α on that still lies below the following one.

    >>> just_past(0.0123456, 0.02), just_past(0.0123456, 0.01236), just_past(0, 1)
    (0.013, 0.0123456, 0)
    """
    for digits in range(2, 16) if alpha else ():
        unit = 10.0 ** (math.floor(math.log10(alpha)) + 1 - digits)
        if (
            short := float(f"{math.ceil(alpha / unit) * unit:.{digits}g}")
        ) < following * 0.995:  # nor be its print
            return short
    return alpha


def alpha_controls(screen: Screen, work: Work, controls: Controls) -> str:
    say, pruning, given = screen.say, work.pruning, work.setup.settings.alpha
    turns = work.remembered("turns", lambda: sorted({0.0, *work.method.turning_alphas(work.tree)}))
    stops = [plain(just_past(*pair)) for pair in zip(turns, [*turns[1:], math.inf], strict=True)]
    chosen, unset = work.method.alpha, plain(work.method.alpha)
    if isinstance(pruning, CostPath):
        chosen, unset = pruning.subtrees[pruning.chosen].alpha, say("prune.alpha-auto")
    at = bisect_right(turns, chosen if given is None else given) - 1
    about = {"data_change": controls.act, "data_name": "alpha", "data_stops": json.dumps(stops)}
    about |= {"max": str(len(stops) - 1), "value": str(at)}
    slider = tag("input", "", type="range", aria_label=say("prune.alpha-slider"), **about)
    typed = "" if given is None else plain(given)
    box = controls.box("alpha", "α", typed, placeholder=unset, inputmode="decimal")
    return row(tag("label", "", escape("α = ") + box), slider, classes="ss-alpha")
