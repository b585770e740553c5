"""Is this tree right? If not, under which conventions would it be, or by which bug?"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import Any

from ...spelling.numbers import exact, plain
from ...tables.table import Table
from ...wording import InputError
from ..algorithms import algorithm_of, criterion_of, rules_for, split_of
from ..criteria import CRITERIA
from ..filling import FILLS
from ..grow import grow, hold_out
from ..implied import check_has_rows
from ..pruning import UNPRUNED, method_of, prune
from ..settings import BOOKS, Settings
from ..splits import SPLITS, Candidate
from ..tree import Tree
from .bugs import BUGS
from .following import followed, given_tree
from .judging import Finding, Judge, Judged
from .sketch import Sketch

FORMAT_VERSION = 1
ALGORITHMS_TRIED = ("id3", "c4.5", "cart", "j48")  # the others are one criterion away from these
Options = dict[str, str]


class Audit:
    def __init__(self, sketch: Sketch, table: Table, settings: Settings) -> None:
        check_has_rows(table)
        self.sketch, self.table, self.settings = sketch, table, settings.but(choices=())
        self._followed: dict[object, Tree] = {}
        self._judge = self._judge_under(self.settings)
        self.nodes = sorted(self._judge, key=lambda judged: judged.node.id)
        self.agrees = all(judged.finding.is_right for judged in self.nodes)

    @cached_property
    def tree(self) -> Tree:
        """The given one, with every attribute's score at each node."""
        return given_tree(self.sketch, self.table, self.settings)

    @cached_property
    def ours(self) -> Tree:
        return self._judge.finished or grow(self.table, self.settings)

    @property
    def first_wrong(self) -> Judged | None:
        """A branch that no row takes matters less than any other fault."""
        wrong = [judged for judged in self.nodes if not judged.finding.is_right]
        return min(wrong, key=lambda judged: judged.finding is Finding.MISSING_BRANCH, default=None)

    def _judge_under(self, settings: Settings) -> Judge:
        key = (criterion_of(settings), settings.fill)  # they decide where the rows go
        if key not in self._followed:
            self._followed[key] = followed(self.sketch, self.table, settings)
        tree = self._followed[key]
        rules = rules_for(hold_out(self.table, settings)[0], settings)
        is_plain = algorithm_of(settings).by_hand and not settings.max_leaves
        finished = None
        if not is_plain or method_of(settings) is not UNPRUNED:
            finished = prune(grow(self.table, settings)).tree
        labels = zip(tree.leaves, self.sketch.leaves, strict=True)
        places = {} if rules.target.classes else {n.id: _last_place(x.label) for n, x in labels}
        return Judge(tree, rules, places, finished)

    # Conventions

    @cached_property
    def explained_by(self) -> list[Options]:
        """The smallest changes of flags under which it agrees."""
        found: list[Options] = []
        for changes, settings in () if self.agrees else self._conventions():
            if found and len(changes) > min(map(len, found)):
                break
            with suppress(InputError):
                found += ({**changes, **limit} for limit in self._limits_under(settings))
        return [changes for changes in found if len(changes) == min(map(len, found))]

    def _conventions(self) -> Iterator[tuple[Options, Settings]]:
        """The fewest changes first, and each set of rules once."""
        target = criterion_of(self.settings).target
        has_categories = Settings.split.suits(self.table)
        offered = {
            "algorithm": ALGORITHMS_TRIED if self._judge.rules.target.classes else (),
            "split": tuple(SPLITS) if has_categories else (),
            "criterion": [name for name in CRITERIA if CRITERIA[name].target is target],
            "book": BOOKS,
            "fill": FILLS if self.table.missing_cells else (),
        }
        every = product(*([None, *values] for values in offered.values()))
        changes = ({f: v for f, v in zip(offered, own, strict=True) if v} for own in every)
        seen = set()
        for options in sorted(changes, key=len):
            settings = self.settings.with_options(options)
            algorithm = algorithm_of(settings)
            split = has_categories and split_of(settings)
            book = (
                algorithm.by_hand and (algorithm.by_ratio or split == "multiway") and settings.book
            )
            scoring = (criterion_of(settings), algorithm.by_ratio, algorithm.rules, settings.fill)
            if (key := (scoring, split, book)) not in seen:
                seen.add(key)
                yield options, settings

    def _limits_under(self, settings: Settings) -> Iterator[Options]:
        """No limit, if it agrees; else those that would stop it just where it stops early."""
        judge, early, forks = self._judge_under(settings), [], []
        for judged in judge:
            if judged.finding is Finding.STOPS_EARLY:
                early.append(judged.ours)
            elif not judged.finding.is_right:
                return
            elif judged.node.split:
                forks.append(judged.ours)
        if not early:
            yield {}
            return
        limits = {"max-depth": str(min(node.depth for node in early))}
        weights = ([node.sample.weight for node in nodes] for nodes in (early, forks))
        scores = (
            [judge.rules.score(node.choice.winner) for node in nodes if node.choice]
            for nodes in (early, forks)
        )
        for flag, (below, above) in (("min-weight", weights), ("min-gain", scores)):
            if below and (limit := _between(max(below), min(above, default=math.inf))):
                limits[flag] = plain(limit)
        for flag, text in limits.items():
            if self._judge_under(settings.with_options({flag: text})).agrees:
                yield {flag: text}

    # Bugs

    @property
    def tries_bugs(self) -> bool:
        """Nobody writes J48 for homework."""
        return algorithm_of(self.settings).by_hand

    @cached_property
    def slips(self) -> list[str]:
        """The bugs that give this tree, where a program without them does not."""
        if self.agrees:
            return []
        return self._bugs_giving([judge for judge in self._programs() if not judge.agrees])

    @cached_property
    def unshown(self) -> list[str]:
        """The bugs that would give this same, right tree."""
        return self._bugs_giving(self._programs()[:1]) if self.agrees else []

    def _programs(self) -> list[Judge]:
        """A program may leave out empty branches or not, and take either book's gain ratio."""
        own, settings = self._judge, self.settings
        if not self.tries_bugs:
            return []
        books = dict.fromkeys([settings.book, *(BOOKS if own.rules.by_ratio else ())])
        each = (rules_for(own.rules.training, settings.but(book=book)) for book in books)
        return [Judge(own.tree, rules, own.printed_to, exact=True) for rules in each]

    @staticmethod
    def _bugs_giving(programs: list[Judge]) -> list[str]:
        found = []
        for name, forms in BUGS.items():
            with suppress(InputError):
                if any(form.agrees for program in programs for form in forms(program)):
                    found.append(name)
        return found

    def json(self) -> dict[str, Any]:
        nodes = [
            {
                "node": self._judge.tree.name(judged.node),
                "verdict": judged.finding.value,
                **(_test_json(judged.own) or {"attribute": None, "cut": None, "gain": None}),
                "best": _test_json(judged.best),
            }
            for judged in self.nodes
        ]
        return {
            "format": FORMAT_VERSION,
            "agrees": self.agrees,
            "explained_by": self.explained_by,
            "slips": self.slips,
            "unshown": self.unshown,
            "nodes": nodes,
        }


def _test_json(test: Candidate | None) -> dict[str, Any] | None:
    return test and {**test.test.json(test.cut), "gain": test.gain}


def _last_place(label: str) -> float:
    exponent = 0 if (value := exact(label)) is None else value.as_tuple().exponent
    return 10.0 ** min(int(exponent), 0)


def _between(low: float, high: float) -> float | None:
    """The shortest decimal above `low` and no more than `high`.

    >>> _between(0.252, 0.31), _between(4, 6), _between(2, 2)
    (0.3, 5.0, None)
    """
    above = ((math.floor(round(low * 10**n, 6)) + 1) / 10**n for n in range(7))
    return next((value for value in above if value <= high), None)
