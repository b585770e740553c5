"""The two books' symbols for sets of rows, and for the shares of them."""

from dataclasses import dataclass
from typing import Literal

from ...maths.formula import Expression, Log
from ...maths.marks import Mark, Over, Script, Tilde, size
from ...trees.criteria import LOG_BASES

Parts = Literal["values", "sides", "regions", "left-right"]


@dataclass(frozen=True)
class Notation:
    """With `known`, every set is the part of itself whose value is not missing: D̃ for D.

    The branches of a test are its `parts`: Dᵛ for values, D⁻ and D⁺ for sides, Rₘ for regions,
    and XGBoost's bare L and R.
    """

    book: str
    known: bool = False
    parts: Parts = "values"
    log_base: str = "2"

    @property
    def is_li(self) -> bool:
        return self.book == "li"

    def log(self, of: Expression) -> Log:
        return Log(of, LOG_BASES[self.log_base])

    def letter(self, name: str) -> Mark:
        return Tilde(name) if self.known else name

    @property
    def data(self) -> Mark:
        return self.letter("D")

    @property
    def index(self) -> str:
        """The letter that runs over the branches."""
        return {"sides": "λ", "regions": "m"}.get(self.parts, "i" if self.is_li else "v")

    def label(self, branch: int) -> str:
        signs = {"sides": "−+", "left-right": "LR"}.get(self.parts)
        return signs[branch] if signs else str(branch + 1)

    def part(self, label: str) -> Mark:
        if self.parts == "left-right":
            return label
        if self.parts == "regions":
            return Script(self.letter("R"), label)
        if self.parts == "sides":
            return Script(self.data, "t", label)
        return Script(self.data, label) if self.is_li else Script(self.data, sup=label)

    def class_share(self, label: str) -> Script:
        return Script(self.letter("p"), label)

    def branch_share(self, label: str) -> Mark:
        if self.known:
            return Script(Tilde("r"), label)
        return Over(size(self.part(label)), size(self.data))
