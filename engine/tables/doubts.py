"""Signs that a table means something else than it was read as. Each comes with its remedy."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

import numpy as np

from ..spelling.lists import write_list
from ..spelling.numbers import is_number
from ..wording import Message
from .columns import TextColumn
from .ids import FEWEST_NAMES, ID_NAME
from .limits import MOST_CLASSES
from .reading import Frame, Reading, Role

SAMPLED = 60
FEWEST_EXAMPLES = 4
MOST_LEVELS = 20  # of a column in a table of counts
FEWEST_CROSSED_ROWS = 6
FEWEST_MEASUREMENTS = 4
MOST_LIKELY_CLASSES = 30

NUMBERED = re.compile(r"(\D*)(\d{1,6})(\D*)")
CLASS_NAME = re.compile(
    r"(?i:class([ _]?(label|name))?|label|target|outcome|decision|klasse|classe|clase|класс)"
    r"|类别?|分类|标签|标记|目标|類別|分類|標籤|クラス|클래스"
)
ANSWER_NAME = re.compile(r"(?i:y|result)|.*结果|是否.*|.*[?？]")
COUNT_NAME = re.compile(
    r"(?i:counts?|cnt|freq\.?|frequency|cases|instances|anzahl|häufigkeit|effectif|frecuencia"
    r"|(#|no\.?|num(ber)?)[ _]?(of[ _])?(instances|examples|samples|records|rows|cases))"
    r"|人数|人數|计数|频数|频次|(样本|样例|实例|记录)(个?数|数量|量)|計數|頻數|樣本數|度数"
)
MAYBE_COUNT_NAME = re.compile(r"(?i:n|num|number|total)|数量|个数|次数|數量|件数")
WEIGHT_NAME = re.compile(r"(?i:(instance|sample|case|row)[ _]?weights?)|(样本)?权[重值]|權重")
CLASS_VALUE = re.compile(r"(?i:yes|no|pos(itive)?|neg(ative)?)|[+−-]|C[0-9]|[是否正负反]例?")
TOTAL_NAME = re.compile(r"(?i:total|sum|all|n)|[合总總小]计|[合總]計|总数")


def looks_transposed(frame: Frame) -> bool:
    """Names down the first column, and then ids along the top or values alike along each row."""
    examples, height = len(frame.names) - 1, len(frame) + frame.has_names
    if examples < FEWEST_EXAMPLES or height < 2 or frame.declared or frame.is_transposed:
        return False
    rows = [row[:SAMPLED] for row in frame.rows(SAMPLED)]
    names, body = [row[0] for row in rows], [row[1:] for row in rows]
    if (
        len(set(names)) < len(names)
        or any(map(is_number, names))
        or _counts(names[1:][:9], least=3)
    ):
        return False
    if _counts(body[0]) and (body[0][0] in "01" or examples >= height):
        return True
    if examples < height:
        return False
    kinds = [["0" if is_number(cell) else cell for cell in row] for row in body]
    along, down = _unlikeness(kinds), _unlikeness(zip(*kinds, strict=True))
    return along <= 0.8 * down


def _counts(cells: Sequence[str], least: int = FEWEST_EXAMPLES) -> bool:
    """Such as 1, 2, 3, 4 or D1, D2, D3, D4."""
    found = [parts for parts in map(NUMBERED.fullmatch, cells) if parts]
    starts = {(parts[1], int(parts[2]) - i, parts[3]) for i, parts in enumerate(found)}
    return len(found) == len(cells) >= least and len(starts) == 1


def _unlikeness(lines: Iterable[Sequence[str]]) -> float:
    """The chance that two cells of one line differ."""
    alike = [
        sum(math.comb(n, 2) for n in Counter(line).values()) / math.comb(len(line), 2)
        for line in lines
    ]
    return 1 - sum(alike) / len(alike)


def class_elsewhere(
    frame: Frame, columns: list[TextColumn], roles: Sequence[Role]
) -> list[Message]:
    """The last column was taken as the target, with nothing to say that it is one."""
    last = columns[roles.index("target")]
    others = [c for c, r in zip(columns, roles, strict=True) if r in ("categorical", "numeric")]
    if CLASS_NAME.fullmatch(last.name) or ANSWER_NAME.fullmatch(last.name):
        return []
    # Before a yes or a no, such as whether a passenger survived, a Class is an attribute.
    most = 2 if len(last.labels) == 2 else MOST_LIKELY_CLASSES
    likely = [c for c in others if CLASS_NAME.fullmatch(c.name) and len(c.labels) <= most]
    first, rest = others[0], (*others[1:], last)
    are_measured = len(rest) >= FEWEST_MEASUREMENTS and all(c.looks_numeric for c in rest)
    stands_out = are_measured and len(first.labels) < min(MOST_LIKELY_CLASSES, len(last.labels) / 2)
    if first.name in ("y", "Y") or (stands_out and not frame.has_names):
        likely.append(first)
    return [
        Message("table.class-elsewhere", name=c.name, last=last.name, remedy={"target": c.name})
        for c in likely[:1]
    ]


def better_class(columns: list[TextColumn], roles: Sequence[Role | None]) -> Message | None:
    """If the last column, which was taken as the target, cannot be the class and another can."""
    last = columns[roles.index("target")]
    rows, values = len(last.codes), len(last.labels)
    are_names = values > MOST_CLASSES or values >= max(FEWEST_NAMES, 0.8 * rows)
    is_id = last.all_differ and bool(ID_NAME.fullmatch(last.name))
    is_sparse = last.known.sum() < rows / 2
    if not (values < 2 or is_id or is_sparse or (are_names and not last.looks_numeric)):
        return None
    able = [
        column
        for column, role in zip(columns, roles, strict=True)
        if role in (None, "categorical")
        and 2 <= len(column.labels) <= min(MOST_LIKELY_CLASSES, rows / 2)
    ]
    named = [c for c in able if CLASS_NAME.fullmatch(c.name) or ANSWER_NAME.fullmatch(c.name)]
    if not able:
        return None
    name = (named or able)[-1].name
    return Message("table.not-a-class", name=name, last=last.name, remedy={"target": name})


def counted_classes(columns: list[TextColumn]) -> dict[str, Role]:
    """The roles of the last columns, if they can only be counts of classes, and maybe their sum."""
    has_total = bool(TOTAL_NAME.fullmatch(columns[-1].name))
    before = columns[: len(columns) - has_total]
    is_count = (CLASS_VALUE.fullmatch(c.name) and c.all_whole for c in reversed(before))
    start = len(before) - len(list(takewhile(bool, is_count)))
    classes = before[start:]
    others = [c for c in before[:start] if not ID_NAME.fullmatch(c.name)]
    if len(classes) < 2 or not others or not _are_combinations(others):
        return {}
    counts = np.array([c.values for c in classes])
    is_summed = not has_total or np.array_equal(counts.sum(axis=0), columns[-1].values)
    if np.isnan(counts).any() or counts[-1].max() < 2 or not is_summed:
        return {}
    total: dict[str, Role] = {columns[-1].name: "dropped"} if has_total else {}
    return {**dict.fromkeys((c.name for c in classes), "count"), **total}


def counts_among(
    columns: list[TextColumn], roles: Sequence[Role], reading: Reading
) -> list[Message]:
    """A table of counts has a row for each combination of a few values."""
    used = [c for c, role in zip(columns, roles, strict=True) if role != "id"]
    free = [
        c for c in used if c.name not in (*reading.numeric, *reading.categorical, *reading.drop)
    ]
    classes = [c for c in free if CLASS_VALUE.fullmatch(c.name) and c.all_whole]
    others = [c for c in used if c not in classes]
    if len(classes) > 1 and used[-1] in classes and others and _are_combinations(others):
        names = [c.name for c in classes]
        remedy = {"class-counts": write_list(names)}
        return [Message("table.class-counts", names=names, remedy=remedy)]
    used = [c for c, role in zip(columns, roles, strict=True) if role not in ("id", "dropped")]
    return [
        Message("table.counts", name=column.name, remedy={"weight": column.name})
        for column in free
        if len(used) > 2 and column in used and column.name != reading.target
        if _is_count(column, [c for c in used if c is not column], is_last=column is used[-1])
    ][:1]


def _is_count(column: TextColumn, others: list[TextColumn], *, is_last: bool) -> bool:
    if WEIGHT_NAME.fullmatch(column.name):
        return column.all_numbers and bool((column.numbers >= 0).all())
    is_named, may_be = COUNT_NAME.fullmatch(column.name), MAYBE_COUNT_NAME.fullmatch(column.name)
    if not (is_named or may_be or is_last) or not column.all_whole or column.numbers.max() < 2:
        return False
    if is_named:
        return all(len(c.labels) <= MOST_LEVELS for c in others)
    rows, crossed = len(column.codes), math.prod(len(c.labels) for c in others)
    is_varied = len(column.labels) > min(rows / 2, MOST_LEVELS)
    is_crossed = rows >= max(FEWEST_CROSSED_ROWS, (0.25 if may_be else 0.75) * crossed)
    return is_crossed and bool(may_be or is_varied) and _are_combinations(others)


def _are_combinations(columns: list[TextColumn]) -> bool:
    """Of a few values each, and no two rows alike."""
    if any(len(column.labels) > MOST_LEVELS for column in columns):
        return False
    rows = np.array([column.codes for column in columns]).T
    return len(np.unique(rows, axis=0)) == len(rows)
