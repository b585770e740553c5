"""Every sentence the product says, in Chinese and English.

Each TOML file here maps a key to `[Chinese, English]`; `table.empty` is the key `empty` of
table.toml. The rest of the code passes keys and values around, never sentences.

A sentence names a setting as `{--max-depth}`, with a value as `{--split:subset}` or
`{--book:{book}}`, and one whose flag is passed to it as `{name!f}`. That is spelled as the flag on
the command line, and as its control's label in the app.
"""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from string import Formatter
from typing import Any, Literal, Protocol, cast

Language = Literal["zh", "en"]
LANGUAGES: tuple[Language, ...] = ("zh", "en")

# The Chinese is written in 周志华's terms. 李航 has other words for the same things.
LI_TERMS = {
    "连续属性": "连续特征",
    "属性": "特征",
    "划分点": "切分点",
    "增益率": "信息增益比",
    "信息熵": "经验熵",
    "固有值": "特征熵",
    "基尼值": "基尼指数",
}
MOST_LISTED = 8
_HAN = re.compile(r"[\u4e00-\u9fff]")
_LATIN = re.compile(r"[0-9A-Za-z%α-ω−]")


class Control(Protocol):
    """A setting, as the app names it."""

    def told(self, text: str, say: Voice) -> str: ...


CONTROLS: dict[str, Control] = {}  # by flag; a setting enters itself when it is declared


class Message:
    """Something to tell the learner, in a language that is chosen later."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    @property
    def remedy(self) -> dict[str, str]:
        """The options that would mend what it tells of. The app offers them as one button."""
        return cast(dict[str, str], self.values.get("remedy", {}))

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.values!r})"


class InputError(ValueError):
    """A table or a setting that cannot be used. Its text names the cause, in English."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.message = Message(key, **values)
        super().__init__(Voice("en").tell(self.message))

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can cross from a process that did some of the work."""
        return partial(InputError, self.message.key, **self.message.values), ()


@cache
def catalogue() -> dict[str, list[str]]:
    return {
        f"{path.stem}.{key}": versions
        for path in Path(__file__).parent.glob("*.toml")
        for key, versions in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


@cache
def _parsed(key: str, language: Language, book: str) -> list[Any]:
    template = catalogue()[key][LANGUAGES.index(language)]
    for zhou, li in LI_TERMS.items() if book == "li" else ():
        template = template.replace(zhou, li)
    return list(Formatter().parse(template))


@dataclass(frozen=True)
class Voice:
    """How things are said: the language, whose terms and notation, and how many decimals.

    >>> Voice("en")("grow.rows", n=1), Voice("en")("grow.rows", n=17)
    ('1 row', '17 rows')
    """

    language: Language = "zh"
    book: str = "zhou"
    digits: int = 3
    original: bool = False  # whether a built-in table keeps the words of its source
    in_app: bool = False  # whether a setting is called by its control's label, and not by its flag
    pseudocode: bool = False  # whether a step has its algorithm in place of the outline

    def __call__(self, key: str, /, **values: object) -> str:
        text = ""
        for literal, name, forms, conversion in _parsed(key, self.language, self.book):
            text = self._joined(text, literal)
            if name is None:
                continue
            if name.startswith("--"):
                filled = self._setting(name.removeprefix("--"), forms.format_map(values))
            elif conversion == "f":
                flags = named if isinstance(named := values[name], list) else [named]
                filled = self._spelled([self._setting(str(flag)) for flag in flags])
            else:
                filled = self._spelled(values[name], forms)
            text = self._joined(text, filled)
        return text

    def _setting(self, flag: str, value: str = "") -> str:
        """
        >>> Voice("en")._setting("rounds", "3"), Voice("zh", in_app=True)._setting("rounds")
        ('--rounds 3', '“轮数”')
        """
        if not self.in_app:
            return f"--{flag} {value}".rstrip()
        if value:
            return f"“{CONTROLS[flag].told(value, self)}”"
        return f"“{self(key) if (key := f'option.{flag}') in catalogue() else flag}”"

    def tell(self, message: Message) -> str:
        return self(message.key, **message.values)

    def _spelled(self, value: object, forms: str | None = None) -> str:
        """`{n:leaf|leaves}` adds the noun in the right number; a list is enumerated."""
        if isinstance(value, Message):
            return self.tell(value)
        if isinstance(value, list | tuple):
            items = [self._spelled(item) for item in value[:MOST_LISTED]]
            listed = ("、" if self.language == "zh" else ", ").join(items)
            return listed + (" …" if len(value) > MOST_LISTED else "")
        if forms:
            one, many = forms.split("|")
            return f"{value} {one if str(value) == '1' else many}"
        return str(value)

    def _joined(self, left: str, right: str) -> str:
        """Chinese sets a space beside Latin text: 按 Outlook 划分, but 按色泽划分."""
        a, b = left[-1:], right.removeprefix("--")[:1]
        mixed = (_HAN.match(a) and _LATIN.match(b)) or (_LATIN.match(a) and _HAN.match(b))
        return f"{left} {right}" if mixed and self.language == "zh" else left + right
