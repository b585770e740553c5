"""The equations behind a candidate's score, for the lessons and for checking answers alike."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ...maths import formula as f
from ...maths.formula import Count, Divide, Equation, Expression, Named, minus
from ...maths.marks import Mark, Over, Script, Words, call, size
from ...trees.splits import Candidate, Split
from .criteria import CriterionTelling, entropy_of
from .notation import Notation
from .rows import Rows, shares_among


@dataclass(eq=False)
class Changeable:
    """Lines of working as cached properties, each drawing on earlier ones."""

    def but(self, **parts: object) -> Self:
        """With some of its parts changed, and all that follows from them worked again."""
        vars(changed := replace(self)).update(parts)
        return changed


@dataclass(eq=False)
class Equations(Changeable):
    """Worked from the rows themselves, and not from the grower's score.

    `parts` are the `known` rows by branch. J48 counts the `unknown` ones as one more branch, and
    charges for the number of cuts that there were to `choose_from`.
    """

    criterion: CriterionTelling
    plain: Notation
    rows: Rows
    parts: list[Rows]
    known: Rows
    unknown: Rows
    name: str = ""
    test: Mark = ""
    unknown_as_branch: bool = False
    choose_from: int = 1

    @cached_property
    def notation(self) -> Notation:
        return replace(self.plain, known=bool(self.unknown))

    @cached_property
    def shares(self) -> list[f.Share]:
        return shares_among(self.parts)

    def impurity(self, rows: Rows, of: Mark) -> Equation:
        if (key := (self.criterion, of, self.notation)) not in rows.impurities:
            rows.impurities[key] = self.criterion.impurity(rows, of, self.notation)
        return rows.impurities[key]

    @cached_property
    def before(self) -> Equation:
        return self.impurity(self.known, self.notation.data)

    @cached_property
    def branches(self) -> dict[int, Equation]:
        """The impurity of each branch that has rows."""
        notation = self.notation
        return {
            v: self.impurity(part, notation.part(notation.label(v)))
            for v, part in enumerate(self.parts)
            if part
        }

    @cached_property
    def weighed(self) -> Expression:
        parts: dict[Expression, Expression]
        parts = {line.result("branch"): self.shares[v] for v, line in self.branches.items()}
        return self.criterion.remaining(parts, self.notation)

    @cached_property
    def remaining(self) -> Equation:
        """The conditional entropy, the Gini index, or the squared error of both sides."""
        name = self.criterion.remaining_symbol(self.test, self.notation)
        return Equation(name, self.weighed, self.criterion.remaining_term)

    @cached_property
    def gain_on_known(self) -> Equation:
        criterion, notation = self.criterion, self.notation
        before, after = self.before.result("before"), self.remaining.result("after")
        fall = criterion.fall(before, after, self.known, notation)
        return Equation(criterion.gain_symbol(self.test, notation), fall, criterion.gain_term)

    @cached_property
    def known_share(self) -> f.Share:
        return shares_among([self.known, self.unknown])[0]

    @cached_property
    def rho(self) -> Equation:
        sizes = Over(size(self.notation.data), size("D"))
        return Equation("ρ", Named(sizes, self.known_share), "rho")

    @cached_property
    def gain(self) -> Equation:
        if not self.unknown:
            return self.gain_on_known
        discounted = f.Times(Named("ρ", self.known_share), self.gain_on_known.result("known"))
        return Equation(self.criterion.gain_symbol(self.test, self.plain), discounted, "times-rho")

    @cached_property
    def net_gain(self) -> Equation:
        """J48's gain, less log₂ T / |D| for having had T thresholds to choose from."""
        if self.choose_from == 1:
            return self.gain
        weight = Named(size("D"), Count(self.rows.weight))
        penalty = Divide(f.Log(Named("T", Count(self.choose_from))), weight)
        name = Script("g" if self.plain.is_li else "Gain", sup="∗")
        return Equation(name, minus(self.gain.result(), penalty), "net-gain")

    @property
    def sized(self) -> list[Rows]:
        """What the split information is the entropy of."""
        return [*self.parts, self.unknown] if self.unknown_as_branch else self.parts

    @cached_property
    def split_information(self) -> Equation:
        notation, a = self.plain if self.unknown_as_branch else self.notation, Words(self.name)
        entropy = entropy_of(
            self.sized, notation.branch_share(notation.index), notation.index, notation
        )
        name = call(Script("H", a), "D") if notation.is_li else call("IV", a)
        return Equation(name, entropy, "split-information")

    @cached_property
    def gain_ratio(self) -> Equation:
        ratio = Divide(self.net_gain.result("gain"), self.split_information.result("divisor"))
        return Equation(ratio_symbol(Words(self.name), self.plain), ratio, "gain-ratio")


@dataclass(eq=False, kw_only=True)
class Working(Equations):
    """The equations of one candidate."""

    candidate: Candidate
    split: Split


def ratio_symbol(attribute: Mark, notation: Notation) -> Mark:
    return call(Script("g", "R") if notation.is_li else "Gain_ratio", "D", attribute)


@dataclass(frozen=True)
class Measure:
    """The score that a node's attributes are compared by. `key` is its glossary entry.

    With nothing missing some books compare what remains, and want the least of it. Once ρ comes
    in, only the fall in impurity can be compared.
    """

    key: str
    lower_is_better: bool
    before: float  # the node's impurity
    scale: float
    noise: float

    def of_gain(self, gain: float) -> float:
        score = self.before - gain if self.lower_is_better else gain
        return 0.0 if abs(score) <= self.noise else score * self.scale

    def of(self, candidate: Candidate) -> float:
        if self.key == "net-gain":
            return candidate.net_gain
        score = candidate.gain_ratio if self.key == "gain-ratio" else candidate.gain
        return self.of_gain(score or 0.0)
