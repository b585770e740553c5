"""The typed table that a tree grows on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..spelling.numbers import exact
from ..wording import InputError, Language, Message, Voice
from .positive import positive_among
from .reading import Reading
from .scales import Scale, Shares
from .spellings import loosely

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

MISSING = -1
TICKS = 3
MOST_CODED_CLASSES = 10
LARGEST_SHARE = 1.5


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `labels[codes[i]]`, or nothing where its code is MISSING.

    Categories are in order of first appearance. Numbers are in rising order, so that sorting
    rows by code sorts them by value, and `numbers` holds what each label stands for.
    `spelling` has its decimal mark and its marks for missing, for reading further values.
    `translated` is the same column in the other language, if it is a built-in table's.
    `scale` turns a cell into its number, and a threshold back into text such as a date.
    """

    name: str
    codes: Ints
    labels: Sequence[str]
    numbers: Floats | None = None
    spelling: Reading = field(default_factory=Reading)
    translated: Column | None = None
    scale: Scale = field(default_factory=Scale)
    former_names: tuple[str, ...] = ()  # of a translation, which stored links and files may have

    @property
    def names(self) -> tuple[str, ...]:
        own = (self.name, *self.former_names)
        return (*own, *self.translated.names) if self.translated else own

    @property
    def is_numeric(self) -> bool:
        return self.numbers is not None

    @property
    def typed_scale(self) -> Scale:
        """For further values. Beside bare numbers, 65% is 0.65 if they are shares, and else 65."""
        is_bare = self.scale == Scale() and self.numbers is not None
        are_shares = is_bare and not (abs(self.by_code) > LARGEST_SHARE).any()
        return Shares() if are_shares else self.scale

    @property
    def ticks(self) -> tuple[tuple[float, str], ...]:
        """Where to label an axis of dates, whose numbers would say nothing. Else it is empty."""
        if self.numbers is None or not self.scale.is_dates:
            return ()
        places = np.linspace(self.numbers[0], self.numbers[-1], TICKS).tolist()
        first = {self.scale.write(place, ""): place for place in reversed(places)}
        return tuple((place, text) for text, place in reversed(first.items()))

    def label(self, row: int) -> str | None:
        code = self.codes[row]
        return None if code == MISSING else self.labels[code]

    def with_labels(self, more: Sequence[str]) -> Column:
        translated = self.translated and self.translated.with_labels(more)
        return replace(self, labels=[*self.labels, *more], translated=translated)

    def shown(self, value: float) -> str:
        """What a test compares, as text."""
        if not self.is_numeric:
            return self.labels[int(value)]
        return self.scale.write(value, f"{value:.6g}")

    def code(self, text: str) -> int | None:
        """The category that someone means: as the table has it, or the only one spelled alike."""
        fitting = self._codes.get(text) or self._codes.get(self._likeness(text), [])
        if not fitting and self.translated:
            return self.translated.code(text)
        return fitting[0] if len(fitting) == 1 else None

    def _likeness(self, text: str) -> tuple[object]:
        value = exact(text, self.spelling.decimal or ".")  # 1.0 is the category 1
        return (loosely(text) if value is None else value,)

    @cached_property
    def _codes(self) -> dict[object, list[int]]:
        codes: dict[object, list[int]] = {label: [code] for code, label in enumerate(self.labels)}
        for code, label in enumerate(self.labels):
            codes.setdefault(self._likeness(label), []).append(code)
        return codes

    def values(self, rows: Ints) -> Floats:
        """What a test compares: a number, or a category's code; NaN where it is missing."""
        return self.by_code[self.codes[rows]]

    @cached_property
    def by_code(self) -> Floats:
        """The last entry serves MISSING, which is −1."""
        return np.append(
            np.arange(len(self.labels)) if self.numbers is None else self.numbers, np.nan
        )


@dataclass(frozen=True, eq=False)
class Translation:
    """A built-in table's words in the language that it is not written in."""

    language: Language  # the table's own
    words: Mapping[str, str]
    former: Mapping[str, str] = field(default_factory=dict)  # earlier translations, to their words

    def word(self, original: str) -> str:
        return self.words.get(original, original)

    def column(self, column: Column) -> Column:
        former = tuple(name for name, own in self.former.items() if own == column.name)
        labels = [*map(self.word, column.labels)]
        return replace(column, name=self.word(column.name), labels=labels, former_names=former)

    @property
    def originals(self) -> dict[str, str]:
        return {**self.former, **{other: own for own, other in self.words.items()}}

    def in_order(self, text: str, *, back: bool = False) -> str:
        """Of one word, or of an order such as `Size=S<M<L`."""
        words = self.originals if back else self.words
        return words.get(text) or re.sub("[^=<]+", lambda m: words.get(m[0].strip(), m[0]), text)

    def message(self, message: Message) -> Message:
        """With the columns and the values that it names."""

        def told(value: object) -> object:
            return list(map(told, value)) if isinstance(value, list) else self.word(str(value))

        naming = {
            k: told(v) for k, v in message.values.items() if k in ("name", "absent", "values")
        }
        return Message(message.key, **message.values | naming)

    def within(self, sentence: str) -> str:
        """A sentence in the other language that quotes some of the words."""
        longest_first = sorted(self.words, key=len, reverse=True)
        words = "|".join(map(re.escape, longest_first))
        pattern = rf" ?\b({words})\b ?" if self.language == "en" else f"({words})"
        return re.sub(pattern, lambda found: self.words[found[1]], sentence, flags=re.ASCII)


@dataclass(frozen=True, eq=False)
class Table:
    """`target` holds classes; `outcomes` holds the same column as numbers, if all of it is.

    `unclassed[a]` holds attribute a's numbers in the rows that were left out for want of a class.
    J48 still counts those rows, and may take a threshold from them.
    """

    ids: Sequence[str]
    id_name: str | None
    attributes: tuple[Column, ...]
    target: Column
    outcomes: Floats | None = None
    unclassed: tuple[Floats, ...] = ()
    translation: Translation | None = None
    weights: Floats | None = None  # what each row stands for, if not for one
    named_positive: str | None = None
    inherited_places: tuple[int, ...] = ()  # the `class_places` of a table that it comes from
    rounding_noise: float = 0.0  # in outcomes that are differences of larger numbers

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def classes(self) -> Sequence[str]:
        return self.target.labels

    def noise(self, outcomes: Floats) -> float:
        """How far from 0 rounding may leave the mean of these, if it is 0."""
        return max(self.rounding_noise, 1e-14 * float(abs(outcomes).max(initial=0.0)))

    @cached_property
    def positive(self) -> int:
        """The code of the class that is y = 1: as named, or as a person would take it."""
        if self.named_positive is None:
            return positive_among(self.classes)
        if (code := self.target.code(self.named_positive)) is None:
            told = {"value": self.named_positive, "allowed": list(self.classes)}
            raise InputError("setting.not-one-of", name="positive", **told)
        return code

    @property
    def class_places(self) -> tuple[int, ...]:
        """Each class's place among the colours. Of two, the positive one has the first."""
        is_flipped = not self.inherited_places and len(self.classes) == 2 and self.positive == 1
        return (1, 0) if is_flipped else self.inherited_places or tuple(range(len(self.classes)))

    @cached_property
    def is_measured(self) -> bool:
        """Whether the target has many numbers, or mostly different ones that are no codes."""
        if self.outcomes is None:
            return False
        n, size = len(self.classes), len(self) if self.weights is None else self.weights.sum()
        are_codes = not (self.outcomes % 1).any() and np.ptp(self.outcomes) <= n
        return bool(n > MOST_CODED_CLASSES or (n > max(3, size / 2) and not are_codes))

    @property
    def missing_cells(self) -> int:
        return sum(int((column.codes == MISSING).sum()) for column in self.attributes)

    @cached_property
    def codes(self) -> NDArray[np.int32]:
        """The codes of all attributes, one line of the array for each."""
        return np.array([column.codes for column in self.attributes], dtype=np.int32)

    def translating(self, say: Voice) -> Translation | None:
        """Its translation, if this voice calls for it."""
        foreign = self.translation and self.translation.language != say.language
        return self.translation if foreign and not say.original else None

    def tell(self, message: Message, say: Voice) -> str:
        translation = self.translating(say)
        return say.tell(translation.message(message) if translation else message)

    def shown(self, say: Voice) -> Table:
        return self._translated if self.translating(say) else self

    @cached_property
    def _translated(self) -> Table:
        assert self.translation is not None
        target, *attributes = (c.translated or c for c in (self.target, *self.attributes))
        id_name = self.id_name and self.translation.word(self.id_name)
        shown = replace(self, id_name=id_name, attributes=tuple(attributes), target=target)
        return replace(shown, inherited_places=self.class_places)

    def with_translation(self, translation: Translation) -> Table:
        columns = (self.target, *self.attributes)
        target, *attributes = (replace(c, translated=translation.column(c)) for c in columns)
        return replace(self, attributes=tuple(attributes), target=target, translation=translation)

    def attribute(self, name: str) -> int:
        """By its name in either language; or else the only one that is spelled alike."""
        for spelled in (str, loosely):
            found = [c for c in self.attributes if spelled(name) in map(spelled, c.names)]
            if len(found) == 1:
                return self.attributes.index(found[0])
        return find_column([column.name for column in self.attributes], name, "attribute")

    def rows(self, ids: Iterable[str]) -> Ints:
        """The positions of the rows with these ids, in table order."""
        wanted = dict.fromkeys(ids)
        if unknown := [id_ for id_ in wanted if id_ not in self._row_of]:
            raise InputError("table.unknown-row", ids=unknown, known=list(self.ids[:9]))
        return np.array(sorted(self._row_of[id_] for id_ in wanted), dtype=np.intp)

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {id_: row for row, id_ in enumerate(self.ids)}


def find_column(names: Sequence[str], wanted: str, kind: str = "column") -> int:
    """A column is given by its name, or else by its position from 1.

    >>> find_column(["a", "b"], "b"), find_column(["a", "b"], "1")
    (1, 0)
    """
    positions = [str(i + 1) for i in range(len(names))]
    for spellings in (names, positions):
        if wanted.strip() in spellings:
            return spellings.index(wanted.strip())
    raise InputError(f"table.unknown-{kind}", name=wanted, names=list(names))
