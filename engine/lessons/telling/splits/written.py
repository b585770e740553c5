"""How a test of a given tree is shown: as it was written."""

from collections.abc import Sequence

from ....maths.marks import Mark, Words
from ....maths.numbers import in_full
from ....trees.splits.written import Conditions, is_binary
from .test import Branch, SplitTelling

SHOWN = {"<=": "≤", ">=": "≥", "!=": "≠", "in": "∈", "not-in": "∉"}


class WrittenTelling(SplitTelling):
    def _asked(self, cut: Conditions, branch: int) -> str:
        sign, values, _ = cut[branch]
        column = self.column
        if column.is_numeric:
            words = [column.scale.write(value, in_full(value)) for value in values]
        else:
            words = [column.labels[int(value)] for value in values]
        text = "{" + ", ".join(words) + "}" if sign in ("in", "not-in") else words[0]
        return f"{SHOWN.get(sign, sign)} {text}"

    def label(self, cut: Conditions) -> str:
        if not is_binary(cut):
            return self.name
        usual = (v for v, own in enumerate(cut) if own.sign in ("<=", "<", "=", "in"))
        return self.condition(cut, next(usual, 0))

    def branch_label(self, cut: Conditions, branch: int) -> str:
        asked = self._asked(cut, branch)
        return asked if is_binary(cut) else asked.removeprefix("= ")

    def condition(self, cut: Conditions, branch: int) -> str:
        return f"{self.name} {self._asked(cut, branch)}"

    def merged(self, taken: Sequence[Branch]) -> list[str]:
        return list(dict.fromkeys(super().merged(taken)))

    def mark(self, cut: Conditions) -> Mark:
        return Words(self.label(cut))
