"""A question whose answer is counted."""

from dataclasses import replace

from ...practice.answers import Answer
from ...practice.quantities.question import Question


class WholeNumber(Question):
    has_unit = False
    ending = "in-full"

    def read(self, text: str) -> Answer:
        """It is never rounded, so it claims to be exact."""
        return replace(super().read(text), places=None)
