"""The books' worked examples, listed in datasets/examples.toml.

Only what a book prints is stored. What stands beside it is computed now.
"""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ..ensembles import ensemble_for
from ..ensembles.boosting import Additive
from ..ensembles.settings import EnsembleSettings
from ..lessons.comparing.audit import Auditing
from ..lessons.counts import CountsLesson
from ..lessons.ensembles import ensemble_lesson
from ..lessons.ensembles.lesson import EnsembleLesson
from ..lessons.growing.attribute import trial_at
from ..lessons.growing.lesson import Growing
from ..lessons.pruning import pruning_lesson
from ..lessons.scene import Scene
from ..lessons.telling.criteria import mean
from ..maths.numbers import fixed, in_full
from ..practice.quantities.of_round import OfRound
from ..practice.quantities.worked import OfTest
from ..practice.questions import question_about
from ..practice.rounds import round_question
from ..steps.lesson import Lesson
from ..tables.builtin import DATASETS, builtins
from ..tables.reading import Reading
from ..trees.algorithms import settings_from
from ..trees.counts import candidates_of, read_counts
from ..trees.given import Sketch, builtin_trees, given_tree, implied_document, read_tree
from ..trees.given.audit import Audit
from ..trees.grow import grow
from ..trees.predict import Evaluation
from ..trees.pruning import prune
from ..trees.pruning.cost_complexity import CostPath
from ..trees.pruning.method import Pruning
from ..trees.settings import Settings
from ..trees.splits import Threshold
from ..trees.tree import Node, Tree
from ..wording import Language, Voice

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
    row: str = ""
    node: str = "r"  # in the tree of a round
    cut: str | None = None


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

    @cached_property
    def options(self) -> dict[str, str]:
        return dict(parse_qsl(self.link))

    @cached_property
    def reading(self) -> Reading:
        return Reading().with_options(self.options)

    @cached_property
    def settings(self) -> Settings:
        return settings_from(self.options, builtins().get(self.options["data"]))

    @cached_property
    def pruning(self) -> Pruning:
        builtin = builtins().get(self.options["data"])
        table = (builtin.read(self.reading) if builtin else implied_document(self.sketch)).table
        is_given, settings = "tree" in self.options, self.settings
        return prune(
            given_tree(self.sketch, table, settings) if is_given else grow(table, settings)
        )

    @cached_property
    def sketch(self) -> Sketch:
        return read_tree(builtin_trees()[self.options.get("tree") or self.options["my-tree"]])

    @cached_property
    def counts(self) -> CountsLesson:
        return CountsLesson(read_counts(self.options["counts"]), self.settings)

    @cached_property
    def audit(self) -> Audit:
        return Audit(self.sketch, self.pruning.full.table, self.settings)

    @cached_property
    def of_ensemble(self) -> EnsembleSettings:
        return EnsembleSettings().with_options(self.options)

    @cached_property
    def rounds(self) -> EnsembleLesson:
        ensemble = ensemble_for(self.pruning.full.table, self.settings, self.of_ensemble)
        ensemble.fit()
        return ensemble_lesson(ensemble)

    @property
    def lesson(self) -> Lesson:
        if self.page in ("practice", "compare"):
            return self.counts if self.page == "practice" else Auditing(self.audit)
        if self.page == "grow":
            return Growing(self.pruning.full, table_first=True)
        return self.rounds if self.page == "ensemble" else pruning_lesson(self.pruning)

    def told(self, both: Both, say: Voice) -> str:
        """Its own words, with the table's as they are shown."""
        translation = self.pruning.full.table.translating(say)
        return translation.within(both[say.language]) if translation else both[say.language]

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


def notes_at(
    table: str,
    reading: Reading,
    settings: Settings,
    page: str,
    step: str,
    of_ensemble: EnsembleSettings,
) -> list[Both]:
    """The notes of the examples that this step belongs to, in either book's notation."""

    def shape(settings: Settings, of_ensemble: EnsembleSettings) -> object:
        in_force = settings.for_growing.in_force | of_ensemble.options
        return {flag: text for flag, text in in_force.items() if flag not in ("book", "rounds")}

    notes = {
        value.note["en"]: value.note
        for example in examples()
        if (example.options["data"], example.reading) == (table, reading)
        and shape(example.settings, example.of_ensemble) == shape(settings, of_ensemble)
        for value in example.values
        if value.note and (value.page or example.page, value.at) == (page, step)
    }
    return list(notes.values())


@dataclass(frozen=True)
class Compared:
    """`agrees`: rounded to the digits that the book prints, the computed value is the same."""

    label: str
    computed: str
    agrees: bool


def compared(example: Example, value: Value, say: Voice) -> Compared:
    pruning, say = example.pruning, replace(say, book=example.settings.book, digits=3)
    scene = Scene(pruning.full, say)
    if value.what in ("tree", "pruned-tree"):
        tree = pruning.full if value.what == "tree" else pruning.tree
        leaves = say("prune.leaves", n=len(tree.leaves))
        return Compared(say(f"textbook.{value.what}"), leaves, one_line(tree) == value.printed)
    if value.what == "winner":
        split = Growing(pruning.full).place(value.at).node.split
        assert split is not None
        return Compared(
            say("textbook.winner"), scene.name(split.attribute), value.printed in split.test.names
        )
    if value.what == "bug":
        names = [say(f"audit.{bug}") for bug in example.audit.slips]
        return Compared(say("textbook.bug"), say("audit.and").join(names), False)
    if value.what == "leaves" and example.page != "ensemble":
        n = str(len(pruning.full.leaves))
        return Compared(say("textbook.leaves"), n, n == value.printed)
    on_prune = (value.page or example.page) == "prune"
    if example.page == "ensemble":
        label, *numbers = _of_round(example.rounds, value, say)
    elif example.page == "practice":
        label, *numbers = _of_counts(example.counts, value, say)
    else:
        label, *numbers = (
            _of_pruning(scene, pruning, value) if on_prune else _of_growing(scene, value)
        )
    is_share = value.what == "accuracy" or (
        value.what == "decision" and pruning.method.needs_validation
    )
    printed = value.printed.split(" → ")
    places = len(printed[0].removesuffix("%").partition(".")[2])

    def rounded(number: float, places: int) -> str:
        return fixed(100 * number, places) + "%" if is_share else fixed(number, places)

    shown = 1 if is_share else 4 if len(numbers) > 1 else EXTRA_DIGITS
    texts = [
        in_full(x) if value.what in ("threshold", "leaves") else rounded(x, shown) for x in numbers
    ]
    return Compared(label, " → ".join(texts), [rounded(x, places) for x in numbers] == printed)


def _of_counts(lesson: CountsLesson, value: Value, say: Voice) -> tuple[str, *tuple[float, ...]]:
    counts, i = lesson.counts, int(value.at.partition("/")[0]) - 1
    gain = candidates_of(counts, counts.tree(lesson.settings))[i].gain
    return f"{counts.names[i]} · {say('term.gain')}", gain or 0.0


def _of_pruning(scene: Scene, pruning: Pruning, value: Value) -> tuple[str, *tuple[float, ...]]:
    say, tree = scene.say, scene.tree
    if value.what == "accuracy":
        error = Evaluation(tree, tree.held_out).error
        return say("prune.validation-classes"), 1 - error / tree.held_out.weight
    if isinstance(pruning, CostPath):
        return say("textbook.alpha"), pruning.subtrees[int(value.at.removeprefix("round-"))].alpha
    decision = next(d for d in pruning.decisions if tree.name(tree.nodes[d.node]) == value.at)
    return scene.node_label(tree.nodes[decision.node]), decision.before, decision.after


def _of_round(lesson: EnsembleLesson, value: Value, say: Voice) -> tuple[str, *tuple[float, ...]]:
    round_, ensemble, what = lesson.round_at(value.at), lesson.ensemble, value.what
    assert round_ is not None
    where, own = lesson.where(round_, say), Scene(round_.as_grown, say)
    if what == "threshold":
        split = round_.as_grown.root.split
        assert split is not None
        return f"{where} · {own.name(split.attribute)} · {say('textbook.threshold')}", split.cut
    if what == "leaves":
        return f"{where} · {say('textbook.leaves')}", len(round_.tree.leaves)
    if what == "start":
        assert isinstance(ensemble, Additive)
        return say("term.start"), ensemble.start.item(0)
    if what == "accuracy":
        error, weight = round_.errors["training"]
        return f"{where} · {lesson.score_name(lesson.scene(say), 'training')}", 1 - error / weight
    if what == "loss":
        return f"{where} · {say('term.loss-so-far')}", round_.errors["training"][0]
    k, parts = round_.of_class, {"row": value.row or None, "cut": value.cut, "node": value.node}
    of_class = None if k is None else ensemble.table.classes[k]
    question = round_question(lesson, say, what, round_.number, of_class=of_class, **parts)  # type: ignore[arg-type]
    if isinstance(question, OfRound):
        subject = [say("predict.pick-row", id=value.row)] if value.row else []
        return " · ".join([where, *subject, say(f"ensemble.quantity-{what}")]), question.expected
    tests = [own.conditions(question.node)] * bool(question.node.depth)
    tests += [own.label(question.candidate)] if isinstance(question, OfTest) else []
    return " · ".join([where, *tests, own.term(question.term)]), question.expected


def _of_growing(scene: Scene, value: Value) -> tuple[str, *tuple[float, ...]]:
    say, what, rows = scene.say, value.what, scene.tree.root.sample
    if what == "training-error":
        return say("textbook.training-error"), Evaluation(scene.tree, rows).error / rows.weight
    place = Growing(scene.tree).place(value.at)
    node = place.node
    where = [scene.condition(node)] if node.parent is not None else []
    term = say(f"textbook.{what}") if what in ("threshold", "known-entropy") else scene.term(what)

    def told(subject: str, number: float) -> tuple[str, float]:
        return " · ".join(filter(None, [*where, subject, term])), number

    if place.attribute is None:
        assert node.choice is not None
        best = {"gain": node.choice.winner.gain, "mean-gain": node.choice.mean_gain}
        subject = scene.label(node.choice.winner) if what == "gain" else ""
        return told(subject, best.get(what) or scene.tree.impurity(node))
    working = trial_at(scene, place).working
    if what == "threshold":
        return told(working.name, working.split.cut)
    if what == "mean-squared-error":
        cut = working.split.test.cut_name(working.split.cut)
        question = question_about(scene.tree, node, what, place.attribute, cut)
        return told(scene.label(working.split), question.expected)
    if what in ("entropy", "mean"):
        branch = value.branch
        equation = mean(working.parts[branch]) if what == "mean" else working.branches[branch]
        return told(
            scene.test(place.attribute).condition(working.split.cut, branch), equation.value
        )
    equations = {
        "known-entropy": working.before,
        "gain": working.gain,
        "sd-fall": working.gain,
        "split-information": working.split_information,
        "gain-ratio": working.gain_ratio,
    }
    return told(scene.label(working.split), equations.get(what, working.remaining).value)


def one_line(tree: Tree, node: Node | None = None) -> str:
    """A small tree as examples.toml writes a figure: 密度@0.3815(≤:否 >:是)."""
    node, scene = node or tree.root, Scene(tree, Voice(original=True))
    if (split := node.split) is None:
        return scene.target.outcome(node.prediction).text
    labels = [scene.branch_label(split, v) for v in range(len(split.shares))]
    name = split.test.name
    if isinstance(split.test, Threshold):
        name, labels = f"{name}@{in_full(split.cut)}", ["≤", ">"]
    branches = (f"{labels[c.branch]}:{one_line(tree, c)}" for c in tree.children(node))
    return f"{name}({' '.join(branches)})"
