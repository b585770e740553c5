"""The two books' symbols for the same quantities."""

from __future__ import annotations

from dataclasses import dataclass

from ..trees.criteria import ENTROPY, GINI, Criterion
from ..trees.splits import Shape
from .marks import Mark, Over, Script, Tilde, Under, Words, call, size

RHO = "ρ"


@dataclass(frozen=True)
class Notation:
    """With `known`, every set is the part of itself whose value is not missing: D̃ for D."""

    book: str
    criterion: Criterion
    known: bool = False

    @property
    def is_li(self) -> bool:
        return self.book == "li"

    @property
    def is_regression(self) -> bool:
        return self.criterion not in (ENTROPY, GINI)

    def letter(self, name: str) -> Mark:
        return Tilde(name) if self.known else name

    @property
    def data(self) -> Mark:
        return self.letter("D")

    def index(self, shape: Shape) -> str:
        """The letter that runs over the branches."""
        if shape is Shape.THRESHOLD and not self.is_regression:
            return "λ"
        return "m" if self.is_regression else "i" if self.is_li else "v"

    def label(self, shape: Shape, branch: int) -> str:
        if shape is Shape.THRESHOLD and not self.is_regression:
            return "−+"[branch]
        return str(branch + 1)

    def part(self, shape: Shape, label: str) -> Mark:
        """Dᵛ, Dᵢ, D⁻ or Rₘ."""
        if self.is_regression:
            return Script(self.letter("R"), label)
        if shape is Shape.THRESHOLD:
            return Script(self.data, "t", label)
        return Script(self.data, label) if self.is_li else Script(self.data, sup=label)

    def class_share(self, label: str) -> Script:
        return Script(self.letter("p"), label)

    def branch_share(self, shape: Shape, label: str) -> Mark:
        if self.known:
            return Script(Tilde("r"), label)
        return Over(size(self.part(shape, label)), size(self.data))

    def impurity(self, of: Mark) -> Mark:
        if self.is_regression:
            return call("SE", of)
        return call("Gini" if self.criterion is GINI else "H" if self.is_li else "Ent", of)

    def weighted_sum(self, shape: Shape) -> Mark:
        """Σ |Dᵛ|/|D| Ent(Dᵛ)"""
        v = self.index(shape)
        return (Under("Σ", v), self.branch_share(shape, v), self.impurity(self.part(shape, v)))

    def remaining(self, shape: Shape, test: Mark) -> Mark:
        """周志华 has no symbol for the conditional entropy, so the sum stands for itself."""
        if self.is_regression:
            return call("m", test)
        if self.criterion is GINI:
            return call("Gini" if self.is_li else "Gini_index", self.data, test)
        return call("H", (self.data, "∣", test)) if self.is_li else self.weighted_sum(shape)

    def gain(self, test: Mark) -> Mark:
        if self.criterion is not ENTROPY:
            return call(("Δ", "Var" if self.is_regression else "Gini"), self.data, test)
        return call("g" if self.is_li else "Gain", self.data, test)

    def split_information(self, attribute: Mark) -> Mark:
        return call(Script("H", attribute), "D") if self.is_li else call("IV", attribute)

    def gain_ratio(self, attribute: Mark) -> Mark:
        return call(Script("g", "R") if self.is_li else "Gain_ratio", "D", attribute)

    def test(self, shape: Shape, name: str, value: str) -> Mark:
        if shape is Shape.ONE_VALUE:
            return (Words(name), "=", Words(value))
        if shape is Shape.THRESHOLD:
            return (Words(name), ",", "s" if self.is_regression else "t")
        return Words(name)

    @property
    def any_attribute(self) -> str:
        return "A" if self.is_li else "a"

    @property
    def best_attribute(self) -> Mark:
        return Script("A", "g") if self.is_li else Script("a", "∗")
