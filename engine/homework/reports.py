"""What the marks come to: for the class by question, and for each student."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

from ..practice.feedback import verdict
from ..render.paper.text import block_lines
from ..steps.blocks import Block, Grid, GridRow, Note, Panel, grid
from ..wording import Voice, catalogue
from .marking import NO_SLIP, Marked, Marks, Part, Submission, judged, parts_of
from .order import command_line
from .printing import Printout, html_file, printout_html
from .record import points_text
from .spreadsheets import Rows, as_csv, as_xlsx

FORMAT_VERSION = 1
FOLLOWS = "follows"
COMMANDS = {"grow": "trace", "prune": "trace"}  # of the pages that have none of their own name


def cause_name(code: str, say: Voice) -> str:
    return say(key) if (key := f"cause.{code}") in catalogue() else code


@dataclass(frozen=True)
class Tally:
    """One question across the class. The `example` has its commonest slip, if it has any."""

    name: str
    label: str
    asked: int
    causes: Counter[str]
    example: tuple[Submission, Marked]

    @property
    def missed(self) -> int:
        return self.causes.total()

    def listed(self, say: Voice) -> str:
        told = (f"{cause_name(code, say)} × {n}" for code, n in self.causes.most_common())
        return say("worksheet.semicolon").join(told)

    def command(self, say: Voice) -> str:
        """The one that prints the step to teach again."""
        script, answer = self.example
        part = parts_of(script.entry, say)[answer.position]
        place = {"step" if name == "at" else name: text for name, text in part.item.place.items()}
        command = COMMANDS.get(part.item.page, part.item.page)
        return command_line(f"{command} {part.table_file}", part.problem.variant.options | place)


def tallies(marks: Marks) -> list[Tally]:
    by_name: dict[str, list[tuple[Submission, Marked]]] = {}
    for script in marks.scripts:
        for answer in script.answers:
            by_name.setdefault(answer.name, []).append((script, answer))
    return [_tally(name, given) for name, given in by_name.items()]


def _tally(name: str, given: list[tuple[Submission, Marked]]) -> Tally:
    missed = [each for each in given if not each[1].has_point]
    causes = Counter(answer.cause for _, answer in missed)
    example = max(missed or given, key=lambda e: (e[1].cause not in NO_SLIP, causes[e[1].cause]))
    topic = Counter(answer.topic for _, answer in given).most_common(1)[0][0]
    label, *others = {answer.label for _, answer in given}
    is_one = not others and topic in label
    return Tally(name, label if is_one else topic, len(given), causes, example)


def headline(marks: Marks, say: Voice) -> str:
    """How many were marked, and how many lines were not."""
    if not (scripts := marks.scripts):
        return say("mark.no-one")
    mean = sum(script.score for script in scripts) / len(scripts)
    most = points_text(max(script.of for script in scripts))
    told = say("mark.headline", n=len(scripts), mean=f"{float(mean):.1f}", of=most)
    return say("mark.but", marked=told, n=len(marks.unmarked)) if marks.unmarked else told


def opening(marks: Marks, say: Voice) -> list[str]:
    return [headline(marks, say), *map(say.tell, marks.problems)]


# One student


def score_text(script: Submission) -> str:
    return f"{points_text(script.score)}/{points_text(script.of)}"


def score_line(script: Submission, say: Voice) -> str:
    told = {"score": points_text(script.score), "of": points_text(script.of)}
    return say("mark.score", student=script.student, **told)


def answers_grid(script: Submission, say: Voice) -> Grid:
    def sign(answer: Marked) -> str:
        return "(✓)" if answer.follows else "✓" if answer.correct else "✗"

    heads = ("", *(say(f"mark.{head}") for head in ("question", "answer", "right")))
    rows = (
        GridRow((f"{a.name}\xa0{sign(a)}", a.label, a.text or "—", a.shown), lit=not a.has_point)
        for a in script.answers
    )
    return Grid(heads, tuple(rows), compact=True)


def explanations(
    script: Submission, parts: Sequence[Part], say: Voice
) -> Iterator[tuple[Part, Panel]]:
    """Of each answer that is not right. A slip is worked through only the first time."""
    first: dict[str, Marked] = {}
    for answer, part in zip(script.answers, parts, strict=True):
        if answer.correct:
            continue
        blocks: list[Block]
        if answer.follows:
            blocks = [Note(say("mark.follows", numbers=answer.follows))]
        elif first.setdefault(answer.cause, answer) is answer or answer.cause in NO_SLIP:
            blocks = _explained(answer, part, say)
        else:
            told = {"name": first[answer.cause].name, "cause": cause_name(answer.cause, say)}
            blocks = [Note(say("mark.same-slip", **told))]
        key = "mark.missed-title" if part.item.where else "mark.missed-title-alone"
        yield (
            part,
            Panel(say(key, name=part.name, where=part.item.where, label=answer.label), blocks),
        )


def _explained(answer: Marked, part: Part, say: Voice) -> list[Block]:
    """What went wrong, and the right working."""
    question = part.item.question
    if answer.why or not answer.text:
        told = say.tell(answer.why) if answer.why else say("mark.was-blank")
        return [Note(told), *question.solution(whole=False)]
    told, blocks = verdict(question, judged(question, answer.text))
    return [
        Note(told),
        *blocks,
        *(question.solution(whole=False) if answer.correct is None else ()),
    ]


def feedback(script: Submission, parts: Sequence[Part], say: Voice) -> Printout:
    mark = f"{script.student} · {say('worksheet.variant', n=f'{script.variant:02}')}"
    missed = ([panel] for _, panel in explanations(script, parts, say))
    page = [[Panel("", (answers_grid(script, say),))], *missed]
    return Printout(score_line(script, say), mark, [page])


# As files


def _number(points: Fraction) -> int | float:
    return int(points) if points.denominator == 1 else float(points)


def to_json(marks: Marks) -> dict[str, Any]:
    def answer(marked: Marked) -> dict[str, Any]:
        return {
            "question": marked.name,
            "answer": marked.text,
            "correct": marked.correct,
            **({FOLLOWS: True} if marked.follows else {}),
            "expected": marked.expected,
            "slips": [] if marked.follows else marked.slips,
            "points": _number(marked.points),
        }

    students = [
        {
            "student": script.student,
            "variant": script.variant,
            "score": _number(script.score),
            "of": _number(script.of),
            "answers": list(map(answer, script.answers)),
        }
        for script in marks.scripts
    ]
    unmarked = [{"line": u.line, "student": u.student, "reason": u.reason} for u in marks.unmarked]
    return {
        "format": FORMAT_VERSION,
        "marked": len(students),
        "unmarked": unmarked,
        "students": students,
        "slips": {code: n for code, n in marks.causes.most_common() if code not in NO_SLIP},
    }


def _scores(marks: Marks) -> Rows:
    names = max(([a.name for a in script.answers] for script in marks.scripts), key=len, default=[])
    heads = [f"{name}{part}" for name in names for part in ("", " point", " slip")]
    rows: list[list[str | float]] = [["student", "variant", "score", "of", *heads]]
    for script in marks.scripts:
        row: list[str | float] = [script.student, script.variant]
        row += [_number(round(points, 4)) for points in (script.score, script.of)]
        for answer in script.answers:
            slip = FOLLOWS if answer.follows else "" if answer.correct else answer.cause
            row += [answer.text, _number(round(answer.points * answer.has_point, 4)), slip]
        rows.append(row + [""] * (len(rows[0]) - len(row)))
    return rows


def _by_question(marks: Marks, say: Voice) -> Rows:
    heads = ["", *(say(f"mark.{head}") for head in ("question", "missed-by", "causes"))]
    return [heads, *((t.name, t.label, t.missed, t.listed(say)) for t in tallies(marks))]


def to_csv(marks: Marks, say: Voice) -> bytes:
    return as_csv(_scores(marks))


def to_xlsx(marks: Marks, say: Voice) -> bytes:
    sheets = {say("mark.scores"): _scores(marks), say("mark.by-question"): _by_question(marks, say)}
    return as_xlsx(sheets | {say("mark.problems"): [[line] for line in opening(marks, say)]})


def to_html(marks: Marks, say: Voice, progress: Callable[[float], None] = lambda _: None) -> bytes:
    """After a cover for the instructor, a page for each student."""
    pages: dict[Submission, str] = {}
    by_variant = sorted(marks.scripts, key=lambda script: script.variant)
    for _, (first, *others) in groupby(by_variant, lambda script: script.variant):
        parts = parts_of(first.entry, say)
        for script in (first, *others):
            pages[script] = printout_html(feedback(script, parts, say), say)
        progress(len(pages) / len(by_variant))
    title, *problems = opening(marks, say)
    cover = Printout(title, say("mark.cover"), [[[Panel("", list(map(Note, problems)))]]])
    printouts = [printout_html(cover, say), *(pages[script] for script in marks.scripts)]
    return html_file(say("mark.feedback"), printouts, say)


def to_text(marks: Marks, say: Voice) -> Iterator[str]:
    def told(answer: Marked) -> str:
        why = say("mark.followed") if answer.follows else cause_name(answer.cause, say)
        return f"{answer.name} {why}"

    def line(script: Submission) -> tuple[str, ...]:
        missed = say("worksheet.semicolon").join(told(a) for a in script.answers if not a.correct)
        return script.student, str(script.variant), score_text(script), missed

    blocks: list[Block] = list(map(Note, opening(marks, say)))
    if marks.scripts:
        heads = (say(f"mark.{head}") for head in ("student", "variant", "points", "missed"))
        names, *rows = ([str(cell) for cell in row] for row in _by_question(marks, say))
        blocks += [Note(""), grid(heads, *map(line, marks.scripts)), Note(""), grid(names, *rows)]
    if (worst := max(tallies(marks), key=lambda t: t.missed, default=None)) and worst.missed:
        blocks += [Note(""), Note(say("mark.teach-by", name=worst.name)), Note(worst.command(say))]
    return (f"{text.rstrip()}\n" for text in block_lines(blocks))
