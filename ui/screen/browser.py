"""What the browser tells of itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.render.layout.budget import PROJECTOR, Room
from engine.render.page.charts import Look
from engine.render.palette import DARK, LIGHT

LARGEST_SCALE = 6.0


@dataclass(frozen=True)
class Browser:
    """Each of its `tables` has a key, a name, a size, a query, and the keys that it `was` under."""

    dark: bool = False
    scale: float = 1.0  # of the type that suits its window
    room: Sequence[float] | None = None  # the pixels that a step has, if it stands in two columns
    narrow: bool = False
    plotly: Literal["absent", "wanted", "loaded"] = "absent"
    storage: Literal["fine", "refused", "full"] = "fine"
    tables: Sequence[dict[str, str]] = ()

    def look(self, lecture: bool) -> Look:
        scale = min(self.scale, LARGEST_SCALE if lecture else 1.0)
        room = Room.within(*(size / scale for size in self.room)) if self.room else PROJECTOR
        return Look(DARK if self.dark else LIGHT, scale, self.narrow, room)

    def later_version(self, key: str) -> str | None:
        """The query of the table that this one has been edited into."""
        if any(entry["key"] == key for entry in self.tables):
            return None
        later = (entry for entry in self.tables if key in entry.get("was", "").split())
        return next((entry["query"] for entry in later), None)
