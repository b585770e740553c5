"""The algorithms. Read textbook.py, criteria.py, rules.py and grow.py, in that order."""
