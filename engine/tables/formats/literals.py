"""The lists and dictionaries in a piece of Python or JSON. Nothing in it is ever run.

Code from a blog seldom compiles: it is a fragment, or Python 2, or an array as NumPy prints it,
or its quotes have been curled. So only its brackets and its words are looked at.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from ...wording import InputError

TOKEN = re.compile(
    r"""\#.*|u?(?P<quoted>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[‘’][^‘’\n]*[‘’]|[“”][^“”\n]*[“”])"""
    r"""|(?P<opens>(?<![\w.])[\w.]+\(|[\[{(])|(?P<closes>[\])}])"""
    r"""|(?P<word>[^\s,，:=\#\[\](){}'"‘’“”\\]+)(?P<assigned>\s*=(?!=))?"""
)
ONLY_WRAPS = re.compile(r"(np\.|numpy\.)?(float|int|str|bool|array|list|tuple)\d*_?\(")
FOR_JSON = {'"': '\\"', "\\'": "'"}
DEEPEST = 20

Value: TypeAlias = "str | list[Value] | dict[str, Value]"


class Bare(str):
    """A number or a name, and not a string in quotes."""


class Call(str):
    """Code whose value only running it would tell."""


@dataclass
class Bracket:
    opens: str
    start: int
    name: str
    items: list[Value] = field(default_factory=list)

    @property
    def is_call(self) -> bool:
        return len(self.opens) > 1

    def value(self, source: str) -> Value:
        items = self.items
        if self.is_call:
            return items[0] if items and ONLY_WRAPS.fullmatch(self.opens) else Call(source)
        if self.opens == "{" and len(items) % 2 == 0:
            return {str(key): value for key, value in zip(items[::2], items[1::2], strict=True)}
        return items


def literals_in(text: str, deepest: int = DEEPEST) -> list[tuple[str, Value]]:
    """Each that is not inside another, with the name that it is assigned to.

    >>> literals_in("def f():\\n  rows = np.array([['a', 1], [u'b', -2.5]])  # [sic]")
    [('rows', [['a', '1'], ['b', '-2.5']])]
    """
    found: list[tuple[str, Value]] = []
    open_: list[Bracket] = []
    name = ""
    for token in TOKEN.finditer(text):
        value: Value
        if token["assigned"]:
            name = token["word"]
        elif token["opens"]:
            open_.append(Bracket(token[0], token.start(), name))
            name = name if open_[-1].is_call else ""
            if len(open_) > deepest:
                break
        elif token.lastgroup and not open_:
            name = ""
        elif token.lastgroup:
            if token["closes"]:
                closed = open_.pop()
                value = closed.value(text[closed.start : token.end()][:80])
                if not closed.is_call and value and all(outer.is_call for outer in open_):
                    found.append((closed.name, value))
                name = ""
            else:
                value = _unquoted(token["quoted"]) if token["quoted"] else Bare(token["word"])
            if open_:
                open_[-1].items.append(value)
    if open_ and (
        not found or any(len(bracket.items) > 1 and bracket.opens == "[" for bracket in open_)
    ):
        raise InputError("table.code-open", line=text.count("\n", 0, open_[-1].start) + 1)
    return found


def _unquoted(word: str) -> str:
    text = word[1:-1]
    if "\\" in text:
        with suppress(ValueError):  # JSON's escapes are Python's, but for the single quote
            spelled = re.sub(r'\\.|"', lambda found: FOR_JSON.get(found[0], found[0]), text)
            text = json.loads(f'"{spelled}"')
    return text.encode(errors="replace").decode()
