"""The settings that change how a lesson is shown, and no number in it."""

from ..maths.numbers import MOST_DIGITS
from ..settings.kinds import SWITCH, one_of, whole
from ..settings.setting import Group, Setting
from ..wording import LANGUAGES, Language, Voice
from .growing.places import PACES, Pace


class Showing(Group):
    lang = Setting[Language](one_of(LANGUAGES), "zh")
    digits = Setting[int](whole(0, MOST_DIGITS), 3)
    pace = Setting[Pace](one_of(PACES), "attribute")
    original = Setting[bool](SWITCH, False)
    pseudocode = Setting[bool](SWITCH, False)

    def voice(self, book: str) -> Voice:
        return Voice(self.lang, book, self.digits, self.original, pseudocode=self.pseudocode)
