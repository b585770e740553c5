"""A lesson is a row of named steps, any one of which can be told alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from ..wording import InputError, Voice
from .blocks import Slide


class Lesson(ABC):
    has_skips = False  # whether `skipped` goes further than one step
    first_numbered = 0  # the position of step 1; a step before it is an introduction

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def name(self, position: int) -> str: ...

    @abstractmethod
    def find(self, name: str) -> int:
        """Its position; that of the step it hangs on, if it is off the main row.

        Raises `InputError`, naming what exists, if there is no such step.
        """

    @abstractmethod
    def step(self, name: str, say: Voice) -> Slide: ...

    def position(self, name: str) -> int | None:
        try:
            return self.find(name)
        except InputError:
            return None

    def moved(self, name: str, by: int) -> str:
        return self.name(max(0, min(self.find(name) + by, len(self) - 1)))

    def skipped(self, name: str) -> str:
        """The next step that begins something new."""
        return self.moved(name, 1)

    def steps(self, say: Voice) -> Iterator[Slide]:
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

    def find(self, name: str) -> int:
        if name not in self._positions:
            raise InputError("link.no-step", name=name, names=self.names)
        return self._positions[name]


class SingleStep(ListedLesson):
    def __init__(self, name: str, tell: Callable[[Voice], Slide]) -> None:
        super().__init__([name])
        self._tell = tell

    def step(self, name: str, say: Voice) -> Slide:
        return self._tell(say)
