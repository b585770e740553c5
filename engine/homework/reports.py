"""What the marks come to: for the class by question, and for each student."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..practice.feedback import verdict
from ..render.paper.text import block_lines
from ..steps.blocks import Block, Grid, GridRow, Note, Panel, grid
from ..wording import Voice, catalogue
from .marking import NO_SLIP, Marked, Marks, Submission
from .order import command_line
from .printing import Paper, html_file, paper_html
from .spreadsheets import Rows, as_csv, as_xlsx

FORMAT_VERSION = 1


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

    def command(self) -> str:
        """The one that prints the step to teach again."""
        script, answer = self.example
        command = "ensemble" if answer.item.page == "ensemble" else "trace"
        flags = {**script.subject.variant.options, "step": answer.item.step}
        return command_line(f"{command} {script.variant:02}-table.csv", flags)


def tallies(marks: Marks) -> list[Tally]:
    by_name: dict[str, list[tuple[Submission, Marked]]] = {}
    for script in marks.scripts:
        for answer in script.answers:
            by_name.setdefault(answer.name, []).append((script, answer))
    return [_tally(name, given) for name, given in by_name.items()]


def _tally(name: str, given: list[tuple[Submission, Marked]]) -> Tally:
    missed = [each for each in given if not each[1].is_right]
    causes = Counter(answer.cause for _, answer in missed)
    example = max(missed or given, key=lambda e: (e[1].cause not in NO_SLIP, causes[e[1].cause]))
    items = [answer.item for _, answer in given]
    topic = Counter(item.topic for item in items).most_common(1)[0][0]
    is_one = len({item.label for item in items}) == 1 and topic in items[0].label
    return Tally(name, items[0].label if is_one else topic, len(given), causes, example)


def headline(marks: Marks, say: Voice) -> str:
    if not (scripts := marks.scripts):
        return say("mark.no-one")
    mean = sum(script.score for script in scripts) / len(scripts)
    most = max(len(script.answers) for script in scripts)
    return say("mark.headline", n=len(scripts), mean=f"{mean:.1f}", of=most)


# One student


def score_line(script: Submission, say: Voice) -> str:
    return say("mark.score", student=script.student, score=script.score, of=len(script.answers))


def answers_grid(script: Submission, say: Voice) -> Grid:
    heads = ("", *(say(f"mark.{head}") for head in ("question", "answer", "right")), "")
    rows = (
        GridRow(
            (a.name, a.item.label, a.text or "—", a.item.answer(), "✓" if a.is_right else "✗"),
            lit=not a.is_right,
        )
        for a in script.answers
    )
    return Grid(heads, tuple(rows), compact=True)


def explanations(script: Submission, say: Voice) -> Iterator[tuple[Marked, Panel]]:
    """Of each missed question. A slip is worked through only the first time."""
    first: dict[str, Marked] = {}
    for answer in (answer for answer in script.answers if not answer.is_right):
        item, earlier = answer.item, first.setdefault(answer.cause, answer)
        if earlier is answer or answer.cause in NO_SLIP:
            blocks = _explained(answer, say)
        else:
            told = {"name": earlier.name, "cause": cause_name(answer.cause, say)}
            blocks = [Note(say("mark.same-slip", **told))]
        title = say("mark.missed-title", name=answer.name, where=item.where, label=item.label)
        yield answer, Panel(title, blocks)


def _explained(answer: Marked, say: Voice) -> list[Block]:
    """What went wrong, and the right working."""
    item, blocks = answer.item, list[Block]()
    if answer.checked is None:
        told = say.tell(answer.why) if answer.why else say("mark.was-blank")
    else:
        told, blocks = verdict(item.question, answer.checked)
    if not (answer.checked and answer.checked.correct is False):
        blocks += item.question.solution(whole=False)
    return [Note(told), *blocks]


def feedback(script: Submission, say: Voice) -> Paper:
    mark = f"{script.student} · {say('worksheet.variant', n=f'{script.variant:02}')}"
    missed = ([panel] for _, panel in explanations(script, say))
    page = [[Panel("", (answers_grid(script, say),))], *missed]
    return Paper(score_line(script, say), mark, [page])


# As files


def to_json(marks: Marks) -> dict[str, Any]:
    def answer(marked: Marked) -> dict[str, Any]:
        item, is_unsure = marked.item, marked.checked and marked.checked.correct is None
        return {
            "question": marked.name,
            "answer": marked.text,
            "correct": None if is_unsure else marked.is_right,
            "expected": item.answer() if item.names else item.question.answers[0].value,
            "slips": marked.slips,
        }

    students = [
        {
            "student": script.student,
            "variant": script.variant,
            "score": script.score,
            "of": len(script.answers),
            "answers": list(map(answer, script.answers)),
        }
        for script in marks.scripts
    ]
    slips = {code: n for code, n in marks.causes.most_common() if code not in NO_SLIP}
    return {"format": FORMAT_VERSION, "students": students, "slips": slips}


def _scores(marks: Marks) -> Rows:
    names = [tally.name for tally in tallies(marks)]
    heads = [f"{name}{part}" for name in names for part in ("", " point", " slip")]
    rows: list[list[str | int]] = [["student", "variant", "score", "of", *heads]]
    for script in marks.scripts:
        row: list[str | int] = [script.student, script.variant, script.score, len(script.answers)]
        for answer in script.answers:
            row += [answer.text, int(answer.is_right), "" if answer.is_right else answer.cause]
        rows.append(row + [""] * (len(rows[0]) - len(row)))
    return rows


def _by_question(marks: Marks, say: Voice) -> Rows:
    heads = ["", *(say(f"mark.{head}") for head in ("question", "missed-by", "causes"))]
    return [heads, *((t.name, t.label, t.missed, t.listed(say)) for t in tallies(marks))]


def to_csv(marks: Marks, say: Voice) -> bytes:
    return as_csv(_scores(marks))


def to_xlsx(marks: Marks, say: Voice) -> bytes:
    sheets = {say("mark.scores"): _scores(marks), say("mark.by-question"): _by_question(marks, say)}
    if marks.problems:
        sheets[say("mark.problems")] = [
            [say("mark.problems")],
            *([say.tell(p)] for p in marks.problems),
        ]
    return as_xlsx(sheets)


def to_html(marks: Marks, say: Voice) -> bytes:
    papers = (paper_html(feedback(script, say), say) for script in marks.scripts)
    return html_file(say("mark.feedback"), papers, say)


def to_text(marks: Marks, say: Voice) -> Iterator[str]:
    def line(script: Submission) -> tuple[str, ...]:
        missed = (f"{a.name} {cause_name(a.cause, say)}" for a in script.answers if not a.is_right)
        score = f"{script.score}/{len(script.answers)}"
        return script.student, str(script.variant), score, say("worksheet.semicolon").join(missed)

    blocks: list[Block] = [Note(headline(marks, say))]
    if marks.scripts:
        heads = (say(f"mark.{head}") for head in ("student", "variant", "points", "missed"))
        names, *rows = ([str(cell) for cell in row] for row in _by_question(marks, say))
        blocks += [Note(""), grid(heads, *map(line, marks.scripts)), Note(""), grid(names, *rows)]
    if (worst := max(tallies(marks), key=lambda t: t.missed, default=None)) and worst.missed:
        blocks += [Note(""), Note(say("mark.teach-by", name=worst.name)), Note(worst.command())]
    return (f"{text.rstrip()}\n" for text in block_lines(blocks))
