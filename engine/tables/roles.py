"""Which column is the id, which the target, and which are attributes of what type."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..wording import InputError, Message
from .columns import TextColumn
from .decimals import settle_decimal_marks
from .distinct import coded
from .doubts import better_class, class_elsewhere, counted_classes, counts_among
from .ids import ID_NAME as ID_NAME
from .ids import as_names, settle_ids
from .limits import MOST_CATEGORIES, MOST_CLASSES
from .reading import Frame, Reading, Role
from .table import Column, Floats, Table, find_column
from .weights import by_class, weights_in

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
    columns = _text_columns(frame, reading)
    notices = settle_decimal_marks(columns, frame.decimal)
    is_open = not (reading.target or reading.class_counts) and _leaves_target_open(frame)
    if is_open and not reading.weight and (counted := counted_classes(columns)):
        frame = replace(frame, roles={**frame.roles, **counted})
    roles = _chosen_roles(frame, reading)
    target, weights = _target(roles), _weights(frame, columns, roles, reading)
    notices += settle_ids(frame, columns, roles, reading, classed=columns[target].known)
    labelled = "id" in roles
    ids = list(frame.columns[roles.index("id")] if labelled else map(str, range(1, len(frame) + 1)))
    offer = better_class(columns, roles) if is_open and "target" in roles else None
    _check_target(columns[target], offer)
    without = ~columns[target].known
    unclassed: dict[str, Floats] = {}
    if without.any():
        unclassed = {c.name: c.values[without] for c in columns}
        lines = [frame.lines[row] for row in np.flatnonzero(without).tolist()]
        notices.append(Message("table.no-class", name=frame.names[target], lines=lines))
    staying = np.flatnonzero(~without & weights.any(axis=1))
    if not len(staying):
        raise InputError("table.no-weight")
    if len(staying) < len(frame):  # values are ordered by first appearance among those that stay
        kept = tuple(coded(column).rows(staying) for column in frame.columns)
        frame = replace(frame, columns=kept, lines=[frame.lines[row] for row in staying.tolist()])
        ids = [ids[row] for row in staying.tolist()]
        columns = _text_columns(frame, reading)
        settle_decimal_marks(columns, frame.decimal)

    for column, role in zip(columns, roles, strict=True):
        if role in (None, "categorical", "target") and not _declared_values(frame, column.name):
            notices += column.merge_spellings()
    settled = _settled(frame, columns, roles, reading, notices)
    attributes = tuple(
        _attribute(frame, column, role, reading, notices)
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
        names = [frame.names[i] for i in _counted(frame, roles, reading)]
        table = by_class(table, names, weights[staying])
        if is_open:
            notices.append(Message("table.counted", names=names))
    elif offer:
        notices.append(offer)
    else:
        notices += _about_target(goal, reading)
        if is_open:
            notices += class_elsewhere(frame, columns, settled)
        if "weight" not in roles:
            notices += counts_among(columns, settled, reading)
    codes = tuple(c.name for c in attributes if _is_coded(c) and c.name not in reading.numeric)
    return TypedTable(table, tuple(settled), tuple(notices), codes)


def _leaves_target_open(frame: Frame) -> bool:
    return {"target", "count"}.isdisjoint(frame.roles.values())


def _check_target(goal: TextColumn, offer: Message | None) -> None:
    """Where no tree can grow on it, the refusal offers the column that is more likely meant."""
    if not goal.labels:
        fault = Message("table.empty-target", name=goal.name)
    elif offer and len(goal.labels) > MOST_CLASSES and not goal.all_numbers:
        fault = Message(
            "setting.many-classes", name=goal.name, n=len(goal.labels), most=MOST_CLASSES
        )
    else:
        return
    if offer is None:
        raise InputError(fault.key, **fault.values)
    raise InputError("table.because", why=offer, what=fault, remedy=offer.remedy)


def _target(roles: Sequence[Role | None]) -> int:
    """Where the classes are counted in columns, the first of those stands in for it."""
    return roles.index("count" if "count" in roles else "target")


def _counted(frame: Frame, roles: Sequence[Role | None], reading: Reading) -> list[int]:
    """In the order in which they were named, if they were."""
    named = dict.fromkeys(find_column(frame.names, name) for name in reading.class_counts)
    return list(named) or [i for i, role in enumerate(roles) if role == "count"]


def _weights(
    frame: Frame, columns: list[TextColumn], roles: list[Role | None], reading: Reading
) -> Floats:
    """`[i, k]`: row i's count of each class; or its weight, which is 1 unless a column has it."""
    weights = np.ones((len(frame), 1))
    for which in (
        _counted(frame, roles, reading),
        [i for i, role in enumerate(roles) if role == "weight"],
    ):
        if which:
            weights = (
                weights * np.array([weights_in(columns[i], frame.columns[i]) for i in which]).T
            )
    return weights


def _about_target(goal: TextColumn, reading: Reading) -> list[Message]:
    notices = goal.slips_in_categories()
    if len(goal.labels) == 1:
        notices.append(Message("table.one-class", name=goal.name))
    elif reading.target is None and goal.all_differ and ID_NAME.fullmatch(goal.name):
        notices.append(Message("table.target-is-id", name=goal.name))
    return notices


def with_role(
    reading: Reading,
    names: Sequence[str],
    roles: Sequence[Role] | None,
    name: str,
    role: Role | None,
) -> Reading:
    """One column's role changed. `roles` are the present ones, if the table could be read."""
    counted = tuple(n for n, r in zip(names, roles or (), strict=False) if r == "count")
    changed = reading.but(class_counts=reading.class_counts or counted).renamed({name: None})
    changed = changed.but(keep_apart=reading.keep_apart)
    if roles is not None and "target" in roles and role != "count":
        target = names[roles.index("target")]
        if target != name:
            changed = changed.but(target=target)
        elif role in ("categorical", "numeric"):  # so the last of the other attributes is it now
            others = [
                n for n, r in zip(names, roles, strict=True) if r in ("categorical", "numeric")
            ]
            changed = changed.but(target=others[-1] if others else name)
    match role:
        case "target":
            return changed.but(target=name, class_counts=())
        case "weight":
            return changed.but(weight=name)
        case "count":
            return changed.but(target=None, class_counts=(*changed.class_counts, name))
        case "id":
            return changed.but(id=name, no_id=False)
        case "dropped":
            return changed.but(drop=(*changed.drop, name))
        case "categorical":
            return changed.but(categorical=(*changed.categorical, name))
        case "numeric":
            return changed.but(numeric=(*changed.numeric, name))
    return changed


def _text_columns(frame: Frame, reading: Reading) -> list[TextColumn]:
    """A declared value is a value, even if it is spelled like a mark for missing."""
    kept_apart = (frame.names[find_column(frame.names, name)] for name in reading.keep_apart)
    marked = (name for name, role in frame.roles.items() if role == "numeric")
    reading = reading.but(keep_apart=tuple(kept_apart), numeric=(*reading.numeric, *marked))
    declared = reading.but(missing=reading.missing or ())
    return [
        TextColumn(name, cells, frame.lines, declared if _declared_values(frame, name) else reading)
        for name, cells in zip(frame.names, frame.columns, strict=True)
    ]


def _chosen_roles(frame: Frame, reading: Reading) -> list[Role | None]:
    """The learner's, and then the file's. Failing both, the last free column is the target."""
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
    target = None if reading.target is None else find_column(frame.names, reading.target)
    marked = [frame.roles.get(name) for name in frame.names]
    for i, own in enumerate(marked):
        if own in ("dropped", "weight") and roles[i] is None and i != target:
            roles[i] = "dropped" if "weight" in roles else own
        if own == "count" and roles[i] is None and target is None and not reading.class_counts:
            roles[i] = own
    if "count" not in roles:
        roles[_chosen_target(frame, roles, target)] = "target"
    elif reading.target is not None:
        raise InputError("table.counts-and-target", name=reading.target)
    for i, own in enumerate(marked):
        if own in ("categorical", "numeric") and roles[i] is None:
            roles[i] = own
    return roles


def _chosen_target(frame: Frame, roles: Sequence[Role | None], target: int | None) -> int:
    marked = [frame.roles.get(name) for name in frame.names]
    free = [i for i, role in enumerate(roles) if role not in ("dropped", "id", "weight")]
    if target is None:
        if not free:
            raise InputError("table.nothing-left")
        target = next((i for i in free if marked[i] == "target" and roles[i] is None), free[-1])
    if target not in free:
        raise InputError("table.target-taken", name=frame.names[target])
    return target


def _settled(
    frame: Frame,
    columns: list[TextColumn],
    roles: list[Role | None],
    reading: Reading,
    notices: list[Message],
) -> list[Role]:
    """A column that has no role yet is an attribute, unless it holds names."""
    is_alone = sum(role in (None, "categorical", "numeric") for role in roles) == 1
    are_counts = "count" in roles or "weight" in roles

    def natural(column: TextColumn) -> Role:
        declared = frame.declared.get(column.name)
        if declared == "numeric" or (declared is None and column.looks_numeric):
            return "numeric"
        # A table of counts may well have one attribute, and a row for each of its values.
        if isinstance(declared, tuple) or (is_alone and (are_counts or not column.all_differ)):
            return "categorical"
        notices.extend(why := as_names(column, reading))
        return "dropped" if why else "categorical"

    return [role or natural(column) for role, column in zip(roles, columns, strict=True)]


def _attribute(
    frame: Frame, column: TextColumn, role: Role, reading: Reading, notices: list[Message]
) -> Column:
    if role == "numeric":
        if column.labels and len(column.word_rows) == column.known.sum():
            raise InputError("table.not-numbers", name=column.name, word=column.labels[0])
        notices += column.slips_in_numbers()
        return column.numeric()
    if len(column.labels) > MOST_CATEGORIES:
        told = {"name": column.name, "n": len(column.labels), "most": MOST_CATEGORIES}
        raise InputError("table.too-many-values", **told, remedy=reading.also("drop", column.name))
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
