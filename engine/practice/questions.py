"""One hidden quantity of a trace, and its right answer."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..lessons.growing.places import node_named
from ..lessons.growing.queue import priority_of
from ..lessons.pruning import pruning_lesson
from ..lessons.pruning.lesson import PruningLesson
from ..lessons.scene import Scene
from ..lessons.telling.criteria import CRITERION_TELLINGS, mean, variation
from ..lessons.telling.rows import Rows
from ..lessons.telling.working import Equations, Working
from ..maths.formula import TWO, Count, Divide, Equation, Expression, Given, Named, Sum, Times
from ..maths.marks import Over, Script, Tilde
from ..trees.algorithms import rules_for
from ..trees.criteria import CRITERIA
from ..trees.pruning import UNPRUNED, prune
from ..trees.scoring import Cuts
from ..trees.settings import Settings
from ..trees.splits import SPLITS, AttributeTest, Candidate, Threshold
from ..trees.tree import Node, Tree
from ..wording import InputError, Voice
from .answers import Answer, read_answer

# What a quantity is, whatever the criterion calls it, and the equation that gives it.
OF_A_CRITERION = {"impurity": "before", "remaining": "remaining", "gain": "gain"}
OF_A_TEST = {
    **OF_A_CRITERION,
    **{"split-information": "split_information", "gain-ratio": "gain_ratio", "rho": "rho"},
}
OF_PRUNING = ("before", "after")
NAMED = ("attribute", "class")  # their answers are names
OF_A_NODE = ("impurity", "mean", "cv", "priority", "weight", *NAMED, *OF_PRUNING)
MOST_TIES = 20


def quantities(tree: Tree | None = None) -> list[str]:
    """All that can be checked; or those that suit this tree, its own criterion's first."""
    kind = tree and type(tree.rules.target)
    names = [name for name in CRITERIA if kind in (None, CRITERIA[name].target)]
    names.sort(key=lambda name: not tree or name != tree.rules.criterion.name)
    found = [quantity for name in names for quantity in CRITERION_TELLINGS[name].quantities]
    found += ["split-information", "gain-ratio"] if not tree or tree.rules.target.classes else []
    found += ["mean", "cv"] if not tree or not tree.rules.target.classes else []
    found += ["threshold", "rho", "weight", "attribute", "priority", *OF_PRUNING]
    return list(dict.fromkeys(found))


@dataclass(frozen=True, eq=False)
class Question:
    """`gini` without an attribute is the node's own. Without `cut`, the best cut is meant."""

    tree: Tree
    node: Node
    quantity: str
    attribute: int | None = None
    cut: str | None = None
    row: int | None = None
    say: Voice = field(default_factory=Voice)

    def __post_init__(self) -> None:
        if self.quantity not in (*(suiting := quantities(self.tree)), "class"):
            told = {"name": "quantity", "value": self.quantity, "allowed": suiting}
            raise InputError("setting.not-one-of", **told)
        if self.attribute is None and self.role not in OF_A_NODE:
            raise InputError("practice.needs-attribute", quantity=self.quantity)
        if self.quantity == "cv" and self.node.sample and not self.node.sample.mean:
            raise InputError("practice.zero-mean")
        if self.quantity == "weight" and self.row is None:
            raise InputError("practice.needs-row")
        if not self.node.sample and self.quantity != "class":
            raise InputError("practice.empty-node")
        if self.quantity in ("attribute", "priority") and self.node.choice is None:
            raise InputError("practice.no-choice")

    @cached_property
    def criterion(self) -> str:
        """The tree's own, unless the quantity is another's. A gain ratio is entropy's."""
        own = self.tree.rules.criterion.name
        is_ratio = self.quantity in ("gain-ratio", "split-information")
        if is_ratio and not self.tree.rules.by_ratio:
            return "entropy"
        having = (n for n in (own, *CRITERIA) if self.quantity in CRITERION_TELLINGS[n].quantities)
        return next(having, own)

    @cached_property
    def role(self) -> str:
        names = CRITERION_TELLINGS[self.criterion].quantities
        roles = [r for r, name in zip(OF_A_CRITERION, names, strict=True) if name == self.quantity]
        return roles[0 if self.attribute is None else -1] if roles else self.quantity

    @cached_property
    def scene(self) -> Scene:
        """By the books' own rules, even on a tree that J48 grew."""
        own, given = self.tree.rules, self.tree.settings
        split = given.split
        if self.criterion == own.criterion.name:
            split = next(name for name, kind in SPLITS.items() if kind is own.categorical_test)
        settings = given.but(algorithm="id3", criterion=self.criterion, split=split)
        return self.scene_under(settings)

    def scene_under(self, settings: Settings) -> Scene:
        rules = rules_for(self.tree.rules.training, settings)
        return Scene(replace(self.tree, rules=rules), self.say)

    @property
    def rows(self) -> Rows:
        return self.scene.rows(self.node)

    @cached_property
    def cuts(self) -> Cuts:
        assert self.attribute is not None
        cuts = self.scene.tree.cuts(self.node, self.attribute)
        name = self.scene.name(self.attribute)
        if self.quantity == "threshold" and not has_midpoints(cuts.test):
            raise InputError("practice.not-numeric", name=name)
        if not cuts:
            raise InputError("practice.cannot-split", name=name)
        return cuts

    @property
    def own_line(self) -> str | None:
        """Where lines are only given by hand, the one that this node was given."""
        own = self.node.candidate(self.cuts.test.attribute)
        return own.test.cut_name(own.cut) if own and not own.test.competes else None

    @cached_property
    def candidate(self) -> Candidate:
        if (found := self.cuts.find(self.cut or self.own_line)) is None:
            some = [self.scene.label(c) for c in self.cuts.some(range(min(len(self.cuts), 9)))]
            told = {"name": self.scene.name(self.cuts.test.attribute), "cut": self.cut}
            raise InputError("practice.no-such-cut", tests=some, **told)
        return self.cuts.some([found])[0]

    def equations(self, rows: Rows | None = None, test: Candidate | None = None) -> Equations:
        """From these rows and this test, if they are not the question's own."""
        scene, rows = self.scene, self.rows if rows is None else rows
        if self.role not in (*OF_A_NODE, "rho"):
            return scene.working(rows, test or self.candidate)
        known = np.ones(len(rows), dtype=bool)
        if self.role == "rho" and self.attribute is not None:
            columns = scene.tree.rules.tests[self.attribute].attributes
            known &= ~np.isnan([rows.sample.values(a) for a in columns]).any(axis=0)
        seen = rows[known]
        return Equations(scene.criterion, scene.notation, rows, [seen], seen, rows[~known])

    def worked(self, equations: Equations) -> Equation:
        if self.role == "mean":
            return mean(equations.rows)
        if self.role == "cv":
            return variation(equations.rows, equations.notation)
        line: Equation = getattr(equations, OF_A_TEST[self.role])
        return line

    @cached_property
    def answers(self) -> list[Equation]:
        """More than one where cuts tie for the best, and the student may have taken any."""
        if self.role == "weight":
            return [self.weight_after(self.shared_at)]
        if self.role in OF_PRUNING:
            return [self.side(), *self.pruning.also_right(self.scene, self.node, self.side())]
        if self.role == "priority":
            return [priority_of(Scene(self.tree, self.say), self.node)]
        if self.role in (*OF_A_NODE, "rho"):
            return [self.worked(self.equations())]
        is_named = self.cut or self.own_line
        tests = [self.candidate] if is_named else self.cuts.some(self.cuts.tied[:MOST_TIES])
        if self.role == "threshold":
            return list(map(midpoint_of, tests))
        return [self.worked(self.equations(test=test)) for test in tests]

    def read(self, text: str) -> Answer:
        """With the decimal mark of the column that the answer is about, or else the table's."""
        table = self.tree.table
        if self.role == "threshold":
            column = self.cuts.test.column
            decimal, in_percent = column.spelling.decimal or ".", "%" in column.labels[0]
            answer = read_answer(column.scale.bare(text), decimal, percent_is_unit=in_percent)
            return replace(answer, significant=abs(self.answers[0].value) < 0.1)
        marks = (column.spelling.decimal for column in (table.target, *table.attributes))
        answer = read_answer(text, next(filter(None, marks), ","))
        has_unit = self.scene.number.significant and self.role not in ("rho", "cv")
        return replace(answer, significant=has_unit)

    @cached_property
    def pruning(self) -> PruningLesson:
        if (pruning := prune(self.tree)).method is UNPRUNED:
            raise InputError("practice.needs-pruning", quantity=self.quantity)
        return pruning_lesson(pruning)

    def side(self, slip: str = "", *, other: bool = False) -> Equation:
        return self.pruning.sides(self.node, self.say, slip)[(self.role == "after") != other]

    @cached_property
    def shared_at(self) -> list[tuple[Working, int]]:
        """Each test on the way here whose value the row lacks, with the branch that leads on."""
        assert self.row is not None
        if self.row not in self.node.sample.rows:
            raise InputError("practice.row-absent", id=self.tree.table.ids[self.row])
        scene = Scene(self.tree, self.say)
        ways = (
            (scene.working(scene.rows(parent), parent.choice.winner), child.branch)
            for parent, child in pairwise(self.tree.path(self.node))
            if parent.choice
        )
        return [way for way in ways if self.row in way[0].unknown.sample.rows]

    def weight_after(self, shared_at: list[tuple[Working, int]]) -> Equation:
        """The row's first weight, times the share r̃ of each branch that it took without a value."""
        first = self.scene.rows(self.tree.root)
        weight: Expression = Count(first[first.sample.rows == self.row].weight)
        for working, branch in shared_at:
            name = Script(Tilde("r"), working.notation.label(branch))
            weight = Times(weight, Named(name, working.shares[branch]))
        return Equation("w", weight, "rho")

    @property
    def text(self) -> str:
        scene, role = self.scene, self.role
        told = {"id": "" if self.row is None else self.tree.table.ids[self.row]}
        if self.attribute is not None and role not in OF_A_NODE:
            told["test"] = scene.name(self.attribute)
            if role not in ("threshold", "rho") and self.candidate.cut is not None:
                at_best = self.say("practice.at-best", name=told["test"])
                is_named = self.cut or self.own_line
                told["test"] = scene.label(self.candidate) if is_named else at_best
        if role in OF_A_TEST and role != "rho":
            told["term"] = scene.term(self.term)
            role = "impurity" if role == "impurity" else "test"
        if role in OF_PRUNING:
            told["method"] = self.say(f"prune.{self.pruning.method}")
            told["side"], role = self.say(self.pruning.side_names[role == "after"]), "pruning"
        return self.say(f"practice.ask-{role}", **told)

    @property
    def term(self) -> str:
        how = self.scene.criterion
        terms = {"impurity": how.term, "remaining": how.remaining_term, "gain": how.gain_term}
        return terms.get(self.role, self.role)


def question_named(
    tree: Tree,
    say: Voice,
    quantity: str,
    node: str = "r",
    attribute: str | None = None,
    cut: str | None = None,
    row: str | None = None,
) -> Question:
    """From the names that the flags of `check` take."""
    at = node_named(tree, node)
    tested = None if attribute is None else tree.rules.attribute(attribute)
    position = None if row is None else int(tree.table.rows([row])[0])
    return Question(tree, at, quantity, tested, cut, position, say)


def has_midpoints(test: AttributeTest) -> bool:
    """Whether its threshold is a number to work out, as one between two dates is not."""
    return isinstance(test, Threshold) and not test.column.scale.is_dates


def midpoint_of(candidate: Candidate) -> Equation:
    assert isinstance(candidate.test, Threshold)
    middle = Divide(Sum(map(Given, candidate.test.neighbours(candidate.where))), TWO)
    symbols = Over((Script("a", sup="i"), "+", Script("a", sup=("i", "+", "1"))), "2")
    return Equation("t", Named(symbols, middle))
