"""The algorithms. Read criteria.py, candidates.py, rules.py and grow.py, in that order."""
