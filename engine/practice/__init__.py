"""Checking a student's answer, exercises, and worksheets."""
