"""The algorithms. Read textbook.py, criteria.py, rules.py and grow.py, in that order."""

# These give `algorithm`, `order` and `prune` their values, whichever module is asked for first.
from .algorithms import ALGORITHMS
from .order import ORDERS
from .pruning import METHODS

__all__ = ["ALGORITHMS", "METHODS", "ORDERS"]
