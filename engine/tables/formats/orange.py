"""Orange's headers: a line of types and one of roles under the names, or a prefix such as cD#."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import zip_longest

from ..frame import tidy
from ..reading import Cells, Declaration, Role

TYPES: dict[str, Declaration | None] = {
    **dict.fromkeys(("discrete", "d"), ()),
    **dict.fromkeys(("continuous", "c"), "numeric"),
    **dict.fromkeys(("string", "text", "s"), "text"),
    **dict.fromkeys(("time", "t", "basket", "b", ""), None),
}
ROLES: dict[str, Role] = {
    **dict.fromkeys(("class", "c"), "target"),
    **dict.fromkeys(("weight", "w"), "weight"),
    **dict.fromkeys(("meta", "m", "ignore", "i"), "dropped"),
}
PREFIXED = re.compile(r"(?=[^#])([cmiw]?)([CDST]?)#(.+)")
UNKNOWN = ("?", "~")
WORD = re.compile(r"(?:\\ |\S)+")


def with_header(cells: Cells) -> Cells:
    """The same cells, unless they have such a header."""
    if len(cells.rows) < 3:
        return cells
    names, types, flags = ([tidy(cell) for cell in row] for row in cells.rows[:3])
    if sum(bool(PREFIXED.fullmatch(name)) for name in names) > 1:
        parts = (found.groups() if (found := PREFIXED.fullmatch(n)) else ("", "", n) for n in names)
        flags, types, names = map(list, zip(*parts, strict=True))
        return _declared(cells, 1, names, [kind.lower() for kind in types], flags)
    words = [word for cell in flags for word in WORD.findall(cell)]
    are_types = set(types) <= set(TYPES)
    is_spelled_out = are_types and {"discrete", "continuous"} & set(types)
    if all(word in ROLES or "=" in word[1:] for word in words) and (
        is_spelled_out or (len(words) < len(names) and (are_types or "class" in words))
    ):
        return _declared(cells, 3, names, types, flags)
    lacks_roles = is_spelled_out or (are_types and cells.blank_lines[:1] == [3])
    return _declared(cells, 2, names, types, []) if lacks_roles else cells


def _declared(
    cells: Cells, height: int, names: list[str], types: list[str], flags: list[str]
) -> Cells:
    declared: dict[str, Declaration] = {}
    roles: dict[str, Role] = {}
    for name, kind, flag in zip_longest(names, types, flags, fillvalue=""):
        values = tuple(word.replace("\\ ", " ") for word in WORD.findall(kind))
        if (declaration := TYPES.get(kind, values)) is not None:
            declared[name] = declaration
        if role := next((ROLES[word] for word in flag.split() if word in ROLES), None):
            roles[name] = role
    rows = [
        ["" if cell.strip() in UNKNOWN else cell for cell in row] for row in cells.rows[height:]
    ]
    told = replace(cells, format="orange", header=True, declared=declared, roles=roles)
    return replace(told, rows=[names, *rows], lines=[cells.lines[0], *cells.lines[height:]])
