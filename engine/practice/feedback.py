"""What the student is told: a verdict with its slips, hints in stages, and cells to fill in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import singledispatch

from ..lessons.scene import Scene
from ..lessons.telling.criteria import StandardDeviation, mean
from ..lessons.telling.rows import Rows
from ..lessons.telling.working import Equations, Working
from ..maths.formula import Count, Equation, Formula, Given, Result
from ..steps.blocks import Block, Formulas, Grid, GridRow, Note, grid
from ..wording import InputError
from .answers import fits_working
from .check import FEWEST_DIGITS, Checked
from .questions import NAMED, OF_A_NODE, OF_PRUNING, Question

HINTS = 3
MOST_THRESHOLDS_HINTED = 30
IN_WORDS = (*NAMED, "threshold", "weight")  # their rule is hinted in words, not by a formula
ENDINGS = {"threshold": "in-full", "rho": "fraction", "weight": "fraction"}


def _written(question: Question, line: Equation) -> Formula:
    return question.scene.target.written(line, ending=ENDINGS.get(question.role, "decimal"))


def _earlier_lines(question: Question) -> list[Equation]:
    """What the last line's numbers come from."""
    if question.role in OF_PRUNING:
        return question.pruning.lines_before(question.node, question.say, question.role == "after")
    if question.role == "cv":
        spread = StandardDeviation().impurity(question.rows, "D", question.scene.notation)
        return [mean(question.rows), spread]
    if question.role not in ("remaining", "gain", "gain-ratio"):
        return []
    worked = question.equations()
    lines = list(worked.branches.values())
    if question.role == "remaining":
        return lines
    lines = [worked.before, *lines, worked.remaining]
    lines += [worked.gain_on_known, worked.rho] if worked.unknown else []
    in_ratio = [worked.gain, worked.split_information] if question.role == "gain-ratio" else []
    return lines + in_ratio


def solution(question: Question, *, whole: bool = True) -> list[Block]:
    scene, node = question.scene, question.node
    if question.role in NAMED:
        names = list(map(scene.name, node.choice.tied)) if node.choice else []
        if question.role == "class":
            names = [scene.target.outcome(node.prediction).text]
        if len(names) > 1 and node.split:
            taken = scene.name(node.split.attribute)
            return [Note(question.say("practice.tied-answers", names=names, name=taken))]
        return [Note(question.say("practice.answer-is", names=names))]
    earlier = map(scene.target.written, _earlier_lines(question) if whole else ())
    return [Formulas((*earlier, _written(question, question.answers[0])))]


def verdict(
    question: Question, checked: Checked, *, reveal: bool = True
) -> tuple[str, list[Block]]:
    """Each slip's line stands beside the right one, unless the student is still to find that."""
    say = question.say
    if checked.correct is None:
        return say("practice.more-digits"), [Note(say("practice.more-digits-note"), "aside")]
    if checked.correct:
        return say("practice.right"), solution(question, whole=reveal)
    blocks: list[Block] = [Note(say(f"slip.{code}"), "verdict") for code in checked.reasons]
    for slip in checked.slips:
        mine, right = _with_its_cause(question, slip.line)
        lines = [GridRow((say("practice.yours"), formula)) for formula in mine]
        lines += [GridRow((say("practice.correct"), line), lit=True) for line in right if reveal]
        blocks += [Note(say(f"slip.{slip.code}", **slip.details), "verdict"), Grid((), (*lines,))]
    if reveal and not checked.slips:
        blocks += solution(question, whole=False)
    if book := checked.other_book:
        advice = Note(say("practice.use-book", book=book))
        return say(f"practice.right-by-{book}"), [advice, *blocks]
    key = "practice.wrong" if checked.codes else "practice.wrong-unknown"
    return say(key, n=len(checked.codes)), blocks


def likely_cause(question: Question, checked: Checked) -> str:
    """One sentence for a summary. Where several slips fit, or one fits by chance, it is a guess."""
    say, sure = question.say, [slip for slip in checked.slips if not slip.by_chance]
    causes = [say(f"slip.{slip.code}", **slip.details) for slip in sure or checked.slips]
    causes += [say(f"slip.{code}") for code in checked.codes[len(checked.slips) :]]
    if not causes:
        return say("slip.unknown")
    is_guess = len(sure) != 1 and bool(checked.slips)
    return say("practice.perhaps", cause=causes[0]) if is_guess else causes[0]


def _with_its_cause(question: Question, wrong: Equation) -> tuple[list[Formula], list[Formula]]:
    """Both last lines; and before them, the first earlier line where the two workings differ."""
    right, number = question.answers[0], question.scene.number
    sides = ([_written(question, wrong)], [_written(question, right)])
    earlier = ([e for e in x.expression.walk() if isinstance(e, Result)] for x in (wrong, right))
    for pair in zip(*earlier, strict=False):
        precisely = number._replace(places=6)
        if pair[0].stage == pair[1].stage and precisely(pair[0].value) != precisely(pair[1].value):
            for side, result in zip(sides, pair, strict=True):
                own = result.parts[0]
                worked = result if isinstance(own, Given) else own
                side.insert(0, Equation(result.name, worked).written(number))
            break
    return sides


def given(question: Question, stages: int) -> list[Block]:
    """What the earlier answers have found, where the question is to compare them."""
    return _counts_hint(question) if question.role == "attribute" and stages < 2 else []


def hints(question: Question, stages: int) -> list[Block]:
    """The formula, then the counts, then the answer."""
    each = (_formula_hint, _counts_hint, solution)
    return [block for hint in each[:stages] for block in hint(question)]


def _formula_hint(question: Question) -> list[Block]:
    say, node, role = question.say, question.node, question.role
    if role in IN_WORDS:
        measure = Scene(question.tree, say).measure(node, ratio=role == "attribute")
        best = say("grow.lowest" if measure.lower_is_better else "grow.highest")
        by_mean = role == "attribute" and node.choice and node.choice.mean_gain is not None
        key = "practice.hint-mean-gain" if by_mean else f"practice.hint-{role}"
        return [Note(say(key, term=say(f"term.{measure.key}"), best=best), "aside")]
    formulas: dict[object, Formula] = {}
    for line in [*_earlier_lines(question), question.answers[0]]:
        if (symbols := line.expression.marks(None)) != line.name:
            formulas.setdefault(symbols, Formula(line.name, (("=", symbols),), line.term))
    return [Formulas(tuple(formulas.values()))]


def _counts_hint(question: Question) -> list[Block]:
    say, node, role, scene = question.say, question.node, question.role, question.scene
    target, own = scene.target, Scene(question.tree, question.say)
    if role in ("attribute", "priority"):
        measure = own.measure(node)
        scores = (own.term(measure.key), *(own.number(measure.of(c)) for c in node.splittable))
        return [grid(("", *map(own.label, node.splittable)), scores)]
    names = [chip.text for chip in target.classes] or [say("grow.weight"), say("term.mean")]

    def counts(rows: Rows) -> tuple[str, ...]:
        if target.classes:
            return target.counts(rows)
        return scene.count(rows.weight), scene.number(rows.sample.mean) if rows else ""

    if role == "threshold":
        lines = (
            (scene.test(c.attribute).cut_text(c.cut), *(" : ".join(counts(side)) for side in sides))
            for c in list(question.cuts)[:MOST_THRESHOLDS_HINTED]
            for sides in [question.equations(test=c).parts]
        )
        heads = (f"{sign} ({' : '.join(names)})" for sign in "≤>")
        return [grid((say("grow.threshold"), *heads), *lines)]
    groups = {say("grow.all"): own.rows(question.tree.voter(node))}
    if role == "weight" and question.shared_at:
        groups = _groups(own, question.shared_at[-1][0])
    elif role not in OF_A_NODE:
        groups = _groups(scene, question.equations())
    return [grid(("", *names), *((label, *counts(rows)) for label, rows in groups.items()))]


def _groups(scene: Scene, worked: Equations) -> dict[str, Rows]:
    """The lines of the count table, by their labels."""
    groups = {scene.say("grow.known" if worked.unknown else "grow.all"): worked.known}
    if isinstance(worked, Working):
        groups = {scene.branch_label(worked.split, v): rows for v, rows in enumerate(worked.parts)}
    return groups | ({f"{scene.say('grow.missing')} ?": worked.unknown} if worked.unknown else {})


@dataclass(frozen=True)
class Blank:
    """A cell for the student to fill in: a count, or an intermediate value."""

    label: str
    line: Equation
    is_count: bool = False


@singledispatch
def blanks(question: Question) -> list[Blank]:
    """The count table row by row, then the working in its order."""
    if question.role in (*IN_WORDS, *OF_PRUNING, "priority"):
        return []
    scene = question.scene
    found = [
        Blank(f"{label} · {chip.text}", Equation("", Count(rows.counts[k])), is_count=True)
        for label, rows in _groups(scene, question.equations()).items()
        for k, chip in enumerate(scene.target.classes)
    ]
    lines = [*_earlier_lines(question), question.answers[0]]
    if question.role in ("remaining", "gain") and not scene.target.classes:
        worked = question.equations()
        lines[:0] = [mean(worked.parts[v], worked.notation.label(v)) for v in worked.branches]
    return found + [Blank(scene.term(line.term or ""), line) for line in lines]


def first_wrong(question: Question, cells: Sequence[Blank], texts: Sequence[str]) -> int | None:
    """Cells left empty are passed over."""
    for position, (cell, text) in enumerate(zip(cells, texts, strict=True)):
        if text.strip():
            try:
                answer, value = question.read(text), cell.line.value
            except InputError:
                return position
            too_rough = answer.digits(value) < FEWEST_DIGITS and not answer.equals(value)
            if too_rough or not fits_working(answer, cell.line.expression):
                return position
    return None
