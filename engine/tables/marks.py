"""A header may say how its column is read: `count [as weight]`. A download does, where it must."""

import re
from dataclasses import replace

from .reading import Frame, Role

WORDS: dict[Role, str] = {
    "id": "id",
    "target": "target",
    "categorical": "category",
    "numeric": "number",
    "dropped": "unused",
    "weight": "weight",
    "count": "count",
}
AS_TYPED = "typed"  # each spelling is a value, even one such as NA, and only a blank is missing
MARK = re.compile(rf" \[as ({'|'.join([*WORDS.values(), AS_TYPED])})\]")


def marked(name: str, word: str) -> str:
    return f"{name} [as {word}]"


def unmarked(frame: Frame) -> Frame:
    """With what its names' marks say, and without the marks."""
    names = tuple(MARK.sub("", name) for name in frame.names)
    if names == frame.names or len(set(names)) < len(names):
        return frame
    roles = dict(frame.roles)
    declared = dict(frame.declared)
    for name, heading, cells in zip(names, frame.names, frame.columns, strict=True):
        words = MARK.findall(heading)
        if role := next((role for role, word in WORDS.items() if word in words), None):
            roles[name] = role
        if AS_TYPED in words:
            declared[name] = tuple(dict.fromkeys(filter(None, cells)))
    return replace(frame, names=names, roles=roles, declared=declared)
