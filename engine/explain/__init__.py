"""Turning a tree into steps of neutral blocks, in either language and either book's notation."""
