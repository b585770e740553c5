"""Homework on growing and pruning one tree."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from ..lessons.advice import advice_on
from ..lessons.growing.lesson import Growing
from ..lessons.pruning import pruning_lesson
from ..lessons.scene import Scene
from ..lessons.tree_views import whole_tree
from ..maths.numbers import in_full
from ..practice.draw import MARGIN
from ..practice.quantities.of_pruning import OF_PRUNING, PruningSide
from ..practice.quantities.of_test import has_midpoints
from ..practice.quantities.question import Scratch
from ..practice.quantities.worked import OfTest
from ..practice.questions import question_named
from ..steps.blocks import Panel, Slide
from ..trees.grow import grow
from ..trees.paths import joined
from ..trees.pruning import UNPRUNED, prune
from ..trees.pruning.method import Pruning
from ..trees.splits import Threshold
from ..trees.tree import Node
from ..trees.validation import ValidationSplit
from ..wording import InputError, Message, Voice
from .order import on_paper
from .subject import Asked, Item, Subject, Variant

PHASES = {"impurity": "node", "attribute": "choice", "rho": "known", "gain-ratio": "ratio"}


class OneTree(Subject):
    def __init__(self, variant: Variant, say: Voice) -> None:
        super().__init__(variant, say)
        self.tree = grow(self.document.table, self.settings)
        self.scratch = Scratch()
        self.scene = Scene(self.tree, self.say)

    @cached_property
    def pruning(self) -> Pruning:
        return prune(self.tree)

    # The questions

    @cached_property
    def second(self) -> Node | None:
        """The heaviest node under the root that has attributes to choose from."""
        forks = (n for n in self.tree.children(self.tree.root) if n.split and len(n.splittable) > 1)
        return max(forks, key=lambda node: round(node.sample.weight, 9), default=None)

    def _score(self, node: Node) -> str:
        _, remaining, gain = self.scene.criterion.quantities
        return remaining if self.scene.measure(node, ratio=False).lower_is_better else gain

    def asked(self, features: frozenset[str]) -> list[Asked]:
        tree, root, impurity = self.tree, self.tree.root, self.scene.criterion.quantities[0]
        tests = [candidate.test for candidate in root.splittable]
        asked = [Asked(impurity, "r")]
        asked += [Asked("threshold", "r", test.name) for test in tests if has_midpoints(test)]
        if "missing" in features:
            asked += [Asked("rho", "r", c.test.name) for c in root.splittable if not c.is_complete][
                :1
            ]
        for quantity in (self._score(root), *["gain-ratio"] * tree.rules.by_ratio):
            asked += [Asked(quantity, "r", test.name) for test in tests]
        asked += [Asked("attribute", "r")] * (len(tests) > 1)
        if node := self.second:
            name, score = tree.name(node), self._score(node)
            first = Asked(
                "gain-ratio" if tree.rules.by_ratio else score, name, node.splittable[0].test.name
            )
            asked += [Asked(impurity, name), first, Asked("attribute", name)]
        for decision in self.pruning.decisions[:1]:  # no earlier one has changed the tree
            with suppress(InputError):  # not every method compares two sides at a node
                pruning_lesson(self.pruning).sides(node := tree.nodes[decision.node], self.say)
                asked += [Asked(side, tree.name(node)) for side in OF_PRUNING]
        return asked

    def item(self, asked: Asked) -> Item:
        say, name = self.say, asked.attribute
        question = question_named(
            self.tree, say, asked.quantity, asked.node, name or None, scratch=self.scratch
        )
        role, node, place = question.role, question.node, self._place(question.node)
        if isinstance(question, PruningSide):
            lesson = question.pruning
            label = say(f"worksheet.{asked.quantity}-{lesson.method}")
            step = next(n for n in lesson.names if n.split("/")[0] == asked.node)
            where = say("worksheet.pruning-at", place=place)
            return Item(question, where, label, label, "prune", {"at": step})
        own = role in ("attribute", "threshold", "rho")
        label = topic = (
            say(f"worksheet.label-{role}") if own else question.scene.term(question.term)
        )
        if name:
            has_cuts = (
                not own and isinstance(question, OfTest) and question.candidate.cut is not None
            )
            label = say("worksheet.of-best" if has_cuts else "worksheet.of", term=topic, name=name)
        if node.depth:
            topic = say("worksheet.below-root", term=topic)
        where = say("worksheet.at", place=place)
        step = joined([asked.node, PHASES.get(role, "test"), *filter(None, [name])])
        return Item(
            question, where, label, topic, "grow", {"at": step if node.splittable else asked.node}
        )

    def _place(self, node: Node) -> str:
        """By a row that goes there whole, since the tests on the way are earlier answers."""
        rows, root = node.sample.rows, self.tree.root.sample
        whole = rows[node.sample.weights == root.weights[root.rows.searchsorted(rows)]]
        if not node.depth:
            return self.say("worksheet.the-root")
        if not len(whole):
            return self.say("worksheet.node-where", tests=self.scene.conditions(node))
        return self.say("worksheet.node-of-row", id=self.tree.table.ids[whole[0]], n=node.depth)

    # The sheet

    def tasks(self, features: frozenset[str]) -> list[str]:
        say, settings, rules = self.say, self.settings, self.tree.rules
        is_usual = not (settings.criterion or settings.split) and rules.target.classes
        keys = [f"root-{settings.algorithm if is_usual else 'any'}"]
        keys += ["mean-gain"] * (rules.by_ratio and settings.book == "zhou")
        shown = {"numeric"} if any(isinstance(test, Threshold) for test in rules.tests) else set()
        shown |= features | ({"missing"} if self.tree.table.missing_cells else set())
        keys += [key for key in ("numeric", "missing", "disagree", "tie") if key in shown]
        keys += ["tree", *(shown & {"empty-branch"})]
        score = self.scene.term(self.scene.measure(self.tree.root, ratio=False).key)
        by = say("worksheet.by-gain" if rules.by_ratio else "worksheet.by", term=score)
        told = {"by": by, "score": score, "impurity": self.scene.term(self.scene.criterion.term)}
        tasks = [say(f"worksheet.task-{key}", **told) for key in keys]
        tasks[keys.index("tree")] = " ".join(
            [tasks[keys.index("tree")], *self.rules(on_paper("tests", "limits"))]
        )
        if self.pruning.method is not UNPRUNED:
            tasks.append(f"{self.pruning_task()} {say('worksheet.task-pruned')}")
        return tasks

    def pruning_task(self) -> str:
        method, settings = self.pruning.method, self.settings
        key = "post-ties" if method.name == "post" and settings.fold_ties else method.name
        if method.name == "ccp" and settings.alpha is None:
            key = "ccp-validation" if self.tree.held_out else "ccp-sequence"
        constants = {
            "alpha": in_full(method.alpha_of(self.tree)),
            "confidence": in_full(settings.confidence),
            "significance": in_full(settings.significance),
        }
        return self.say(f"worksheet.task-{key}", **constants)

    # The key

    def outcome(self) -> list[Panel]:
        trees = {"grow.tree": self.tree}
        if self.pruning.method is not UNPRUNED:
            trees = {"prune.unpruned": self.tree, "prune.pruned": self.pruning.tree}
        say = self.say
        return [Panel(say(key), (whole_tree(Scene(tree, say)),)) for key, tree in trees.items()]

    def working(self, features: frozenset[str]) -> Iterator[Slide | Panel]:
        say, tree = self.say, self.tree
        yield from Growing(tree).steps(say)
        if "disagree" in features:
            settings = self.settings.but(algorithm="id3" if tree.rules.by_ratio else "c4.5")
            other, where = (
                Growing(grow(tree.table, settings)),
                say(f"algorithm.{settings.algorithm}"),
            )
            names = [
                n for n in other.names_at(other.tree.root) if "/ratio/" in n or n == "r/choice"
            ]
            yield from (replace(other.step(name, say), where=where) for name in names)
        if self.pruning.method is not UNPRUNED:
            lesson = pruning_lesson(self.pruning)
            yield from (lesson.step(name, say) for name in lesson.names[:-1])

    def advice(self) -> list[Message]:
        return advice_on(self.tree, ValidationSplit())

    # Choosing among samples

    def features(self) -> set[str]:
        tree, splittable, choice = self.tree, self.tree.root.splittable, self.tree.root.choice
        by_gain = max(splittable, key=lambda c: c.gain or 0, default=None)
        by_ratio = max(splittable, key=lambda c: c.gain_ratio or 0, default=None)
        has = {
            "numeric": any(n.split and isinstance(n.split.test, Threshold) for n in tree.forks),
            "missing": not all(candidate.is_complete for candidate in splittable),
            "disagree": tree.rules.criterion.name == "entropy" and by_gain is not by_ratio,
            "empty-branch": not all(leaf.sample for leaf in tree.leaves),
            "pruning": bool(tree.held_out),
            "tie": choice is not None and len(choice.tied) > 1,
        }
        return {feature for feature, holds in has.items() if holds}

    def faults(self) -> int:
        """Worst is a question that cannot be put; then a choice that rounding could change."""
        tree, root = self.tree, self.tree.root
        unasked = len(tree.table.attributes) - len(root.splittable) + (self.second is None)
        margin = MARGIN * (1 if tree.rules.target.classes else tree.impurity(root))
        scores = sorted(map(tree.rules.score, root.splittable))
        is_close = len(scores) > 1 and scores[-1] - scores[-2] < margin
        is_idle = self.pruning.method is not UNPRUNED and len(self.pruning.tree.leaves) in (
            1,
            len(tree.leaves),
        )
        return 4 * unasked + is_close + is_idle
