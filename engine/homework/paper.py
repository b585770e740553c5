"""A paper: a list of questions, each with its kind and its points. Its file is TOML."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

import tomli_w

from ..practice import worksheet
from ..practice.draw import Recipe
from ..settings.kinds import read_one_of, read_whole
from ..settings.setting import DECLARED, flag_of
from ..spelling.lists import read_list, write_list
from ..spelling.numbers import number, plain
from ..tables.builtin import Builtin
from ..tables.formats.toml_file import check_keys, read_toml
from ..tables.reading import Reading
from ..tables.table import Table
from ..wording import InputError, Voice
from .order import Homework, Order, homework_of, of_rounds, on_paper, order_of
from .record import MOST_POINTS, MOST_PROBLEMS
from .short import SHORT
from .variants import KINDS

FORMAT_VERSION = 1
MOST_BYTES = 50_000
MOST_TITLE = 200
FULL_POINTS = 8  # with fewer, a table is as small as it can be, and an ensemble has two rounds
BOOSTING_TABLE = "lihang-table-8.2"
# Each question has a stream of its own, far from that of any worksheet.
FIRST_SEED = 10**12

Tables = Callable[[str, Reading], tuple[Table, Builtin | None]]  # opens one that a question names


@dataclass(frozen=True)
class PaperQuestion:
    """`flags` are those of `worksheet`."""

    kind: str
    points: Fraction
    flags: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Paper:
    title: str
    questions: Sequence[PaperQuestion]

    def toml(self) -> str:
        text = tomli_w.dumps({"format": FORMAT_VERSION, "title": self.title})
        for question in self.questions:
            points = question.points
            given = {"kind": question.kind, "points": float(points) if points % 1 else int(points)}
            text += "\n[[question]]\n" + tomli_w.dumps(given | dict(question.flags))
        return text


def flags_of(kind: str) -> list[str]:
    """Those that a question of this kind takes."""
    if kind in SHORT:
        return ["book", "rows", *SHORT[kind].takes]
    own = [] if kind == "grow" else of_rounds()
    return ["table", "rows", "with", "original", *on_paper(), *own, *Reading.declared]


def read_points(text: str) -> Fraction:
    if not 0.01 <= (value := number(text.strip())) <= MOST_POINTS or "%" in text:
        raise InputError("paper.bad-points", value=text[:40], most=MOST_POINTS)
    return Fraction(f"{value:.2f}")


def read_paper(data: bytes) -> Paper:
    content = read_toml(data, MOST_BYTES, FORMAT_VERSION)
    check_keys(content, ["title", "question"])
    listed = content.get("question")
    if not (isinstance(listed, list) and all(isinstance(each, dict) for each in listed)):
        raise InputError("paper.no-questions")
    if len(listed) > MOST_PROBLEMS:
        raise InputError("paper.too-many", most=MOST_PROBLEMS)
    questions = []
    for n, each in enumerate(listed, 1):
        try:
            questions.append(_question({flag_of(key): value for key, value in each.items()}))
        except InputError as error:
            raise InputError("paper.in-question", n=n, why=error.message) from None
    title = "".join(c if c.isprintable() else " " for c in str(content.get("title", "")))
    return Paper(" ".join(title.split())[:MOST_TITLE], questions)


def _question(given: dict[str, object]) -> PaperQuestion:
    def spelled(value: object) -> str:
        if isinstance(value, bool):
            return "1" if value else "0"
        if isinstance(value, list):
            return write_list(map(str, value))
        return value if isinstance(value, str) else plain(value)

    flags = {flag: spelled(value) for flag, value in given.items()}
    kind = flags.pop("kind", "").strip().lower()
    if kind not in KINDS:
        raise InputError("paper.bad-kind", value=kind[:40], allowed=list(KINDS))
    points = read_points(flags.pop("points", ""))
    if idle := [flag[:40] for flag in flags if flag not in flags_of(kind)]:
        raise InputError("paper.not-taken", names=idle, kind=kind)
    return PaperQuestion(kind, points, flags)


def homework_from(paper: Paper, flags: Mapping[str, str], say: Voice, tables: Tables) -> Homework:
    """Of the `flags` that say what to ask, only `book` is the whole paper's."""
    if not paper.questions:
        raise InputError("paper.no-questions")
    shared = {flag: flags[flag] for flag in ("seed", "book") if flag in flags}
    orders = []
    for n, question in enumerate(paper.questions, 1):
        try:
            orders.append(_order(question, n, shared, say, tables))
        except InputError as error:
            raise InputError("paper.in-question", n=n, why=error.message) from None
    title = paper.title or orders[0].say("paper.untitled")
    return replace(homework_of(flags, orders), title=title, paper=paper.toml())


def _order(
    question: PaperQuestion, n: int, shared: Mapping[str, str], say: Voice, tables: Tables
) -> Order:
    if question.kind in SHORT:
        return short_order(question, n, shared, say)
    return _placed(_long(question, {**shared, **question.flags}, say, tables), question, n)


def _placed(order: Order, question: PaperQuestion, n: int) -> Order:
    seed = FIRST_SEED + order.seed * 100 + n
    return replace(order, kind=question.kind, seed=seed, points=question.points)


def short_order(question: PaperQuestion, n: int, shared: Mapping[str, str], say: Voice) -> Order:
    """For the nth question of a paper."""
    kind = SHORT[question.kind]
    flags = {**kind.assumed(question.flags), **shared, **question.flags}
    for flag in (flag for flag in kind.allowed if flag in flags):
        read_one_of(flag, DECLARED[flag].read(flags[flag]), kind.allowed[flag])
    usual = str(kind.rows_for(question.points))
    rows = read_whole("rows", flags.pop("rows", usual), kind.rows[0], kind.rows[-1])
    order = order_of(flags, say)
    request = Recipe(order.request.algorithm, rows, book=order.request.book)
    return _placed(replace(order, request=request), question, n)


def _long(question: PaperQuestion, flags: dict[str, str], say: Voice, tables: Tables) -> Order:
    assumed = {"table": BOOSTING_TABLE} if question.kind == "boosting" else {}
    if question.points < FULL_POINTS and question.kind != "grow":
        assumed["rounds"] = "2"
    if question.points < FULL_POINTS and "table" not in assumed | flags:
        assumed["rows"] = str(worksheet.fewest_rows(frozenset(read_list(flags.get("with", "")))))
    flags = assumed | flags | ({} if question.kind == "grow" else {"method": question.kind})
    if "table" not in flags:
        return order_of(flags, say)
    return order_of(flags, say, *tables(flags["table"], Reading().with_options(flags)))
