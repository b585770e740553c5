"""One tree in one voice: the counterparts of its target, criterion and tests, gathered."""

from dataclasses import replace
from functools import lru_cache, partial

from ..ensembles.losses import Residuals
from ..maths.numbers import Amount
from ..steps.blocks import Chip, Grid, grid
from ..steps.widths import ems
from ..trees.gradients import Gradients
from ..trees.j48 import J48
from ..trees.sample import Sample
from ..trees.splits import AttributeTest, Candidate, Split
from ..trees.tree import Node, Tree
from ..wording import Voice
from .telling.criteria import CRITERION_TELLINGS
from .telling.gradients import GradientsTelling, ObjectiveTelling, SimilarityTelling
from .telling.losses import ResidualsTelling
from .telling.notation import Notation
from .telling.rows import Overruled, Rows, rows_at
from .telling.splits import SPLIT_TELLINGS, Branch, SplitTelling
from .telling.targets import TARGET_TELLINGS
from .telling.working import Measure, Working

MOST_LINES = 8  # of a ledger; more branches than this stand side by side
LINE_EMS = 44

TARGET_TELLINGS.update({Gradients: GradientsTelling, Residuals: ResidualsTelling})
CRITERION_TELLINGS.update({"objective": ObjectiveTelling(), "similarity": SimilarityTelling()})


class Scene:
    def __init__(self, tree: Tree, say: Voice) -> None:
        self.tree, self.say, self.table, rules = tree, say, tree.table.shown(say), tree.rules
        self.target = TARGET_TELLINGS[type(rules.target)](rules.target, self.table, say)
        self.criterion = CRITERION_TELLINGS[rules.criterion.name]
        self.number, self.count = self.target.rounding, self.target.count
        self.notation = Notation(say.book, log_base=tree.settings.log_base)
        self.is_j48 = isinstance(rules, J48)
        self._working: Working | None = None
        self.rows = lru_cache(64)(partial(rows_at, tree))

    def term(self, key: str) -> str:
        return self.say(f"term.{key}")

    @property
    def legend(self) -> tuple[str, tuple[Chip, ...]]:
        return self.table.target.name, self.target.classes

    def errors(self, node: Node) -> Amount:
        """The weight that it gets wrong as a leaf."""
        rows = self.rows(node)
        return rows.weight - rows.counts[int(node.prediction)]

    def votes(self, node: Node) -> Rows:
        """The rows that it answers with."""
        rows = self.rows(self.tree.voter(node))
        return Overruled(rows, int(node.prediction)) if node.is_overruled else rows

    # Scores

    def working(self, rows: Rows, candidate: Candidate) -> Working:
        """The steps of one attribute follow each other, so the last one's working is kept."""
        last = self._working
        if not last or (last.rows, *last.candidate[:2]) != (rows, candidate.test, candidate.where):
            last = self._working = self._worked(rows, candidate)
        return last

    def _worked(self, rows: Rows, candidate: Candidate) -> Working:
        rules, told = self.tree.rules, self.telling(candidate.test)
        notation = replace(self.notation, parts="sides") if told.sorts_rows else self.notation
        notation = replace(notation, parts=self.target.parts or notation.parts)
        n_cuts = len(rules.cuts(rows.sample, candidate.attribute)) if candidate.penalty else 1
        split = rules.split(candidate)
        parts = self.target.parted(rows, split)
        about = (rows, *parts, told.name, told.mark(split.cut), self.is_j48, n_cuts)
        return Working(self.criterion, notation, *about, candidate=candidate, split=split)

    def measure(self, node: Node, *, ratio: bool = True) -> Measure:
        how, rules = self.criterion, self.tree.rules
        remains = how.shows_remaining and not rules.by_ratio
        remains = remains and all(c.is_complete for c in node.candidates if c.gain is not None)
        key = how.remaining_term if remains else how.gain_term
        return Measure(
            "gain-ratio" if ratio and rules.by_ratio else key,
            remains,
            self.tree.impurity(node),
            how.scale(node.sample.weight) if remains else 1.0,
            float(rules.tolerance(node.tally)),
        )

    def scored_rows(self) -> dict[str, Sample]:
        """The training rows and any validation rows, by the name of the score on them."""
        sets = {"training": self.tree.root.sample, "validation": self.tree.held_out}
        return {self.say(f"prune.{k}-{self.target.kind}"): rows for k, rows in sets.items() if rows}

    # Tests and branches

    def test(self, attribute: int) -> SplitTelling:
        return self.telling(self.tree.rules.tests[attribute])

    def telling(self, test: AttributeTest) -> SplitTelling:
        """A node of a given tree has a test of its own, which the rules do not list."""
        return SPLIT_TELLINGS[type(test)](test, self.target)

    def name(self, attribute: int) -> str:
        return self.test(attribute).name

    def subject(self, split: Split) -> str:
        return self.telling(split.test).subject(split.cut)

    def label(self, test: Split | Candidate) -> str:
        return self.telling(test.test).label(test.cut)

    def branch_label(self, split: Split, branch: int) -> str:
        return self.telling(split.test).branch_label(split.cut, branch)

    def condition(self, node: Node) -> str:
        """The test that leads to the node."""
        parent = self.tree.parent(node)
        if parent is None or parent.split is None:
            return self.say("grow.root")
        return self.telling(parent.split.test).condition(parent.split.cut, node.branch)

    def conditions(self, node: Node) -> str:
        """All the tests that lead to the node, as the first half of a rule."""
        taken: dict[AttributeTest, list[Branch]] = {}
        for child in self.tree.path(node):
            if (parent := self.tree.parent(child)) and parent.split:
                taken.setdefault(parent.split.test, []).append((parent.split.cut, child.branch))
        tests = [text for test, own in taken.items() for text in self.telling(test).merged(own)]
        if self.say.language == "zh":
            tests = [test.replace(" = ", "=", 1) for test in tests]
        return self.say("grow.and").join(tests) or self.say("grow.always")

    def node_label(self, node: Node) -> str:
        """Two nodes may test the same attribute, so each is told by the branch that leads to it."""
        assert node.split is not None
        name = self.name(node.split.attribute)
        return self.say("prune.node-label", name=name, where=self.condition(node))


def side_by_side(heads: list[str], columns: list[tuple[str, ...]]) -> list[Grid]:
    """A column for each of many branches, in as many tables as the width calls for."""
    each = max(1, int(LINE_EMS // (max(ems(cell) for column in columns for cell in column) + 0.8)))
    starts = range(0, len(columns), each)
    return [grid(*zip(heads, *columns[start : start + each], strict=True)) for start in starts]
