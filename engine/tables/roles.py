"""Which column is the id, which the target, and which are attributes of what type."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..wording import InputError, Message
from .columns import TextColumn
from .limits import MOST_CATEGORIES
from .reading import Frame, Reading, Role
from .table import Bools, Column, Floats, Table, find_column
from .weights import by_class, weights_in

ID_NAME = re.compile(
    r"(?i:id|no\.?|#|day|index|idx|rid|tid|row|example|instance|unnamed: 0|.*[ _.-]id)"
    r"|.*[a-z](Id|ID)|.*(编号|序号|編號|序號|学号|[^\x00-\x7f](?i:id))|样本|样例"
)
FEWEST_ROWS_FOR_NAMES = 5  # in fewer rows, an ordinary attribute may well differ in each
MOST_CODE_VALUES = 6


@dataclass(frozen=True, eq=False)
class TypedTable:
    """A table, the role of each column of its frame, and what the learner should know."""

    table: Table
    roles: tuple[Role, ...]
    notices: tuple[Message, ...]
    coded: tuple[str, ...]  # numeric attributes such as 0, 1, 2, which may stand for categories


def assign_roles(frame: Frame, reading: Reading) -> TypedTable:
    if len(frame.names) < 2:
        raise InputError("table.one-column")
    notices: list[Message] = []
    roles, columns = _chosen_roles(frame, reading), _text_columns(frame, reading)
    target, weights = _target(roles), _weights(frame, columns, roles, reading)
    id_column = _id_column(frame, columns, roles, reading, notices)
    if id_column is not None:
        roles[id_column] = "categorical" if reading.no_id else "id"
    labelled = "id" in roles
    ids = list(frame.columns[roles.index("id")] if labelled else map(str, range(1, len(frame) + 1)))
    without = ~columns[target].known
    if without.all():
        raise InputError("table.empty-target", name=frame.names[target])
    unclassed: dict[str, Floats] = {}
    if without.any():
        unclassed = {c.name: np.append(c.numbers, np.nan)[c.codes[without]] for c in columns}
        lines = [frame.lines[row] for row in np.flatnonzero(without).tolist()]
        notices.append(Message("table.no-class", name=frame.names[target], lines=lines))
    staying = np.flatnonzero(~without & weights.any(axis=1)).tolist()
    if not staying:
        raise InputError("table.no-weight")
    if len(staying) < len(frame):  # values are ordered by first appearance among those that stay
        kept = tuple([column[row] for row in staying] for column in frame.columns)
        frame = replace(frame, columns=kept, lines=[frame.lines[row] for row in staying])
        columns, ids = _text_columns(frame, reading), [ids[row] for row in staying]

    _settle_decimal_mark(columns, notices)
    settled = [
        role or _natural_role(frame, column, notices)
        for role, column in zip(roles, columns, strict=True)
    ]
    attributes = tuple(
        _attribute(frame, column, role, notices)
        for column, role in zip(columns, settled, strict=True)
        if role in ("categorical", "numeric")
    )
    if not attributes:
        pairs = zip(frame.names, settled, strict=True)
        why = [Message(f"table.is-{role}", name=name) for name, role in pairs]
        raise InputError("table.no-attribute", why=why)

    goal = columns[target]
    table = Table(
        ids,
        frame.names[settled.index("id")] if labelled else None,
        attributes,
        goal.categorical(_declared_values(frame, goal.name)),
        goal.numbers[goal.codes] if goal.all_numbers else None,
        tuple(unclassed[column.name] for column in attributes if unclassed),
        weights=weights[staying, 0] if "weight" in roles else None,
    )
    if "count" in roles:
        names = [frame.names[i] for i in _counted(frame, reading)]
        table = by_class(table, names, weights[staying])
    else:
        notices += _about_target(goal, reading)
    coded = tuple(c.name for c in attributes if _is_coded(c) and c.name not in reading.numeric)
    return TypedTable(table, tuple(settled), tuple(notices), coded)


def _target(roles: Sequence[Role | None]) -> int:
    """Where the classes are counted in columns, the first of those stands in for it."""
    return roles.index("count" if "count" in roles else "target")


def _counted(frame: Frame, reading: Reading) -> list[int]:
    return list(dict.fromkeys(find_column(frame.names, name) for name in reading.class_counts))


def _weights(
    frame: Frame, columns: list[TextColumn], roles: list[Role | None], reading: Reading
) -> Floats:
    """`[i, k]`: row i's count of each class; or its weight, which is 1 unless a column has it."""
    weights = np.ones((len(frame), 1))
    for which in (
        _counted(frame, reading),
        [i for i, role in enumerate(roles) if role == "weight"],
    ):
        if which:
            weights = (
                weights * np.array([weights_in(columns[i], frame.columns[i]) for i in which]).T
            )
    return weights


def _about_target(goal: TextColumn, reading: Reading) -> list[Message]:
    said = goal.slips_in_categories()
    if len(goal.labels) == 1:
        said.append(Message("table.one-class", name=goal.name))
    elif reading.target is None and goal.all_differ and ID_NAME.fullmatch(goal.name):
        said.append(Message("table.target-is-id", name=goal.name))
    return said


def with_role(
    reading: Reading,
    names: Sequence[str],
    roles: Sequence[Role] | None,
    name: str,
    role: Role | None,
) -> Reading:
    """One column's role changed. `roles` are the present ones, if the table could be read."""
    changed = reading.renamed({name: None})
    if roles is not None and "target" in roles and role != "count":
        target = names[roles.index("target")]
        if target != name:
            changed = replace(changed, target=target)
        elif role in ("categorical", "numeric"):  # so the last of the other attributes is it now
            others = [
                n for n, r in zip(names, roles, strict=True) if r in ("categorical", "numeric")
            ]
            changed = replace(changed, target=others[-1])
    match role:
        case "target":
            return replace(changed, target=name, class_counts=())
        case "weight":
            return replace(changed, weight=name)
        case "count":
            return replace(changed, target=None, class_counts=(*changed.class_counts, name))
        case "id":
            return replace(changed, id=name, no_id=False)
        case "dropped":
            return replace(changed, drop=(*changed.drop, name))
        case "categorical":
            return replace(changed, categorical=(*changed.categorical, name))
        case "numeric":
            return replace(changed, numeric=(*changed.numeric, name))
    return changed


def _text_columns(frame: Frame, reading: Reading) -> list[TextColumn]:
    """A declared value is a value, even if it is spelled like a mark for missing."""
    declared = replace(reading, missing=reading.missing or ())
    return [
        TextColumn(name, cells, frame.lines, declared if _declared_values(frame, name) else reading)
        for name, cells in zip(frame.names, frame.columns, strict=True)
    ]


def _chosen_roles(frame: Frame, reading: Reading) -> list[Role | None]:
    """The roles that the learner gave. The target is the last column that is free to be one."""
    roles: list[Role | None] = [None] * len(frame.names)
    given: tuple[tuple[Role, tuple[str, ...]], ...] = (
        ("numeric", reading.numeric),
        ("categorical", reading.categorical),
        ("dropped", reading.drop),
        ("count", reading.class_counts),
        ("weight", () if reading.weight is None else (reading.weight,)),
        ("id", () if reading.id is None else (reading.id,)),
    )
    for role, names in given:
        for name in names:
            roles[find_column(frame.names, name)] = role
    if "count" in roles:
        if reading.target is not None:
            raise InputError("table.counts-and-target", name=reading.target)
        return roles
    free = [i for i, role in enumerate(roles) if role not in ("dropped", "id", "weight")]
    if reading.target is None and not free:
        raise InputError("table.nothing-left")
    target = free[-1] if reading.target is None else find_column(frame.names, reading.target)
    if target not in free:
        raise InputError("table.target-taken", name=frame.names[target])
    roles[target] = "target"
    return roles


def _id_column(
    frame: Frame,
    columns: list[TextColumn],
    roles: list[Role | None],
    reading: Reading,
    notices: list[Message],
) -> int | None:
    """Rows with no class, such as a note under the table, are no evidence either way."""
    classed = columns[_target(roles)].known
    if "id" in roles:
        chosen = roles.index("id")
        if trouble := _repeated_ids(columns[chosen], classed):
            raise InputError("table.id-not-unique", **trouble)
        return chosen
    free = [i for i, role in enumerate(roles) if role is None]
    for i in free:
        if ID_NAME.fullmatch(frame.names[i]):
            trouble = _repeated_ids(columns[i], classed)
            if not trouble:
                return i
            if len(columns[i].labels) >= 0.75 * classed.sum() and not reading.no_id:
                notices.append(Message("table.ids-repeat", **trouble))
                roles[i] = "dropped"
                return None
    another_remains = any(role in (None, "categorical", "numeric") for role in roles[1:])
    if 0 in free and another_remains and columns[0].counts_up(classed):
        return 0
    return None


def _repeated_ids(column: TextColumn, among: Bools) -> dict[str, object]:
    """Empty if every row has an id of its own."""
    rows = np.flatnonzero(among)
    codes = column.codes[rows]
    shared = np.bincount(codes + 1)[codes + 1] > 1
    faulty = rows[shared | ~column.known[rows]]
    if len(faulty) == 0:
        return {}
    return {"name": column.name, "lines": [column.lines[row] for row in faulty[:20]]}


def _settle_decimal_mark(columns: list[TextColumn], notices: list[Message]) -> None:
    """A column of 1,234 and 5,678 follows the other columns; failing that, it is pointed out."""
    proved = next((column.decimal for column in columns if column.decimal), None)
    for column in columns:
        if column.decimal is None and column.doubtful_number:
            column.settle_decimal(proved or ".")
            if proved is None:
                cell = column.doubtful_number
                notices.append(Message("table.comma-doubtful", name=column.name, cell=cell))


def _natural_role(frame: Frame, column: TextColumn, notices: list[Message]) -> Role:
    declared = frame.declared.get(column.name)
    if isinstance(declared, tuple):
        return "categorical"
    if declared == "numeric" or (declared is None and column.looks_numeric):
        return "numeric"
    if column.all_differ and len(frame) >= FEWEST_ROWS_FOR_NAMES:
        notices += column.slips_in_categories()
        notices.append(Message("table.names-left-out", name=column.name))
        return "dropped"
    return "categorical"


def _attribute(frame: Frame, column: TextColumn, role: Role, notices: list[Message]) -> Column:
    if role == "numeric":
        if column.labels and len(column.word_rows) == column.known.sum():
            raise InputError("table.not-numbers", name=column.name, word=column.labels[0])
        notices += column.slips_in_numbers()
        return column.numeric()
    if len(column.labels) > MOST_CATEGORIES:
        raise InputError(
            "table.too-many-values", name=column.name, n=len(column.labels), most=MOST_CATEGORIES
        )
    notices += column.slips_in_categories()
    return column.categorical(_declared_values(frame, column.name))


def _declared_values(frame: Frame, name: str) -> tuple[str, ...]:
    declared = frame.declared.get(name)
    return declared if isinstance(declared, tuple) else ()


def _is_coded(column: Column) -> bool:
    numbers = column.numbers
    return (
        numbers is not None
        and 2 <= len(numbers) <= min(MOST_CODE_VALUES, len(column.codes) / 2)
        and bool(np.isin(numbers, range(-1, 10)).all())
    )
