"""What every idea has: a few steps, one thing to move, and the book's example to go on to."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

from ...settings.kinds import read_one_of
from ...steps.blocks import Block, Chip, Note, Panel, Plot, Slide
from ...steps.lesson import ListedLesson
from ...wording import Voice

MOVE = "move/"  # a link that begins so moves the idea's one thing, and stays at the step


class Told(NamedTuple):
    """One step's pictures, and the `numbers` for its headline and its note."""

    left: Panel
    right: Sequence[Block]
    legend: tuple[str, tuple[Chip, ...]]
    numbers: dict[str, object]
    ending: str = ""  # of its sentences' keys, where the numbers call for other words


class Idea(ListedLesson):
    """Each step of its `order` is told by the method of that name, from a voice and a value.

    Its sentences are `idea.<key>-<step>` and `idea.<key>-<step>-note`. Links and lectures list
    the steps by name, so a name is never changed.
    """

    key: ClassVar[str]
    order: ClassVar[tuple[str, ...]]
    values: ClassVar[tuple[str, ...]]  # that the one thing may be moved to
    moving: ClassVar[dict[str, str]]  # the steps that it acts on, each with its first value
    cover: ClassVar[str]  # the step whose picture stands for the idea
    onward: ClassVar[str]  # the address of the book's example
    terms: ClassVar[tuple[str, ...]] = ()  # the glossary's entries that lead here

    def __init__(self, value: str | None = None) -> None:
        self.value = value and read_one_of("move", value, self.values)
        super().__init__(list(self.order))

    def value_at(self, name: str) -> str:
        """Empty at a step where nothing moves."""
        return (self.value or self.moving[name]) if name in self.moving else ""

    def step(self, name: str, say: Voice) -> Slide:
        self.find(name)
        tell: Callable[[Voice, str], Told] = getattr(self, name.replace("-", "_"))
        told = tell(say, self.value_at(name))
        key = f"idea.{self.key}-{name}"
        blocks = [Note(say(f"{key}-note", **told.numbers)), *told.right]
        if name == self.order[-1]:
            blocks.append(Note(say(f"idea.{self.key}-onward"), "verdict"))
        headline = say(key + told.ending, **told.numbers)
        panels = (told.left,), (Panel("", blocks),)
        return Slide(name, say(f"idea.{self.key}"), headline, *panels, told.legend, layout="even")

    def picture(self, say: Voice) -> Plot:
        """With no words on it."""
        slide = self.step(self.cover, say)
        blocks = (*slide.left[0].blocks, *slide.right[0].blocks)
        plot = next(block for block in blocks if isinstance(block, Plot))
        series = (replace(s, name="", texts=(), areas=()) for s in plot.series if s.kind != "label")
        unlabelled = {
            "x_ticks": ((0.0, ""),),
            "y_ticks": ((0.0, ""),),
            "x_title": "",
            "y_title": "",
        }
        return replace(plot, series=tuple(series), **unlabelled)  # type: ignore[arg-type]
