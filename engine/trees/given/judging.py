"""Each node of a given tree against some rules, on the rows that reach it in that tree."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from ..grow import Allowance, decisions_at, new_node
from ..rules import Rules
from ..sample import Sample
from ..splits import NO_BRANCH, Candidate, PerValue
from ..splits.written import Written
from ..targets import heaviest
from ..tree import Node, Tree
from .following import levels_of, own_split, parting, scored, used_up_above

MOST_TIES_TRIED = 200


class Finding(StrEnum):
    BEST = "best"
    TIED = "tied"
    LOWER = "lower"
    MISSING_BRANCH = "missing-branch"
    LEAF = "leaf"
    WRONG_CLASS = "wrong-class"
    STOPS_EARLY = "stops-early"
    SPLITS_ON = "splits-on"

    @property
    def is_right(self) -> bool:
        return self in (Finding.BEST, Finding.TIED, Finding.LEAF)


@dataclass(frozen=True, eq=False)
class Judged:
    """`ours` is the node as the rules decide it, and `own` the given test as they score it.

    `lacking` are the codes of the values that should have a branch, and have none.
    """

    node: Node
    finding: Finding
    ours: Node
    own: Candidate | None = None
    lacking: tuple[int, ...] = ()

    @property
    def best(self) -> Candidate | None:
        return self.ours.choice.winner if self.ours.choice and self.ours.split else None


@dataclass(frozen=True, eq=False)
class Judge:
    """`printed_to` has, by node, the last place to which a leaf's number was printed.

    `finished` is the rules' own tree, where that is more than its nodes' decisions: it is pruned,
    or has a limit on leaves. `used_up` is by node, where it is not the usual. If `exact`, a test
    must be one that the rules can make, and not only as good.
    """

    tree: Tree
    rules: Rules
    printed_to: Mapping[int, float] = field(default_factory=dict)
    finished: Tree | None = None
    used_up: Mapping[int, frozenset[int]] | None = None
    exact: bool = False

    def __iter__(self) -> Iterator[Judged]:
        """A level at a time, so that a wrong root costs only the root."""
        rules, allowance = self.rules, Allowance()
        used_up = self.used_up or used_up_above(self.tree, rules)
        twins = {_place(n): n for n in self.finished.nodes.values()} if self.finished else {}
        for level in levels_of(self.tree):
            own = [Sample(rules.table, n.sample.rows, n.sample.weights) for n in level]
            fresh = [
                replace(new_node(rows, rules, self.tree.parent(node)), depth=node.depth)
                for node, rows in zip(level, own, strict=True)
            ]
            decisions_at(fresh, [used_up[node.id] for node in level], rules, allowance)
            for node, ours in zip(level, fresh, strict=True):
                if twin := twins.get(_place(node)):
                    ours.split, ours.stop = twin.split, twin.stop
                yield self._fork(node, ours) if node.split else self._leaf(node, ours)

    @property
    def agrees(self) -> bool:
        return all(judged.finding.is_right for judged in self)

    def _leaf(self, node: Node, ours: Node) -> Judged:
        if ours.split is not None:
            return Judged(node, Finding.STOPS_EARLY, ours)
        voter = self.tree.voter(node)
        if self.rules.target.classes:
            is_right = node.prediction in heaviest(voter.tally)
        else:
            room = self.printed_to.get(node.id, 0.0) + 1e-9 * abs(node.prediction)
            is_right = abs(node.prediction - voter.sample.mean) < room
        return Judged(node, Finding.LEAF if is_right else Finding.WRONG_CLASS, ours)

    def _fork(self, node: Node, ours: Node) -> Judged:
        rules, split = self.rules, own_split(node)
        taken = split.branches_of(node.sample)
        own = scored(rules, ours.sample, split.test, split.cut, taken, len(split.shares))
        if ours.split is None:
            return Judged(node, Finding.SPLITS_ON, ours, own)
        rival = ours.candidate(own.attribute)
        own = own._replace(penalty=rival.penalty) if rival else own
        parts = parting(split, node.sample)
        is_allowed = rival is not None or (self.finished and own.attribute < len(rules.tests))
        if is_allowed and parts == parting(ours.split, ours.sample):
            finding = Finding.BEST
        elif rival and self._ties(own, rival, ours, parts):
            finding = Finding.TIED
        else:
            return Judged(node, Finding.LOWER, ours, own)
        lacking = self._lacking(node)
        return Judged(node, Finding.MISSING_BRANCH if lacking else finding, ours, own, lacking)

    def _ties(self, own: Candidate, rival: Candidate, ours: Node, parts: bytes) -> bool:
        """`rival` is the rules' own best test of the same attribute."""
        rules, near = self.rules, self.rules.tolerance(ours.tally)
        if ours.choice is None:
            return False
        n_parts = np.count_nonzero(rules.criterion.branch_weights(own.counts))
        if rival.gain is None:  # it parts nothing, and so gains nothing
            return bool(n_parts < 2 and rules.score(own) >= rules.score(ours.choice.winner) - near)
        if rival.attribute not in ours.choice.tied or abs((own.gain or 0.0) - rival.gain) > near:
            return False
        if not self.exact:
            return bool(n_parts == 2) or not rival.test.column.is_numeric
        cuts = rules.cuts(ours.sample, rival.attribute)
        alike = np.flatnonzero(np.abs(cuts.gains - rival.gain) <= near)[:MOST_TIES_TRIED]
        return any(parting(rules.split(c), ours.sample) == parts for c in cuts.some(alike.tolist()))

    def _lacking(self, node: Node) -> tuple[int, ...]:
        assert node.split is not None
        test, rules = node.split.test, self.rules
        if not isinstance(test, Written):
            return ()
        codes = np.unique(test.column.codes[node.sample.rows])
        wants_all = rules.has_empty_branches and not (self.exact or test.column.is_numeric)
        if wants_all and isinstance(ours := rules.tests[test.attribute], PerValue):
            codes = np.arange(len(ours.column.labels))
        taken = node.split.branches(lambda _: test.column.by_code[codes])
        return tuple(codes[taken == NO_BRANCH].tolist())


def _place(node: Node) -> tuple[int, bytes]:
    return node.depth, node.sample.rows.tobytes()
