"""worksheet.json: each variant's tables, flags and questions, which is all that marking needs."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..tables.document import typed_frame
from ..tables.limits import MOST_MEGABYTES
from ..wording import InputError
from .first_format import migrated
from .order import MOST_OWN_ROWS, MOST_VARIANTS
from .subject import Asked, Variant
from .variants import KINDS

NAME = "worksheet.json"
FORMAT_VERSION = 2
MOST_PROBLEMS = 20
MOST_QUESTIONS = 100  # of one problem
MOST_POINTS = 1_000


def points_text(points: Fraction) -> str:
    """
    >>> points_text(Fraction(4)), points_text(Fraction(4, 3))
    ('4', '1.33')
    """
    return f"{float(round(points, 2)):g}"


class Problem(NamedTuple):
    """One table and what is asked about it. Only in a paper does it have `points`."""

    variant: Variant
    asked: Sequence[Asked]
    points: Fraction | None = None

    @property
    def share(self) -> Fraction:
        """What each answer is worth."""
        return Fraction(1) if self.points is None else self.points / len(self.asked)

    def table_file(self, letter: str, *, is_given: bool) -> str:
        """A table that students are not given holds their answers, and is named as the keys are."""
        part = "" if self.points is None else f"-{letter}"
        return f"{self.variant.number:02}-{'table' if is_given else 'key-table'}{part}.csv"


class Entry(NamedTuple):
    """One variant of the homework."""

    number: int
    problems: Sequence[Problem]

    @property
    def n_questions(self) -> int:
        return sum(len(problem.asked) for problem in self.problems)

    @property
    def tables_run_together(self) -> str:
        """Its first table's cells end to end, by which a text that shows it is known."""
        rows = zip(*self.problems[0].variant.frame.columns, strict=True)
        return "".join("".join(cell.split()) or "?" for row in rows for cell in row)


def to_record(entries: Iterable[Entry]) -> bytes:
    def written(problem: Problem) -> dict[str, object]:
        return {
            "kind": problem.variant.kind,
            "points": problem.points and float(problem.points),
            "names": problem.variant.frame.names,
            "columns": problem.variant.frame.columns,
            "flags": problem.variant.options,
            "questions": problem.asked,
        }

    variants = [{"variant": e.number, "problems": list(map(written, e.problems))} for e in entries]
    return json.dumps({"format": FORMAT_VERSION, "variants": variants}, ensure_ascii=False).encode()


def read_record(data: bytes) -> dict[int, Entry]:
    """By variant. `data` is the file itself, or a zip of its folder."""
    try:
        content = json.loads(unzipped(data))
        if content["format"] not in (1, FORMAT_VERSION):
            raise InputError("mark.newer")
        if not 0 < len(content["variants"]) <= MOST_VARIANTS:
            raise InputError("mark.not-a-record")
        read = _entry if content["format"] == FORMAT_VERSION else _entry_of_format_1
        return {entry.number: entry for entry in map(read, content["variants"])}
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError("mark.not-a-record") from None


def unzipped(data: bytes) -> bytes:
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            (name,) = (name for name in archive.namelist() if name.split("/")[-1] == NAME)
            return archive.open(name).read(MOST_MEGABYTES * 2**20)
    except (ValueError, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise InputError("mark.not-a-record") from None


def _entry(each: dict[str, Any]) -> Entry:
    if not 0 < len(each["problems"]) <= MOST_PROBLEMS:
        raise ValueError("not as `to_record` writes it")
    number = int(each["variant"])
    return Entry(number, [_problem(number, problem) for problem in each["problems"]])


def _entry_of_format_1(each: dict[str, Any]) -> Entry:
    kind = each["flags"].get("method", "grow")
    problem = _problem(int(each["variant"]), {**each, "kind": kind, "points": None})
    return Entry(problem.variant.number, [problem._replace(variant=migrated(problem.variant))])


def _problem(number: int, each: dict[str, Any]) -> Problem:
    json.dumps(each, ensure_ascii=False).encode()  # half a surrogate pair is not text
    frame = typed_frame(each["names"], each["columns"])
    asked = [Asked(*map(str, question)) for question in each["questions"]]
    points = None if each["points"] is None else Fraction(str(float(each["points"])))
    is_even = len(frame.names) == len(frame.columns) and len(set(map(len, frame.columns))) == 1
    is_small = len(frame) <= 2 * MOST_OWN_ROWS and 0 < len(asked) <= MOST_QUESTIONS
    is_known = each["kind"] in KINDS and (points is None or 0 < points <= MOST_POINTS)
    if not (is_even and is_small and is_known):
        raise ValueError("not as `to_record` writes it")
    options = {str(flag): str(text) for flag, text in each["flags"].items()}
    return Problem(Variant(number, frame, options, each["kind"]), asked, points)
