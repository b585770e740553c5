"""What the student is told: a verdict with its slips, hints in stages, and cells to fill in."""

from collections.abc import Sequence

from ..maths.formula import Equation, Formula, Given, Result
from ..settings.setting import DECLARED
from ..steps.blocks import Block, Grid, GridRow, Note
from ..wording import InputError, Message
from .answers import fits_working
from .check import FEWEST_DIGITS
from .quantities.question import Blank, Checked, Question

HINTS = 3


def verdict(
    question: Question, checked: Checked, *, reveal: bool = True
) -> tuple[str, list[Block]]:
    """Each slip's line stands beside the right one, unless the student is still to find that."""
    say = question.say
    if checked.correct is None:
        return say("practice.more-digits"), [Note(say("practice.more-digits-note"), "aside")]
    if checked.correct:
        return say("practice.right"), question.solution(whole=reveal)
    blocks: list[Block] = [Note(say(f"slip.{code}"), "verdict") for code in checked.reasons]
    for slip in checked.slips:
        mine, right = _with_its_cause(question, slip.line)
        lines = [GridRow((say("practice.yours"), formula)) for formula in mine]
        lines += [GridRow((say("practice.correct"), line), lit=True) for line in right if reveal]
        blocks += [Note(say(f"slip.{slip.code}", **slip.details), "verdict"), Grid((), (*lines,))]
    if reveal and not checked.slips:
        blocks += question.solution(whole=False)
    for flag, text in checked.right_under.items():
        if flag == "book":
            return say(f"practice.right-by-{text}"), blocks
        told = DECLARED[flag].told(text, say) if flag in DECLARED else say(f"term.{text}")
        return say("practice.right-under", setting=told), blocks
    key = "practice.wrong" if checked.codes else "practice.wrong-unknown"
    return say(key, n=len(checked.codes)), blocks


def offer(checked: Checked) -> Message | None:
    """The option under which the answer would be right, as a remedy."""
    return Message("practice.use-it", remedy=checked.right_under) if checked.right_under else None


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
    sides = ([question.written(wrong)], [question.written(right)])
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


def hints(question: Question, stages: int) -> list[Block]:
    """The rule, then the counts, then the answer."""
    each = (question.rule_hint, question.counts_hint, question.solution)
    given = question.given() if stages < 2 else []
    return given + [block for hint in each[:stages] for block in hint()]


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
