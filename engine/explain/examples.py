"""The books' worked examples, listed in datasets/examples.toml.

Only what a book prints is stored. What stands beside it is computed now.
"""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ..options import default_settings, with_options
from ..tables.builtin import DATASETS, builtins
from ..tables.document import read
from ..tables.reading import Reading
from ..trees.grow import grow
from ..trees.predict import Exam
from ..trees.prune import Pruning, prune
from ..trees.settings import Settings
from ..trees.splits import Shape
from ..trees.tree import Node, Tree
from ..wording import Language, Voice
from .names import node_at
from .numbers import fixed, in_full, percent
from .places import index_of, place_of
from .scene import Scene
from .working import mean

Both = dict[Language, str]
EXTRA_DIGITS = 6


@dataclass(frozen=True)
class Value:
    """One quantity of the step `at`. `note` says why the book prints something else."""

    at: str
    what: str
    printed: str = ""
    note: Both | None = None
    branch: int = 0
    page: str | None = None


@dataclass(frozen=True, eq=False)
class Example:
    book: str
    section: Both
    title: Both
    link: str
    values: tuple[Value, ...]
    page: str = "grow"
    at: str | None = None
    about: Both = field(default_factory=dict)

    @property
    def options(self) -> dict[str, str]:
        return dict(parse_qsl(self.link))

    @cached_property
    def reading(self) -> Reading:
        return with_options(Reading(), self.options)

    @cached_property
    def settings(self) -> Settings:
        return with_options(default_settings(builtins()[self.options["data"]]), self.options)

    @cached_property
    def pruning(self) -> Pruning:
        name = self.options["data"]
        return prune(grow(read(name, builtins()[name].data, self.reading).table, self.settings))

    def query(self, language: Language, value: Value | None = None) -> str:
        at = value.at if value else self.at or self.values[0].at
        return urlencode({**self.options, "lang": language, "at": at})


@cache
def examples() -> list[Example]:
    listed = tomllib.loads((DATASETS / "examples.toml").read_text(encoding="utf-8"))
    notes = listed["notes"]

    def value(entry: dict[str, Any]) -> Value:
        return Value(**{**entry, "note": notes[entry["note"]] if "note" in entry else None})

    return [Example(**{**e, "values": tuple(map(value, e["values"]))}) for e in listed["example"]]


def book_validation(table: str) -> Settings | None:
    """The settings of the book's own example of pruning this table."""
    own = (e.settings for e in examples() if e.options["data"] == table)
    return next((settings for settings in own if settings.validation), None)


def notes_at(table: str, reading: Reading, settings: Settings, page: str, step: str) -> list[Both]:
    """The notes of the examples that this step belongs to, in either book's notation."""
    grown = replace(settings.for_growing, book="zhou")
    return list(
        {
            value.note["en"]: value.note
            for example in examples()
            if (example.options["data"], example.reading) == (table, reading)
            and replace(example.settings.for_growing, book="zhou") == grown
            for value in example.values
            if value.note and (value.page or example.page, value.at) == (page, step)
        }.values()
    )


@dataclass(frozen=True)
class Compared:
    """`agrees`: rounded to the digits that the book prints, the computed value is the same."""

    label: str
    computed: str
    agrees: bool


def compared(example: Example, value: Value, language: Language) -> Compared:
    pruning, say = example.pruning, Voice(language, example.settings.book)
    if value.what in ("tree", "pruned-tree"):
        tree = pruning.full if value.what == "tree" else pruning.tree
        leaves = say("prune.leaves", n=len(tree.leaves))
        return Compared(say(f"textbook.{value.what}"), leaves, one_line(tree) == value.printed)
    if value.what == "accuracy":
        exam = Exam(pruning.full, pruning.full.held_out)
        text = percent(Fraction(exam.right, len(exam.rows)), 3)
        return Compared(say("prune.validation-accuracy"), text, text == value.printed)
    if value.what in ("decision", "alpha"):
        return _of_pruning(Scene(pruning.full, say), pruning, value)
    label, number = _of_growing(Scene(pruning.full, say), value)
    agrees = fixed(number, len(value.printed.partition(".")[2])) == value.printed
    text = in_full(number) if value.what == "threshold" else fixed(number, EXTRA_DIGITS)
    return Compared(label, text, agrees)


def _of_pruning(scene: Scene, pruning: Pruning, value: Value) -> Compared:
    say = scene.say
    if pruning.path is not None:
        alpha = pruning.path.subtrees[int(value.at.removeprefix("round-"))].alpha
        return Compared(say("textbook.alpha"), fixed(alpha, EXTRA_DIGITS), False)
    node = node_at(scene.tree, value.at)
    assert node is not None and node.split is not None
    decision = next(d for d in pruning.decisions if d.node == node.id)
    text = " → ".join(
        scene.number(x) if pruning.method == "loss" else percent(x, 3)
        for x in (decision.before, decision.after)
    )
    name = scene.name(node.split.attribute)
    label = say("prune.node-label", name=name, where=scene.condition(node))
    return Compared(label, text, text == value.printed)


def _of_growing(scene: Scene, value: Value) -> tuple[str, float]:
    tree, say, what = scene.tree, scene.say, value.what
    place = place_of(tree, value.at)
    assert place is not None
    node = tree.nodes[place.node]
    where = [scene.condition(node)] if node.parent is not None else []
    term = say(f"textbook.{what}") if what in ("threshold", "known-entropy") else scene.term(what)

    def told(subject: str, number: float) -> tuple[str, float]:
        return " · ".join(filter(None, [*where, subject, term])), number

    if place.attribute is None:
        assert node.choice is not None
        best = {"gain": node.choice.winner.gain, "mean-gain": node.choice.mean_gain}
        subject = scene.test_label(node.choice.winner) if what == "gain" else ""
        return told(subject, best.get(what) or tree.impurity(node))
    test = node.candidate(place.attribute)
    assert test is not None
    if place.cut is not None:
        cuts = tree.cuts(node, place.attribute)
        test = cuts[index_of(cuts, place)]
    working = scene.working(node, test)
    if what == "threshold":
        return told(working.column.name, test.cut or 0.0)
    if what in ("entropy", "mean"):
        part = working.parts[value.branch]
        equation = mean(part) if what == "mean" else working.branches[value.branch]
        return told(scene.condition_of(working.split, value.branch), equation.value)
    equations = {
        "known-entropy": working.before,
        "gain": working.gain,
        "split-information": working.split_information,
        "gain-ratio": working.gain_ratio,
    }
    return told(scene.test_label(test), equations.get(what, working.remaining).value)


def one_line(tree: Tree, node: Node | None = None) -> str:
    """A small tree as examples.toml writes a figure: 密度@0.3815(≤:否 >:是)."""
    node, scene = node or tree.root, Scene(tree, Voice())
    if node.split is None:
        return scene.outcome(node.prediction).text
    is_threshold = node.split.shape is Shape.THRESHOLD
    branches = (
        f"{'≤>'[c.branch] if is_threshold else scene.branch_label(node.split, c.branch)}:"
        + one_line(tree, c)
        for c in tree.children(node)
    )
    cut = f"@{scene.cut_text(node.split)}" if is_threshold else ""
    return f"{scene.name(node.split.attribute)}{cut}({' '.join(branches)})"
