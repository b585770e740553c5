"""Lessons as rows of named steps, made of neutral blocks. Nothing here knows trees or pixels."""
