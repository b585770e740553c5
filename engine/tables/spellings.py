"""Yes, yes, ＹＥＳ and yes. are one value."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

TYPESET = str.maketrans("‘’“”–—", "''\"\"--")


def loosely(label: str) -> str:
    """The same for labels that differ in case, width, kind of quote or a closing full stop."""
    folded = unicodedata.normalize("NFKC", label).casefold().translate(TYPESET)
    return folded.rstrip(".。") or folded


def alike(labels: Sequence[str], counts: Sequence[int]) -> list[list[str]]:
    """Each value's spellings: the commonest first, and of equally common ones the earliest.

    >>> alike(["yes", "No", "Yes"], [1, 2, 3])
    [['Yes', 'yes'], ['No']]
    """
    count = dict(zip(labels, counts, strict=True))
    groups = defaultdict(list)
    for label in labels:
        groups[loosely(label)].append(label)
    return [sorted(group, key=lambda label: -count[label]) for group in groups.values()]
