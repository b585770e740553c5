"""The instructor's decisions about marking."""

from ..settings.kinds import COLUMN, SWITCH, one_of
from ..settings.setting import Group, Setting


class MarkingSettings(Group):
    """A column that is not named here is found by its heading."""

    student = Setting[str | None](COLUMN, None)
    variant = Setting[str | None](COLUMN, None)
    questions = Setting[str | None](COLUMN, None)  # the first; the others follow it
    keep = Setting[str](one_of(("last", "first")), "last")
    follow_through = Setting[bool](SWITCH, False)
