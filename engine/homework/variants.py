"""Each student's table: an invented one, or a seeded sample of the instructor's own."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from ..practice import worksheet
from ..spelling.lists import write_list
from ..spelling.numbers import number, plain
from ..tables.document import read, typed_frame
from ..tables.reading import Frame, Reading
from ..tables.table import MISSING, Column, Table
from ..wording import InputError, Voice
from .order import Order
from .rounds import SQUARED, Rounds
from .short import SHORT
from .subject import Subject, Variant
from .trees import OneTree

MOST_DRAWS = 400
PATIENCE = 40  # draws, after which the best so far will do
KINDS: dict[str, type[Subject]] = {"grow": OneTree, "adaboost": Rounds, "boosting": Rounds, **SHORT}


def subject_of(variant: Variant, say: Voice) -> Subject:
    return KINDS[variant.kind](variant, say)


def _validation(ids: Sequence[str]) -> dict[str, str]:
    return {"validation": write_list(ids)} if ids else {}


def invented(order: Order, number: int) -> Variant:
    if order.kind in SHORT:
        return SHORT[order.kind].drawn(order, number)
    document, held_out = worksheet.variant(order.request, order.seed, number, order.say)
    return Variant(number, document.frame, order.options | _validation(held_out), order.kind)


def samples(order: Order, table: Table) -> Iterator[Variant]:
    """A variant depends only on those before it, and repeats one only if no other is found.

    It is the first draw as good as the first variant, or else the best of several.
    """
    order, table = _in_shown_words(order, table), table.shown(order.say)
    times_used: dict[frozenset[int], int] = {}
    good_enough = 0
    for n in count(1):
        stream = random.Random(order.seed * 1000 + n)
        found: list[tuple[tuple[int, int], frozenset[int], Variant]] = []
        refusal = InputError("worksheet.no-sample", names=sorted(order.request.features))
        for tries in range(MOST_DRAWS):
            rows = _drawn(stream, len(table), order.request.rows + order.held_out)
            training, held_out = sorted(rows[order.held_out :]), sorted(rows[: order.held_out])
            try:
                variant = _sample(order, table, n, training, held_out)
                subject = subject_of(variant, order.say)
            except InputError as error:  # such as of a sample that has only one class
                refusal = error
                continue
            if order.request.features <= subject.features():
                rank = (times_used.get(key := frozenset(training), 0), subject.faults())
                found.append((rank, key, variant))
            if found and (found[-1][0] <= (0, good_enough) or tries >= PATIENCE):
                break
        if not found:
            raise refusal
        (_, faults), key, variant = min(found, key=lambda each: each[0])
        times_used[key] = times_used.get(key, 0) + 1
        good_enough = faults if n == 1 else good_enough
        yield variant


def _drawn(stream: random.Random, among: int, n: int) -> list[int]:
    """Only `random.random` gives the same stream in every Python."""
    rows: dict[int, None] = {}
    while len(rows) < n:
        rows[int(stream.random() * among)] = None
    return list(rows)


def _in_shown_words(order: Order, table: Table) -> Order:
    """A built-in table may be set in the other language, and two settings name its columns."""
    settings, shown = order.settings, table.shown(order.say)
    if settings.prefer:
        settings = settings.but(prefer=shown.attributes[table.attribute(settings.prefer)].name)
    if words := table.translating(order.say):
        settings = settings.but(ordinal=tuple(map(words.in_order, settings.ordinal)))
    return replace(order, settings=settings)


def _cell(column: Column, row: int) -> str:
    """A number keeps its spelling, unless that needs the rest of its column to be understood."""
    if (code := column.codes[row]) == MISSING:
        return ""
    label = column.labels[code]
    is_plain = column.numbers is None or number(label) == column.numbers[code]
    value = column.by_code.item(code)
    return label if is_plain else column.scale.write(value, plain(value))


def _sample(
    order: Order, table: Table, n: int, training: list[int], held_out: list[int]
) -> Variant:
    rows, say = [*training, *held_out], order.say
    columns = [(table.id_name or say("worksheet.id"), [table.ids[row] for row in rows])]
    columns += [(c.name, [_cell(c, row) for row in rows]) for c in table.attributes]
    if table.weights is not None:
        columns.append((say("worksheet.weight"), list(map(plain, table.weights[rows]))))
    targets = [_cell(table.target, row) for row in rows]
    if table.outcomes is not None and "," in "".join(targets):
        targets = list(map(plain, table.outcomes[rows]))
    names, cells = zip(*columns, (table.target.name, targets), strict=True)
    frame = typed_frame(names, cells)
    reading = _reading(frame, table).options
    validation = _validation(columns[0][1][len(training) :])
    loss = SQUARED if order.kind == "boosting" else {}
    return Variant(n, frame, reading | order.options | loss | validation, order.kind)


def _reading(frame: Frame, table: Table) -> Reading:
    """Its columns keep their roles. They are named only if a few rows would suggest others."""
    kinds = dict(zip(frame.names[1:], (c.is_numeric for c in table.attributes), strict=False))
    usual = Reading(weight=None if table.weights is None else frame.names[-2])
    with suppress(InputError):
        if merged := _merged(frame, read("", frame, usual).table):
            usual = usual.but(keep_apart=merged)
        own, blanks = read("", frame, usual).table, sum(c.count("") for c in frame.columns)
        is_whole = own.id_name and (len(own), own.missing_cells) == (len(frame), blanks)
        if is_whole and {c.name: c.is_numeric for c in own.attributes} == kinds:
            return usual
    numeric, categorical = (tuple(k for k in kinds if kinds[k] is is_) for is_ in (True, False))
    return usual.but(id=frame.names[0], numeric=numeric, categorical=categorical, missing=())


def _merged(frame: Frame, table: Table) -> tuple[str, ...]:
    """The columns in which values that the whole table keeps apart would be taken for one."""
    cells = dict(zip(frame.names, frame.columns, strict=True))
    columns = (c for c in (*table.attributes, table.target) if not c.is_numeric and c.name in cells)
    return tuple(c.name for c in columns if len(c.labels) < len({*cells[c.name]} - {""}))
