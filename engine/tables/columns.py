"""One column of text as categories or as numbers, and what looks like a slip in it."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..spelling.lists import write_list
from ..spelling.numbers import decimal_mark, exact, plain
from ..wording import InputError, Message
from .distinct import Coded, Numerals, coded, picked
from .reading import DEFAULT_MISSING, Reading
from .scales import INFINITE, PER_CENT, Dates, Percent, Scale, scale_of, units_in, within_reach
from .spellings import alike
from .table import MISSING, Bools, Column, Floats, Ints

# Other spellings of the default marks: typed with a Chinese input method, or a program's own.
ALSO_MISSING = ("？", "－", "—", "–", "#N/A", "<NA>", "NaT")
MOST_STRAY_SHARE = 0.05
FEWEST_MEASURED_VALUES = 4
UNSEEN = -2.0  # stands for a category that the table does not have
FLOAT_DIGITS = 15
TWO_CAPITALS = re.compile("[A-Z]{2}")


class TextColumn:
    """A column before its type is settled. Row i holds `labels[codes[i]]`."""

    def __init__(self, name: str, cells: Sequence[str], lines: Sequence[int], reading: Reading):
        self.name = name
        self.lines = lines
        self._reading = reading
        self._hold(_without_missing(coded(cells), reading))
        proved, self.doubtful_number = decimal_mark(self.texts)
        self.decimal = reading.decimal or proved

    def _hold(self, cells: Coded) -> None:
        self.labels = cells.labels
        self.codes = cells.codes
        self.texts = _texts(cells.labels)
        for worked_out in ("numbers", "word_rows"):
            vars(self).pop(worked_out, None)

    @cached_property
    def scale(self) -> Scale:
        is_numeric = self.name in self._reading.numeric
        return scale_of(self.texts, day_first=self._reading.day_first, is_numeric=is_numeric)

    @cached_property
    def numbers(self) -> Floats:
        """What each label stands for; NaN for a word."""
        if isinstance(self.labels, Numerals) and self.scale == Scale():
            return self.labels.numbers
        return self.scale.read(self.labels, self.decimal or ".")

    @property
    def values(self) -> Floats:
        """Each row's number; NaN if it has none."""
        return np.asarray(np.append(self.numbers, np.nan)[self.codes])

    def settle_decimal(self, mark: str) -> None:
        self.decimal = mark
        vars(self).pop("numbers", None)

    def merge_spellings(self) -> list[Message]:
        """Each value gets its commonest spelling, unless spelling is all that tells them apart."""
        if self.looks_numeric or self.name in self._reading.keep_apart:
            return []
        values = alike(self.labels, np.bincount(self.codes[self.known]).tolist())
        merged = [spellings for spellings in values if len(spellings) > 1]
        if not merged:
            return []
        if len(values) == 1:
            return [Message("table.letter-case", name=self.name, values=list(self.labels))]
        shown = {spelling: spellings[0] for spellings in values for spelling in spellings}
        self._hold(Coded(self.labels, self.codes).relabelled([shown[s] for s in self.labels]))
        told = [Message("table.merged-as", others=others, value=own) for own, *others in merged]
        remedy = self._reading.also("keep-apart", self.name)
        return [Message("table.merged", name=self.name, merged=told, remedy=remedy)]

    @property
    def spelling(self) -> Reading:
        return Reading(missing=self._reading.missing, decimal=self.decimal)

    @property
    def known(self) -> Bools:
        return np.asarray(self.codes != MISSING)

    @property
    def all_numbers(self) -> bool:
        """Finite ones, and not dates."""
        return (
            bool(self.labels) and not self.scale.is_dates and bool(np.isfinite(self.numbers).all())
        )

    @property
    def all_whole(self) -> bool:
        """0, 1, 2, … with no unit."""
        is_plain = self.all_numbers and self.scale == Scale()
        return is_plain and bool(((self.numbers >= 0) & (self.numbers % 1 == 0)).all())

    @property
    def all_differ(self) -> bool:
        return len(self.labels) == len(self.codes)

    def counts_up(self, among: Bools) -> bool:
        """0, 1, 2, … or 1, 2, 3, … down the column, or down these rows of it."""
        return any(
            np.array_equal(run, np.arange(len(run)) + first)
            for run in (self.values, self.values[among])
            for first in (0, 1)
        )

    @cached_property
    def word_rows(self) -> Ints:
        return np.flatnonzero(np.append(np.isnan(self.numbers), False)[self.codes])

    @property
    def has_stray_words(self) -> bool:
        """One word, or very few, among numbers."""
        words, known = len(self.word_rows), int(self.known.sum())
        return 0 < words <= max(1, MOST_STRAY_SHARE * known) and known >= FEWEST_MEASURED_VALUES

    @property
    def looks_numeric(self) -> bool:
        measured = int(np.isfinite(self.numbers).sum())
        if np.isnan(self.numbers).any():
            return measured >= FEWEST_MEASURED_VALUES and self.has_stray_words
        return measured > 0

    def about_words(self, key: str) -> Message:
        rows = self.word_rows[:20]
        words = list(dict.fromkeys(self.labels[code] for code in self.codes[rows]))
        return Message(key, name=self.name, words=words, lines=[self.lines[row] for row in rows])

    def numeric(self) -> Column:
        """Words become missing values."""
        valid = np.flatnonzero(~np.isnan(self.numbers))
        numbers, rank = np.unique(self._finite[valid], return_inverse=True)
        first = np.full(len(numbers), len(self.labels))  # each number's earliest label
        np.minimum.at(first, rank, valid)
        recode = np.full(len(self.labels) + 1, MISSING)  # its last entry serves MISSING, −1
        recode[valid] = rank
        labels = picked(self.labels, first)
        return Column(
            self.name, recode[self.codes], labels, numbers, self.spelling, scale=self.scale
        )

    @property
    def _finite(self) -> Floats:
        return within_reach(self.numbers, self.numbers[np.isfinite(self.numbers)])

    def categorical(self, declared: Sequence[str] = ()) -> Column:
        """In the declared order, if any. Among numbers, 1 and 1.0 are the same category."""
        labels = self.labels
        if self.all_numbers and type(self.scale) in (Scale, Percent) and not declared:
            first: dict[object, str] = {}
            labels = [first.setdefault(value, label) for label, value in self._in_full().items()]
        code = {label: i for i, label in enumerate(dict.fromkeys([*declared, *labels]))}
        recode = np.array([*(code[label] for label in labels), MISSING])
        return Column(
            self.name, recode[self.codes], list(code), None, self.spelling, scale=self.scale
        )

    def _in_full(self) -> dict[str, object]:
        """Each label's number, with more digits than a float holds where it has them."""
        pairs, mark = zip(self.labels, self.numbers.tolist(), strict=True), self.decimal or "."
        if max(map(len, self.texts), default=0) <= FLOAT_DIGITS or self.scale != Scale():
            return dict(pairs)
        return {label: exact(label, mark) for label in self.labels}

    def slips_in_numbers(self) -> list[Message]:
        notices = [self.about_words("table.word-as-missing")] if len(self.word_rows) else []
        for i in np.flatnonzero(np.isinf(self.numbers)).tolist():
            told = {"cell": self.labels[i], "value": plain(self._finite[i])}
            notices.append(Message("table.infinite", name=self.name, **told))
        if isinstance(self.scale, Dates) and (cell := self.scale.doubtful):
            remedy = {"day-first": "1"}
            notices.append(Message("table.date-doubtful", name=self.name, cell=cell, remedy=remedy))
        if isinstance(self.scale, Percent):
            numbers = zip(self.labels, self.numbers.tolist(), strict=True)
            bare = [(c, plain(x)) for c, x in numbers if abs(x) > 0 and not PER_CENT.search(c)]
            notices += [
                Message("table.some-percent", name=self.name, cell=cell, value=value)
                for cell, value in bare[:1]
            ]
        first: dict[float, str] = {}
        mark = self.decimal or "."
        if self.scale == Scale() and max(map(len, self.texts), default=0) > FLOAT_DIGITS:
            for label, value in zip(self.labels, self.numbers.tolist(), strict=True):
                twin = first.setdefault(value, label)
                if twin != label and exact(twin, mark) != exact(label, mark):
                    return [*notices, Message("table.many-digits", name=self.name, a=twin, b=label)]
        return notices

    def slips_in_categories(self) -> list[Message]:
        slips = []
        if self._reading.missing is None and "NA" in self.texts and _are_codes(self.texts):
            remedy = {"missing": write_list(DEFAULT_MISSING)}
            slips.append(Message("table.na-is-a-code", name=self.name, remedy=remedy))
        if self.has_stray_words:
            slips.append(self.about_words("table.word-makes-categories"))
        elif len(self.labels) > FEWEST_MEASURED_VALUES and len(self.word_rows):
            if None not in (units := units_in(self.labels)) and len(units) <= len(self.labels) / 2:
                slips.append(Message("table.units", name=self.name, units=sorted(map(str, units))))
            elif np.isfinite(self.numbers).mean() > 0.6:
                slips.append(self.about_words("table.word-makes-categories"))
        return slips


def typed_values(
    column: Column,
    cells: Sequence[str],
    lines: Sequence[int] = (),
    notices: list[Message] | None = None,
) -> Floats:
    """Further cells of a column, read as its own were: numbers or codes, and NaN if missing.

    A word among numbers is missing, and is told of in `notices`. Without that it is refused.
    """
    marks = (*DEFAULT_MISSING, *ALSO_MISSING, *(column.spelling.missing or ()))
    text = TextColumn(column.name, cells, lines, column.spelling.but(missing=marks))
    if column.numbers is not None:
        text.scale = column.typed_scale
        if len(text.word_rows):
            if notices is None:
                raise InputError(
                    "predict.word", name=column.name, word=cells[text.word_rows.item(0)]
                )
            notices.append(text.about_words("table.word-as-missing"))
        ends = [i for i in (0, -1) if column.labels and INFINITE.fullmatch(column.labels[i])]
        return within_reach(text.values, np.delete(column.numbers, ends))
    values = {}
    for cell, known in dict(zip(cells, text.known.tolist(), strict=True)).items():
        code = column.code(cell) if known or cell in column.labels else np.nan
        values[cell] = UNSEEN if code is None else code
    return np.array([values[cell] for cell in cells], dtype=float)


def typed_number(column: Column, text: str) -> float:
    """Such as a threshold. NaN if it is no number."""
    mark = column.spelling.decimal or decimal_mark([text])[0] or "."
    return column.typed_scale.read([text.strip()], mark).item()


def _texts(labels: Sequence[str]) -> Sequence[str]:
    """The labels whose spelling needs a look: none, if they came as numbers."""
    return () if isinstance(labels, Numerals) else labels


def _without_missing(cells: Coded, reading: Reading) -> Coded:
    labels = cells.labels if reading.missing else _texts(cells.labels)  # a mark may be −999
    marks = _missing_marks(labels, reading)
    if marks.isdisjoint(map(str.casefold, labels)):
        return cells
    return cells.with_only(np.flatnonzero([label.casefold() not in marks for label in labels]))


def _are_codes(labels: Sequence[str]) -> bool:
    """Such as EU, AS and NA, where NA is North America."""
    others = [label for label in labels if label not in ("", *DEFAULT_MISSING, *ALSO_MISSING)]
    return bool(others) and all(map(TWO_CAPITALS.fullmatch, others))


def _missing_marks(labels: Sequence[str], reading: Reading) -> set[str]:
    marks = DEFAULT_MISSING + ALSO_MISSING if reading.missing is None else reading.missing
    folded = {"", *(mark.casefold() for mark in marks)}
    if reading.missing is None:
        if "+" in labels or "＋" in labels:
            folded -= {"-", "－", "—", "–"}  # beside +, a dash is a value
        if "Na" in labels:
            folded -= {"na"}  # sodium
        if "NA" in labels and _are_codes(labels):
            folded -= {"na"}
    return folded
