"""Five minutes of practice: one question of each short kind, and another after a slip."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ..practice.exercise import Exercise
from ..practice.quantities.question import Question
from ..wording import Voice
from .paper import PaperQuestion, short_order
from .short import SHORT, ShortKind

KINDS = ("classify", "counts", "evaluate", "prune")  # the easiest first
MOST_DRAWN = 40


def _drawn(kind: str, seed: int, n: int, say: Voice) -> tuple[ShortKind, list[Question]]:
    """No paper has a variant 0, so this never gives away a key."""
    flags = {"seed": str(seed), "book": say.book}
    order = short_order(PaperQuestion(kind, Fraction(2)), n, flags, say)
    subject = SHORT[kind](SHORT[kind].drawn(order, 0), say)
    return subject, [subject.item(asked).question for asked in subject.in_practice(n + seed)]


@dataclass(frozen=True)
class ShortSet:
    """`subjects` has, for each question of the exercise, what it is about."""

    seed: int
    say: Voice
    exercise: Exercise
    subjects: Sequence[ShortKind]
    repeats: frozenset[ShortKind] = frozenset()

    @classmethod
    def of(cls, seed: int, say: Voice) -> ShortSet:
        drawn = [_drawn(kind, seed, n, say) for n, kind in enumerate(KINDS)]
        exercise = Exercise([question for _, questions in drawn for question in questions])
        return cls(seed, say, exercise, [subject for subject, each in drawn for _ in each])

    @property
    def subject(self) -> ShortKind:
        return self.subjects[self.exercise.position]

    def after(self, entry: str) -> ShortSet:
        """A name is entered by its position, which is the same in both languages."""
        if (question := self.exercise.question) is None:
            return self
        names = {str(i): name for i, name in enumerate(question.choices)}
        exercise = self.exercise.after(names.get(entry, entry))
        own = [i for i, subject in enumerate(self.subjects) if subject is self.subject]
        n_drawn, end = len(set(self.subjects)), own[-1] + 1
        has_slipped = not (exercise.missed | exercise.shown).isdisjoint(own)
        if exercise.position < end or not has_slipped or n_drawn >= MOST_DRAWN:
            return replace(self, exercise=exercise)
        subject, more = _drawn(self.subject.name, self.seed, n_drawn, self.say)
        questions = [*exercise.questions[:end], *more, *exercise.questions[end:]]
        return replace(
            self,
            exercise=replace(exercise, questions=questions),
            subjects=[*self.subjects[:end], *[subject] * len(more), *self.subjects[end:]],
            repeats=self.repeats | {subject},
        )
