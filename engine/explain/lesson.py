"""A lesson is a row of named steps, any one of which can be told alone."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from ..wording import Voice
from .blocks import Step


class Lesson(ABC):
    has_skips = False  # whether `skipped` goes further than one step

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def name(self, position: int) -> str: ...

    @abstractmethod
    def position(self, name: str) -> int | None:
        """None if there is no such step. A step off the main row counts as the one it hangs on."""

    @abstractmethod
    def step(self, name: str, say: Voice) -> Step: ...

    def moved(self, name: str, by: int) -> str:
        return self.name(max(0, min((self.position(name) or 0) + by, len(self) - 1)))

    def skipped(self, name: str) -> str:
        """The next step that begins something new."""
        return self.moved(name, 1)

    def steps(self, say: Voice) -> Iterator[Step]:
        return (self.step(self.name(position), say) for position in range(len(self)))


class ListedLesson(Lesson):
    """A lesson short enough to list all its names."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self._positions = {name: position for position, name in enumerate(names)}

    def __len__(self) -> int:
        return len(self.names)

    def name(self, position: int) -> str:
        return self.names[position]

    def position(self, name: str) -> int | None:
        return self._positions.get(name)


class SingleStep(ListedLesson):
    def __init__(self, name: str, tell: Callable[[Voice], Step]) -> None:
        super().__init__([name])
        self._tell = tell

    def step(self, name: str, say: Voice) -> Step:
        return self._tell(say)
