"""Columns that only tell the rows apart. As attributes they would win every split."""

from __future__ import annotations

import re

import numpy as np

from ..wording import InputError, Message
from .columns import TextColumn
from .limits import MOST_CATEGORIES
from .reading import Frame, Reading, Role
from .scales import Scale
from .table import Bools, Floats

ID_NAME = re.compile(
    r"(?i:id|no\.?|#|day|index|idx|rid|tid|row|example|instance|unnamed: 0(\.\d)?|.*[ _.-]id)"
    r"|.*[a-z](Id|ID)|.*(编号|序号|編號|序號|学号|[^\x00-\x7f](?i:id))|样本|样例"
)
# Above 1, 2, 3, … these leave no doubt, though above other values they may be attributes.
ROW_NAME = re.compile(
    r"(?i:i|nr\.?|n[°º]|№|num(ber|ero|éro)?|número|nummer|s/?n|s\.? ?no\.?|obs(ervation)?|case"
    r"|sample|record|item|object|point|person|patient|customer|student|user|.*[ _](no\.?|number|#))"
    r"|.*[号號]|序列|实例|记录|樣本|番号|번호"
)
PANDAS_INDEX = ("index", "Unnamed: 0")
COORDINATE = re.compile(r"x|[xX][_ ]?(1|₁|\(1\))")
FEWEST_NAMES = 5  # in fewer rows, an ordinary attribute may well differ in each
FEWEST_ROW_NUMBERS = 6
MOST_SLIPS_SHARE = 0.05


def settle_ids(
    frame: Frame,
    columns: list[TextColumn],
    roles: list[Role | None],
    reading: Reading,
    classed: Bools,
) -> list[Message]:
    """Gives one column the role of id, and leaves out any more that are like it.

    Only rows with a class are evidence, and so not a note under the table.
    """
    if "id" in roles and (trouble := _repeated_ids(columns[roles.index("id")], classed)):
        raise InputError("table.id-not-unique", **trouble)
    notices: list[Message] = []
    free = [i for i, role in enumerate(roles) if role is None]
    index = [i for i in free if frame.roles.get(frame.names[i]) == "id"]
    has_yes = "yes" in map(str.casefold, frame.names)  # beside which, No is an answer
    named = [i for i in free if ID_NAME.fullmatch(frame.names[i])]
    named = [i for i in named if not (has_yes and frame.names[i].casefold() == "no")]

    def is_last_attribute() -> bool:
        return sum(role in (None, "categorical", "numeric") for role in roles) == 1

    named.sort(key=lambda i: frame.names[i] in PANDAS_INDEX)
    for i in dict.fromkeys([*named, *index]):
        column, trouble = columns[i], _repeated_ids(columns[i], classed)
        is_mostly_distinct = len(column.labels) >= (0.5 if i in index else 0.75) * classed.sum()
        if trouble and is_mostly_distinct and not reading.no_id:
            roles[i] = "dropped"
            notices.append(
                Message("table.ids-repeat", **trouble, remedy=_as_attribute(column, reading))
            )
        elif not trouble and "id" not in roles:
            roles[i] = "id"
            if i in index and column.name == "A1" and not column.counts_up(classed):
                notices.append(Message("table.index", remedy=_as_attribute(column, reading)))
        elif not trouble and not is_last_attribute():
            roles[i] = "dropped"
            remedy = _as_attribute(column, reading)
            notices.append(Message("table.second-id", name=column.name, remedy=remedy))
    first = next((i for i, role in enumerate(roles) if i not in index and role != "target"), 0)
    for i in {0, first}:
        is_likely = i == 0 or ROW_NAME.fullmatch(frame.names[i])
        if is_likely and roles[i] is None and not is_last_attribute():
            roles[i], told = _as_row_numbers(
                frame, columns[i], classed, reading, has_id="id" in roles
            )
            notices += told
    if reading.no_id and "id" in roles:
        roles[roles.index("id")] = "categorical"
        return [
            message for message in notices if message.key not in ("table.index", "table.counts-up")
        ]
    return notices


def _as_row_numbers(
    frame: Frame, column: TextColumn, classed: Bools, reading: Reading, *, has_id: bool
) -> tuple[Role | None, list[Message]]:
    """Under a name that does not settle it, the learner is asked."""
    name, values = column.name, column.values[classed]
    is_named = ROW_NAME.fullmatch(name) or not frame.has_names
    restore = _as_attribute(column, reading)
    if COORDINATE.fullmatch(name) or column.scale != Scale():
        return None, []
    if column.counts_up(classed) and not has_id:
        return "id", [] if is_named else [Message("table.counts-up", name=name, remedy=restore)]
    slips = _slips(values)
    if slips is None:
        return None, []
    if not is_named:
        return None, [
            Message("table.maybe-row-numbers", name=name, remedy=reading.also("drop", name))
        ]
    if not slips:
        return "dropped", [Message("table.second-id", name=name, remedy=restore)]
    line = column.lines[np.flatnonzero(classed)[slips[0]]]
    role: Role = "dropped" if has_id or _repeated_ids(column, classed) else "id"
    return role, [Message("table.row-numbers", name=name, line=line, remedy=restore)]


def _slips(values: Floats) -> list[int] | None:
    """Where a count of the rows is mistyped, or skips or repeats. None if it is no such count.

    >>> [_slips(np.array(v)) for v in ([1, 2, 3, 3, 5, 6], [1, 2, 4, 5, 6, 7], [1, 2, 4, 8, 9, 9])]
    [[3], [2], None]
    """
    if len(values) < FEWEST_ROW_NUMBERS or not np.isfinite(values).sum() >= len(values) / 2:
        return None
    places = np.arange(len(values))
    ways = [np.flatnonzero(values != places + first) for first in (0, 1)]
    if values[0] in (0, 1):
        with np.errstate(invalid="ignore", over="ignore"):
            ways.append(np.flatnonzero(np.diff(values) != 1) + 1)
    fewest = min(ways, key=len)
    if len(fewest) <= max(1, MOST_SLIPS_SHARE * len(values)):
        return list(fewest.tolist())
    is_shuffled = any(np.array_equal(np.sort(values), places + first) for first in (0, 1))
    return list(ways[1].tolist()) if is_shuffled and len(values) > 2 * FEWEST_ROW_NUMBERS else None


def _as_attribute(column: TextColumn, reading: Reading) -> dict[str, str]:
    if column.looks_numeric:
        return reading.also("numeric", column.name)
    return reading.also("categorical", column.name) if len(column.labels) <= MOST_CATEGORIES else {}


def _repeated_ids(column: TextColumn, among: Bools) -> dict[str, object]:
    """Empty if every row has an id of its own."""
    rows = np.flatnonzero(among)
    codes = column.codes[rows]
    shared = np.bincount(codes + 1)[codes + 1] > 1
    faulty = rows[shared | ~column.known[rows]]
    if len(faulty) == 0:
        return {}
    return {"name": column.name, "lines": [column.lines[row] for row in faulty[:20]]}


def as_names(column: TextColumn, reading: Reading) -> list[Message]:
    """Why this text is left out, if it differs in every row or nearly so."""
    distinct, rows = len(column.labels), len(column.codes)
    if distinct < FEWEST_NAMES or distinct < min(rows - 1, 0.8 * rows):
        return []
    key = "table.names-left-out" if column.all_differ else "table.nearly-names"
    told = Message(key, name=column.name, remedy=_as_attribute(column, reading))
    return [*column.slips_in_categories(), told]
