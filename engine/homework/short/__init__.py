"""The short kinds of question. Each is one class, which draws its own numbers from a seed."""

from .classify import Classify
from .counts import Counts
from .evaluate import Evaluate
from .kind import ShortKind
from .prune import Prune

__all__ = ["SHORT", "ShortKind"]

SHORT: dict[str, type[ShortKind]] = {k.name: k for k in (Counts, Classify, Evaluate, Prune)}
