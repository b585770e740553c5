"""The questions that counts alone can be asked."""

from ..lessons.telling.criteria import CRITERION_TELLINGS
from ..lessons.warm_up import MEASURES
from ..trees.counts import Counts
from ..trees.settings import Settings
from ..wording import InputError, Voice
from .quantities.question import Question
from .questions import question_about


def quantities_of(counts: Counts) -> list[str]:
    names = [CRITERION_TELLINGS[measure].quantities for measure in MEASURES]
    if not counts.splits:
        return [own[0] for own in names]
    found = ["gain", *names[0], "split-information", "gain-ratio", *names[1], *names[2]]
    return list(dict.fromkeys(found)) + ["attribute"] * (len(counts.splits) > 1)


def question_on(
    counts: Counts,
    settings: Settings,
    say: Voice,
    quantity: str | None = None,
    split: int | None = 0,
) -> Question:
    """About the split at this position; with none, or with no split, about the node itself."""
    tree, offered = counts.tree(settings), quantities_of(counts)
    own = CRITERION_TELLINGS[tree.rules.criterion.name].quantities
    quantity = quantity or own[-1 if counts.splits else 0]
    if quantity not in offered:
        raise InputError("setting.not-one-of", name="quantity", value=quantity, allowed=offered)
    is_of_node = not counts.splits or quantity in ("entropy", "attribute")
    return question_about(tree, tree.root, quantity, None if is_of_node else split, say=say)
