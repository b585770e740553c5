"""What the student is told: a verdict with its slips, hints in stages, and cells to fill in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..explain.blocks import Band, Block, Grid, GridRow, Note
from ..explain.formula import Count, Equation, Formula
from ..explain.marks import Stressed
from ..explain.numbers import fixed, in_full
from ..explain.scene import Scene
from ..wording import InputError, Voice
from .answers import fits_working, read_answer, results_in
from .calculation import Counts
from .check import Checked
from .questions import Question

HINTS = 3
MOST_THRESHOLDS_HINTED = 30


def _is_named(question: Question) -> bool:
    return question.quantity in ("attribute", "class")


def _written(question: Question, line: Equation, say: Voice) -> Formula:
    if question.quantity == "threshold":  # it is never rounded
        formula = line.written(say.digits)
        result = Stressed(in_full(float(f"{line.value:.15g}")))
        return replace(formula, sides=(*formula.sides[:-1], ("=", result)))
    exact = question.quantity in ("rho", "weight")
    return line.written(say.digits, ending="fraction" if exact else "decimal")


def _earlier_lines(question: Question) -> list[Equation]:
    """What the last line's numbers come from."""
    if question.attribute is None or question.quantity in (
        "entropy",
        "rho",
        "threshold",
        "split-information",
    ):
        return []
    calculation, quantity = question.calculation(), question.quantity
    lines = list(calculation.branches().values())
    if quantity in ("conditional-entropy", "gini"):
        return lines
    lines = [calculation.impurity(), *lines, calculation.remaining()]
    if calculation.has_missing:
        lines += [calculation.gain_on_known(), calculation.rho()]
    return lines + [calculation.gain(), calculation.split_information()] * (
        quantity == "gain-ratio"
    )


def solution(question: Question, say: Voice, *, whole: bool = True) -> list[Block]:
    if _is_named(question):
        tree, node = question.tree, question.node
        names = [tree.table.attributes[a].name for a in node.choice.tied] if node.choice else []
        if question.quantity == "class":
            names = [tree.table.classes[int(node.prediction)]]
        return [Note(say("practice.answer-is", names=names))]
    earlier = [line.written(say.digits) for line in _earlier_lines(question)] if whole else []
    return [Band((*earlier, _written(question, question.answers[0], say)))]


def verdict(
    question: Question, checked: Checked, say: Voice, *, reveal: bool = True
) -> tuple[str, list[Block]]:
    """Each slip's line stands beside the right one, unless the student is still to find that."""
    if checked.correct is None:
        return say("practice.more-digits"), [Note(say("practice.more-digits-note"), "aside")]
    if checked.correct:
        return say("practice.right"), solution(question, say, whole=reveal)
    blocks: list[Block] = [Note(say.tell(reason), "verdict") for reason in checked.reasons]
    for slip in checked.slips:
        wrong = _with_its_cause(question, slip.line, say)
        lines = [GridRow((say("practice.yours"), formula)) for formula in wrong[0]]
        lines += [
            GridRow((say("practice.correct"), formula), lit=True) for formula in wrong[1] if reveal
        ]
        blocks += [
            Note(say(f"slip.{slip.code}", **slip.details), "verdict"),
            Grid((), tuple(lines)),
        ]
    if not blocks:
        return say("practice.wrong-unknown"), solution(question, say, whole=False) * reveal
    blocks += solution(question, say) * (reveal and _is_named(question))
    return say("practice.wrong", n=len(checked.codes)), blocks


def _with_its_cause(
    question: Question, wrong: Equation, say: Voice
) -> tuple[list[Formula], list[Formula]]:
    """Both last lines; and before them, the first earlier line where the two workings differ."""
    right = question.answers[0]
    sides = ([_written(question, wrong, say)], [_written(question, right, say)])
    pairs = zip(results_in(wrong.expression), results_in(right.expression), strict=False)
    for mine, theirs in pairs:
        if mine.stage == theirs.stage and fixed(mine.exact(), 6) != fixed(theirs.exact(), 6):
            for side, result in zip(sides, (mine, theirs), strict=True):
                side.insert(0, Equation(result.name, result.of).written(say.digits))
            break
    return sides


def hints(question: Question, say: Voice, stages: int) -> list[Block]:
    """The formula, then the counts, then the answer."""
    blocks: list[Block] = []
    if stages >= 1:
        blocks += _formula_hint(question, say)
    if stages >= 2:
        blocks.append(_counts_hint(question, say))
    return blocks + (solution(question, say) if stages >= HINTS else [])


def _formula_hint(question: Question, say: Voice) -> list[Block]:
    scene = Scene(question.tree, say)
    if question.quantity in ("attribute", "class", "threshold", "weight"):
        measure = scene.measure(question.node, ratio=question.quantity == "attribute")
        best = say("grow.lowest" if measure.lower_is_better else "grow.highest")
        by_mean = (
            question.quantity == "attribute"
            and question.node.choice
            and question.node.choice.mean_gain is not None
        )
        key = "practice.hint-mean-gain" if by_mean else f"practice.hint-{question.quantity}"
        return [Note(say(key, term=scene.term(measure.key), best=best), "aside")]
    lines = [*_earlier_lines(question), question.answers[0]]
    first_of_each = {
        line.term + str(line.expression.marks(None)): line for line in reversed(lines) if line.term
    }
    formulas = (
        Formula(line.name, (("=", line.expression.marks(None)),), line.term)
        for line in reversed(first_of_each.values())
        if line.name != line.expression.marks(None)
    )
    return [Band(tuple(formulas))]


def _counts_hint(question: Question, say: Voice) -> Grid:
    tree, node = question.tree, question.node
    scene = Scene(tree, say)
    if question.quantity == "attribute":
        measure = scene.measure(node)
        able = [c for c in node.candidates if c.gain is not None]
        scores = GridRow((scene.term(measure.key), *(scene.number(measure.of(c)) for c in able)))
        return Grid(("", *map(scene.test_label, able)), (scores,), compact=True)
    if question.quantity == "threshold":
        rows = tuple(
            GridRow(
                (
                    scene.cut_text(test),
                    *(
                        " : ".join(map(scene.count, side))
                        for side in question.calculation(test=test).table
                    ),
                )
            )
            for test in list(question.cuts)[:MOST_THRESHOLDS_HINTED]
        )
        classes = " : ".join(tree.table.classes)
        return Grid((say("grow.threshold"), f"≤ ({classes})", f"> ({classes})"), rows, compact=True)
    if question.quantity in ("class", "weight"):
        above = tree.parent(node) if question.quantity == "weight" or not node.sample else None
        if question.quantity == "weight" and above and above.split:
            question = Question(
                tree,
                above,
                "gain",
                above.split.attribute,
                (above.split.cut and scene.cut_text(above.split)) or None,
            )
        else:
            question = Question(tree, above or node, "entropy")
    labels, table = count_table(question, say)
    lines = (
        GridRow((label, *map(scene.count, counts)))
        for label, counts in zip(labels, table, strict=True)
    )
    return Grid(("", *tree.table.classes), tuple(lines), compact=True)


def count_table(question: Question, say: Voice) -> tuple[list[str], list[Counts]]:
    calculation, scene = question.calculation(), Scene(question.tree, say)
    labels = [say("grow.known" if calculation.has_missing else "grow.all")]
    if len(calculation.table) > 1:
        split = question.rules.split(question.candidate)
        labels = [scene.branch_label(split, v) for v in range(len(calculation.table))]
    if calculation.has_missing:
        return [*labels, say("grow.missing")], [*calculation.table, calculation.unknown]
    return labels, list(calculation.table)


@dataclass(frozen=True)
class Blank:
    """A cell for the student to fill in: a count, or an intermediate value."""

    label: str
    line: Equation
    is_count: bool = False


def blanks(question: Question, say: Voice) -> list[Blank]:
    """The count table row by row, then the working in its order."""
    if question.quantity in ("attribute", "class", "threshold", "weight"):
        return []
    found = [
        Blank(f"{label} · {name}", Equation("", Count(count)), is_count=True)
        for label, counts in zip(*count_table(question, say), strict=True)
        for name, count in zip(question.tree.table.classes, counts, strict=True)
    ]
    lines = [*_earlier_lines(question), question.answers[0]]
    return found + [Blank(say(f"term.{line.term}"), line) for line in lines]


def first_wrong(cells: Sequence[Blank], answers: Sequence[str]) -> int | None:
    """Cells left empty are passed over."""
    for position, (cell, answer) in enumerate(zip(cells, answers, strict=True)):
        try:
            typed = read_answer(answer) if answer.strip() else None
        except InputError:
            return position
        if typed is not None:
            too_rough = (
                typed.places is not None and typed.places < 2 and not typed.equals(cell.line.value)
            )
            if too_rough or not fits_working(typed, cell.line.expression):
                return position
    return None
