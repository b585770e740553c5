"""Formulas that compute their own value, how they look, and how a number is shown."""
