"""A file of responses as it comes from a form, a spreadsheet or Moodle: who answered what."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..tables.formats import read_cells
from ..tables.frame import find_frame, tidy
from ..tables.header import reach, start_of
from ..tables.limits import SPARE_LINES
from ..tables.reading import Cells, Frame, Reading
from ..tables.table import find_column
from ..wording import InputError, Message
from .headings import heading
from .record import Entry
from .settings import MarkingSettings
from .subject import question_name

MOST_STUDENTS = 2_000
MOST_LINES = 10_000  # some students hand in more than once
LEFT_BLANK = ("", "-", "(空)", "(跳过)", "未作答", "未填写")
OF_A_HEADER = ("variant", "question", "answer")
MICROSOFT_FORMS = {"completion time", "完成时间"}
VARIANT_NUMBER = re.compile(r"(?:v|variant|no\.?|#|第)? ?(\d{1,6})(?:[.,]0*)? ?[份号]?")
# The heading of a question in Moodle, and the name of one that an earlier release wrote.
VARIANT_TITLE = re.compile(r"(?:variant|tree worksheet|决策树作业) (\d{2,3})\b|第 (\d{2,3}) 份")
# Moodle puts a cloze question's answers in one cell: "part 1: 0.918; part 2: …", in any language.
PARTS = re.compile(r"([^\d;:]{1,20})1([^\d;:]{0,4}:).*; ?(?:\1)2\2.*")


@dataclass(frozen=True)
class Response:
    """One line. `identity` tells students apart, and `student` is how the marks name them."""

    line: int
    identity: str
    student: str
    time: str
    variant_text: str
    variant: int | None
    answers: Sequence[str]


class Responses(NamedTuple):
    """`columns` are the headings taken for the student, the variant and the first answer."""

    lines: list[Response]
    columns: dict[str, list[str]]
    notices: list[Message]


def frame_in(data: bytes, reading: Reading) -> Frame:
    """A line that stops short has blank answers. One that runs on is pointed out."""
    cells = read_cells(data, reading := reading.but(header=True))
    if len(cells.rows) > MOST_LINES + SPARE_LINES:
        raise InputError("mark.too-many-lines", n=f"{len(cells.rows):,}", most=f"{MOST_LINES:,}")
    notices = list(cells.notices)
    if reading.first_line is None and cells.rows and not reading.transpose:
        start = _header_row(cells, reading)
        reading = reading.but(first_line=cells.lines[start])
        notices += [Message("mark.above-header", lines=cells.lines[:start])] * bool(start)
    widths = dict(zip(cells.lines, map(reach, cells.rows), strict=True))
    most = max(widths.values(), default=0)
    even = [(row + [""] * most)[:most] for row in cells.rows]
    frame = find_frame(replace(cells, rows=even, notices=()), reading)
    if reading.transpose:
        return replace(frame, notices=(*notices, *frame.notices))
    if longer := [line for line in frame.lines if widths[line] > widths[frame.header_line or line]]:
        notices.append(Message("mark.runs-on", lines=longer))
    read = {*frame.lines}
    below = (line for line in cells.lines if line > (frame.header_line or 0) and widths[line])
    if passed := [line for line in below if line not in read]:
        notices.append(Message("mark.not-responses", lines=passed))
    return replace(frame, notices=tuple(notices))


def _header_row(cells: Cells, reading: Reading) -> int:
    def is_header(row: Sequence[str]) -> bool:
        roles = {heading(tidy(cell[:200])).role for cell in row if not cell.isdecimal()}
        return len(roles - {"", "numbered"}) > 1 and not roles.isdisjoint(OF_A_HEADER)

    rows = enumerate(cells.rows[:SPARE_LINES])
    return next((i for i, row in rows if is_header(row)), start_of(cells, reading))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _filled(text: str) -> str:
    return "" if _folded(text) in LEFT_BLANK else text


def responses_in(frame: Frame, record: Mapping[int, Entry], settings: MarkingSettings) -> Responses:
    sheet = _Sheet(frame, record, settings)
    students, identities = sheet.students()
    variants = sheet.variants()
    answers = sheet.answers()
    if (n := len({*identities} - {""})) > MOST_STUDENTS:
        raise InputError("mark.too-many", n=f"{n:,}", most=f"{MOST_STUDENTS:,}")
    numbers = {text: sheet.variant_in(text) for text in set(variants)}
    each = zip(frame.lines, identities, students, sheet.times(), variants, answers, strict=True)
    lines = [
        Response(line, identity, student, time, variant, numbers[variant], given)
        for line, identity, student, time, variant, given in each
    ]
    columns = {role: [frame.names[j] for j in taken] for role, taken in sheet.taken.items()}
    return Responses(lines, columns, sheet.notices)


class _Sheet:
    """Finds each thing among the columns, and notes those that it has `taken`."""

    def __init__(self, frame: Frame, record: Mapping[int, Entry], given: MarkingSettings) -> None:
        self.frame = frame
        self.record = record
        self.given = given
        self.headings = list(map(heading, frame.names))
        self.taken: dict[str, list[int]] = {}
        self.notices = list(frame.notices)
        self.n_questions = max(entry.n_questions for entry in record.values())
        self.tables = {n: entry.tables_run_together for n, entry in record.items()}

    def _named(self, flag: str) -> list[int]:
        name = self.given[flag]
        return [] if name is None else [find_column(self.frame.names, name)]

    def _headed(self, role: str) -> list[int]:
        """The likeliest first, and last any that no one has filled in."""
        found = [j for j, each in enumerate(self.headings) if each.role == role]
        return sorted(found, key=lambda j: (not any(self._cells(j)), self.headings[j].rank, -j))

    def _cells(self, column: int) -> list[str]:
        return list(map(_filled, self.frame.columns[column]))

    def _joined(self, columns: Sequence[int]) -> list[str]:
        cells = zip([""] * len(self.frame), *map(self._cells, columns), strict=True)
        return [" ".join(filter(None, parts)) for parts in cells]

    def _unsettled(self, flag: str) -> InputError:
        last = question_name(self.n_questions - 1)
        return InputError(f"mark.which-{flag}", names=list(self.frame.names), last=last)

    def students(self) -> tuple[list[str], list[str]]:
        """An id tells namesakes apart; failing that, an address."""
        is_microsoft = MICROSOFT_FORMS & {*map(_folded, self.frame.names)}
        ids = [j for j in self._headed("id") if not (is_microsoft and self.headings[j].is_bare_id)]
        own = self._headed("student")[:1]
        names = own or sorted(self._headed("name-part")) or self._headed("name")[:1]
        emails = self._headed("email")[:1]
        if named := self._named("student"):
            ids, names, emails = named, [], []
        if not (ids or names or emails):
            raise self._unsettled("student")
        self.taken["student"] = [*ids[:1], *names] or emails
        students, identities = [], []
        for id_, name, email in zip(*map(self._joined, (ids[:1], names, emails)), strict=True):
            number = id_ or (email if "@" in email else "")
            students.append(f"{number} {name}".strip())
            identities.append("".join(_folded(number or name).split()))
        return students, identities

    def times(self) -> list[str]:
        return self._joined(self._headed("time")[:1])

    def variants(self) -> list[str]:
        """Moodle has no such column, but it can show the question that each student was given."""
        showing = (j for j, cells in enumerate(self.frame.columns) if self._shows_variants(cells))
        columns = self._named("variant") or self._headed("variant") or list(showing)
        self.taken["variant"] = columns[:1]
        if columns:
            return self._cells(columns[0])
        if len(self.record) == 1:
            return [str(*self.record)] * len(self.frame)
        raise self._unsettled("question-text" if self._of_parts() else "variant")

    def _shows_variants(self, cells: Sequence[str]) -> bool:
        some = [cell for cell in cells if _filled(cell)][:5]
        return any(map(self._variant_shown, some))

    def variant_in(self, text: str) -> int | None:
        found = VARIANT_NUMBER.fullmatch(_folded(text))
        return int(found[1]) if found else self._variant_shown(text)

    def _variant_shown(self, text: str) -> int | None:
        if found := VARIANT_TITLE.search(_folded(text)):
            return int(found[1] or found[2])
        squeezed = "".join(text.split())
        return next((n for n, table in self.tables.items() if table in squeezed), None)

    def answers(self) -> list[Sequence[str]]:
        named = self._named("questions")
        after = self.taken["variant"][:1] or [-1]
        of_parts = sorted(self._of_parts(), key=lambda j: j < after[0])
        if cloze := [j for j in of_parts if named in ([], [j])][:1]:
            self.taken["questions"] = cloze
            return [self._parts(cell) for cell in self.frame.columns[cloze[0]]]
        columns = self._following(named[0]) if named else self._by_heading()
        if not columns:
            raise self._unsettled("questions")
        self.taken["questions"] = [columns[min(columns)]]
        positions = range(self.n_questions)
        if absent := [question_name(q) for q in positions if q not in columns]:
            self.notices.append(Message("mark.absent", names=absent))
        blank = [""] * len(self.frame)
        given = (self.frame.columns[columns[q]] if q in columns else blank for q in positions)
        return [[c if c == "-" else _filled(c) for c in line] for line in zip(*given, strict=True)]

    def _free(self) -> list[int]:
        taken = {j for columns in self.taken.values() for j in columns}
        return [j for j in range(len(self.headings)) if j not in taken]

    def _following(self, first: int) -> dict[int, int]:
        return dict(enumerate([j for j in self._free() if j >= first][: self.n_questions]))

    def _by_heading(self) -> dict[int, int]:
        """By each question's position. A form's own numbers do, if there is one for each."""
        roles = {j: self.headings[j].role for j in self._free()}
        role = "answer" if "answer" in roles.values() else "question"
        headed = [j for j in roles if roles[j] == role]
        in_order = [j for j in roles if roles[j] in (role, "numbered")]
        ranks = [self.headings[j].rank for j in in_order]
        if len(in_order) == self.n_questions and ranks == [*range(ranks[0], ranks[-1] + 1)]:
            return dict(enumerate(in_order))
        columns: dict[int, int] = {}
        for j in headed:
            if 1 <= self.headings[j].rank <= self.n_questions:
                columns.setdefault(self.headings[j].rank - 1, j)
        if spare := [self.frame.names[j] for j in headed if j not in columns.values()]:
            self.notices.append(Message("mark.spare", names=spare))
        return columns

    def _of_parts(self) -> list[int]:
        """The column of right answers looks the same, and is no one's."""
        return [
            j
            for j, cells in enumerate(self.frame.columns)
            if self.headings[j].role != "key" and any(map(PARTS.fullmatch, cells))
        ]

    def _parts(self, cell: str) -> list[str]:
        if not (found := PARTS.fullmatch(cell)):
            return [""] * self.n_questions
        label = rf"(?:^|; ?){re.escape(found[1])}\d+{re.escape(found[2])}"
        return [part.strip() for part in re.split(label, cell)[1:]] + [""] * self.n_questions
