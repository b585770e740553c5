"""One page of formulas for a book and an algorithm, gathered from the lessons on its tables."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from ..evaluation.assessment import assess
from ..evaluation.models import Learner
from ..evaluation.settings import EvaluationSettings
from ..lessons.evaluating.lesson import Evaluating
from ..lessons.growing.lesson import Growing
from ..lessons.pruning import pruning_lesson
from ..lessons.pruning.node_by_node import NodeByNodeLesson
from ..lessons.scene import Scene
from ..maths.formula import TWO, Divide, Equation, Formula, Given, Named, Sum
from ..maths.marks import Script
from ..render.plain import parts_of_step
from ..steps.blocks import Block, Formulas, Grid, GridRow, Note, Panel, Slide
from ..steps.lesson import ListedLesson
from ..tables.builtin import builtins
from ..tables.reading import Reading
from ..trees.algorithms import algorithm_of, criterion_of, settings_from
from ..trees.grow import grow
from ..trees.pruning import prune
from ..trees.settings import Settings
from ..trees.splits import Threshold
from ..trees.targets import Classes
from ..trees.tree import Tree
from ..wording import Voice

SHEET = "formulas"
CLASSES = {"zhou": "watermelon-2.0", "li": "loan"}
NUMBERS, MEASURED, INCOMPLETE = "lihang-table-5.2", "watermelon-3.0-alpha", "watermelon-2.0-alpha"
PRUNED_BY_LOSS = {"prune": "loss", "alpha": "8.5"}
FOLDS = 3


class Entry(NamedTuple):
    """`address` is that of the step that works it."""

    formula: Formula
    address: str


class FormulaSheet(ListedLesson):
    """Its one step has a line for each term. A line's `go` is an address in the app."""

    def __init__(self, settings: Settings) -> None:
        super().__init__([SHEET])
        criterion = {"criterion": settings.criterion} if settings.criterion else {}
        self.options = {"algorithm": settings.algorithm, "book": settings.book, **criterion}

    def step(self, name: str, say: Voice) -> Slide:
        self.find(name)
        return _sheet(tuple(self.options.items()), say)


@lru_cache(maxsize=32)
def _sheet(chosen: tuple[tuple[str, str], ...], say: Voice) -> Slide:
    options, blocks, seen = dict(chosen), list[Block](), set[str | None]([None, "accuracy"])
    for section, table, entries in _sections(options, say):
        rows = []
        for formula, address in entries:
            if formula.term not in seen:
                seen.add(formula.term)
                rows.append(GridRow((say(f"term.{formula.term}"), formula), go=address))
        heading = say(f"sheet.{section}", table=builtins()[table].title[say.language])
        blocks += [Note(heading, "verdict"), Grid((), tuple(rows), compact=True)] if rows else []
    algorithm, book = say(f"algorithm.{options['algorithm']}"), say(f"option.book-{say.book}")
    headline = say("sheet.title", algorithm=algorithm, book=book)
    return Slide(SHEET, "", headline, (), (Panel("", blocks),), ("", ()))


def _sections(options: dict[str, str], say: Voice) -> Iterator[tuple[str, str, Iterable[Entry]]]:
    settings = settings_from(options)
    has_classes = criterion_of(settings).target is Classes
    table = CLASSES[settings.book] if has_classes else NUMBERS
    yield "splitting", table, _of_growing({"data": table, **options}, say)
    measured = MEASURED if has_classes else table
    yield "numbers", measured, _of_threshold({"data": measured, **options}, say)
    if has_classes:
        yield "missing", INCOMPLETE, _of_growing({"data": INCOMPLETE, **options}, say)
    if algorithm_of(settings).split == "one-value":
        yield "pruning", table, _of_pruning({"data": table, **options, "prune": "ccp"}, say)
    elif settings.book == "li" or not algorithm_of(settings).by_hand:
        pruning = PRUNED_BY_LOSS if algorithm_of(settings).by_hand else {}
        yield "pruning", table, _of_pruning({"data": table, **options, **pruning}, say)
    tested = CLASSES["zhou"] if has_classes else table  # the loans would all score 1
    yield "testing", tested, _of_testing({"data": tested, **options}, say)


def _tree(link: dict[str, str]) -> Tree:
    builtin = builtins()[link["data"]]
    return grow(builtin.read(Reading()).table, settings_from(link, builtin))


def _gathered(steps: Iterable[Slide], page: str, link: dict[str, str]) -> Iterator[Entry]:
    for step in steps:
        address = f"{page}?{urlencode({**link, 'at': step.name})}"
        for part in parts_of_step(step):
            if isinstance(part, Formulas):
                yield from (Entry(formula, address) for formula in part.formulas)


def _of_growing(link: dict[str, str], say: Voice) -> Iterator[Entry]:
    lesson = Growing(_tree(link))
    steps = (lesson.step(name, say) for name in lesson.names_at(lesson.tree.root))
    return _gathered(steps, "grow", link)


def _of_threshold(link: dict[str, str], say: Voice) -> Iterator[Entry]:
    tree = _tree(link)
    for best in tree.root.splittable[:1]:
        if type(best.test) is Threshold:  # J48 takes a value of the table instead
            names = (Script("a", sup="i"), Script("a", sup=("i", "+", "1")))
            ends = map(Named, names, map(Given, best.test.neighbours(best.where)))
            line = Equation("t", Divide(Sum(ends), TWO), "threshold")
            at = f"r/test/{best.test.name}/{best.test.cut_name(best.cut)}"
            formula = Scene(tree, say).target.written(line, symbols=True, ending="in-full")
            yield Entry(formula, f"grow?{urlencode({**link, 'at': at})}")


def _of_pruning(link: dict[str, str], say: Voice) -> Iterator[Entry]:
    pruning = prune(_tree(link))
    lesson, tree = pruning_lesson(pruning), pruning.full
    if isinstance(lesson, NodeByNodeLesson) and pruning.decisions:
        node = tree.nodes[pruning.decisions[0].node]
        formula = Scene(tree, say).target.written(lesson.sides(node, say)[0], symbols=True)
        yield Entry(formula, f"prune?{urlencode({**link, 'at': tree.name(node)})}")
    yield from _gathered(lesson.steps(say), "prune", link)


def _of_testing(link: dict[str, str], say: Voice) -> Iterator[Entry]:
    tree = _tree(link)
    lesson = Evaluating(assess(tree.table, Learner(tree.settings), EvaluationSettings(folds=FOLDS)))
    steps = (lesson.step(name, say) for name in lesson.names if lesson.fold_at(name) is None)
    return _gathered(steps, "predict", {**link, "view": "evaluate", "folds": str(FOLDS)})
