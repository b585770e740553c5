"""What a step is made of. Blocks hold finished text and numbers; renderers only arrange them.

Every string here is plain text, perhaps from the learner's table, and must be escaped by whoever
prints it. A `style` stands for a class's colour and shape. A `go` is the name of another step.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..maths.formula import Formula
from ..maths.marks import Mark


@dataclass(frozen=True)
class Chip:
    """A row by its id, or a class by its name."""

    text: str
    style: int | None
    weight: str = ""
    hollow: bool = False
    tip: str = ""
    row: int | None = None  # its position in the table


@dataclass(frozen=True)
class Chips:
    chips: tuple[Chip, ...]
    more: int = 0  # how many further rows there are


@dataclass(frozen=True)
class Mix:
    """The classes of some rows, as (style, share) pairs."""

    parts: tuple[tuple[int | None, float], ...]


@dataclass(frozen=True)
class Note:
    text: str
    tone: Literal["plain", "aside", "verdict"] = "plain"

    @property
    def tells(self) -> bool:
        """Whether it gives the step's answer away. An aside only explains."""
        return self.tone != "aside"


@dataclass(frozen=True)
class Formulas:
    """Lines of working."""

    formulas: tuple[Formula, ...]


@dataclass(frozen=True)
class LedgerLine:
    label: str
    rows: Chips | Mix
    counts: tuple[str, ...] = ()
    formulas: tuple[Formula, ...] = ()
    note: str = ""
    apart: bool = False  # set off from the lines above, as the missing rows are
    counted: tuple[str, ...] = ()  # the rows behind each count


@dataclass(frozen=True)
class Ledger:
    """Rows, counts and working side by side. `heads` names the label, rows and working columns."""

    heads: tuple[str, str, str] | None
    classes: tuple[Chip, ...]
    lines: tuple[LedgerLine, ...]
    term: str | None = None


Cell: TypeAlias = str | Chip | Chips | Formula


@dataclass(frozen=True)
class GridRow:
    cells: tuple[Cell, ...]
    lit: bool = False
    go: str = ""
    row: int | None = None  # the row of the table that it shows
    apart: bool = False  # whether it begins a group


@dataclass(frozen=True)
class Grid:
    heads: tuple[str, ...]
    rows: tuple[GridRow, ...]
    compact: bool = False
    marked: int | None = None  # the column that matters now
    across: bool = False  # whether each column is a row of the table


def grid(heads: Iterable[str], *rows: Iterable[Cell], compact: bool = True) -> Grid:
    return Grid(tuple(heads), tuple(GridRow(tuple(row)) for row in rows), compact)


BarState = Literal["plain", "best", "tied", "out", "waiting", "greedy"]


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    text: str
    state: BarState = "plain"
    go: str = ""

    @property
    def marked(self) -> str:
        """Its state, for where no colour can show it."""
        return self.text + {"best": " ★", "tied": " =", "out": " ✗", "greedy": " ◇"}.get(
            self.state, ""
        )


@dataclass(frozen=True)
class Scoreboard:
    """Small bars: the scores so far."""

    bars: tuple[Bar, ...]
    top: float


@dataclass(frozen=True)
class Scores:
    title: str
    bars: tuple[Bar, ...]
    line: tuple[float, str] | None = None


@dataclass(frozen=True)
class Ranking:
    """One or more scores of the same attributes, side by side."""

    columns: tuple[Scores, ...]


@dataclass(frozen=True)
class Strip:
    """Sorted rows with their values, cut after the first `cut` of them."""

    chips: tuple[Chip, ...]
    values: tuple[str, ...]
    cut: int | None
    sides: tuple[str, str]


@dataclass(frozen=True)
class ThresholdBars:
    """A bar under each gap of a strip of `slots` rows. Bar i follows the first `after[i]` rows."""

    slots: int
    after: tuple[int, ...]
    bars: Sequence[Bar]
    current: int


@dataclass(frozen=True)
class Series:
    """A "label" is its text, on a chip if it has a `style`. A "ring" goes round a point."""

    kind: Literal["line", "steps", "points", "mark", "label", "ring"]
    x: Sequence[float]
    y: Sequence[float]
    name: str = ""
    style: int | None = None
    texts: Sequence[str] = ()
    go: Sequence[str] = ()
    faint: bool = False
    dashed: bool = False
    areas: Sequence[float] = ()  # of its points, as multiples of the usual


Point = tuple[float, float]
Ticks = tuple[tuple[float, str], ...]  # labels for an axis whose numbers say nothing, as of dates


@dataclass(frozen=True)
class Region:
    """A polygon in a class's colour. With two corners, it is a cut."""

    corners: tuple[Point, ...]
    style: int | None = None
    current: bool = False
    strength: float = 1.0  # of its colour, as a multiple of the usual


@dataclass(frozen=True)
class Plot:
    x_title: str
    y_title: str
    series: Sequence[Series]
    regions: tuple[Region, ...] = ()
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    whole_x: bool = False
    handle: tuple[Point, ...] = ()  # the ends of a line that the learner may drag
    x_ticks: Ticks = ()
    y_ticks: Ticks = ()


@dataclass(frozen=True)
class Listing:
    """A table that may be very long, so that its rows are made only when they are shown."""

    title: str
    heads: tuple[str, ...]
    length: int
    row: Callable[[int], GridRow]

    def grid(self, start: int, stop: int) -> Grid:
        rows = tuple(map(self.row, range(max(0, start), min(stop, self.length))))
        return Grid(self.heads, rows, compact=True)


@dataclass(frozen=True)
class Thresholds:
    """Every threshold of an attribute, and the way to any one of them."""

    listing: Listing
    current: int
    label: str
    name_of: Callable[[str], str]


@dataclass(frozen=True)
class Options:
    """A few steps to choose from."""

    bars: tuple[Bar, ...]
    current: int


@dataclass(frozen=True)
class DrawnNode:
    """One node of a drawn tree. A "mix" has not been decided yet, and shows its classes."""

    kind: Literal["test", "leaf", "mix"]
    label: str
    branch: str = ""
    condition: str = ""  # the branch with its attribute, for when the parent is not drawn
    children: tuple[int, ...] = ()
    style: int | None = None
    mix: Mix = Mix(())
    caption: str = ""
    collapsed_caption: str = ""
    hollow: bool = False
    current: bool = False
    lit: bool = False  # the edge into it is on the path that matters now
    trial: bool = False
    go: str = ""


@dataclass(frozen=True)
class TreeView:
    """A tree that may be very large, so that its nodes are made only when they are drawn.

    `path` runs from the root to the node that must stay in view.
    """

    node: Callable[[int], DrawnNode]
    path: tuple[int, ...] = (0,)
    whole: bool = False  # draw as much of it as can be drawn, even if that must scroll


Block: TypeAlias = (
    Note
    | Formulas
    | Ledger
    | Grid
    | Scoreboard
    | Ranking
    | Strip
    | ThresholdBars
    | Plot
    | Listing
    | Thresholds
    | Options
    | TreeView
)


@dataclass(frozen=True)
class Panel:
    title: str
    blocks: Sequence[Block]
    hint: str = ""


@dataclass(frozen=True)
class CodeLine:
    words: Mark
    depth: int
    lit: bool = False


@dataclass(frozen=True)
class Code:
    """Pseudocode, under the path of the `calls` that are in progress."""

    calls: tuple[str, ...]
    lines: tuple[CodeLine, ...]


@dataclass(frozen=True)
class Slide:
    """What a step shows: one idea. `left` is the tree and what is under it, `right` the working."""

    name: str
    where: str
    headline: str
    left: Sequence[Panel]
    right: tuple[Panel, ...]
    legend: tuple[str, tuple[Chip, ...]]
    outline: tuple[str, ...] = ()
    stage: int = 0
    # "pair" has two trees on top, and "words" is a heading with nothing but notes on the right.
    layout: Literal["working", "tree", "even", "pair", "table", "words"] = "working"
    question: str = ""  # the headline while the answer is held back
    left_if_asked: Callable[[], Sequence[Panel]] | None = None  # where `left` would tell it
    right_if_asked: Panel | None = None
    rows: Callable[[], Panel] | None = None  # the node's rows, which may take the place of `left`
    is_asking: bool = False
    changes_tree: bool = False
    node: int | None = None
    lead: str = ""  # a sentence under the headline
    code: Code | None = None  # it takes the place of the outline
    is_introduction: bool = False  # it comes before step 1
    note: str = ""  # for the speaker alone
