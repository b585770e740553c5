"""The algorithms. Read criteria.py, counting.py, rules.py and grow.py, in that order."""
