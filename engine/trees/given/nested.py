"""A tree as nested dictionaries: the one that a student's ID3 prints, or our own JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from itertools import accumulate, count
from typing import Any

import numpy as np

from ...spelling.lists import write_list
from ...spelling.numbers import plain
from ...tables.formats.literals import Call, literals_in
from ...wording import InputError
from ..splits.lines import LineCut, line_words
from .sketch import (
    MOST_DEPTH,
    OPPOSITES,
    Branch,
    Fork,
    Leaf,
    Sketch,
    check_size,
    comparison_in,
    condition_in,
    fault,
)

OPENING = re.compile(r"[{｛][^{}｛｝]{1,200}[:：]\s*[{｛]")
OUR_JSON = re.compile(r'\s*\{\s*"\w+"\s*:\s*[^{\s]')
FULL_WIDTH = re.compile(r"""('[^'\n]*'|"[^"\n]*")|[｛｝：]""")
ANSWERS = {
    **dict.fromkeys(["是", "yes", "y", "true", "t", "1", "left"], True),
    **dict.fromkeys(["否", "不是", "no", "n", "false", "f", "0", "right"], False),
}


def read_dictionary(text: str) -> Sketch:
    """The first one in the text. It is taken apart as brackets and words, and never run."""
    text = FULL_WIDTH.sub(lambda found: found[1] or "{}:"["｛｝：".index(found[0])], text)
    opening = OPENING.search(text)
    assert opening is not None
    braces = list(re.finditer("[{}]", text[opening.start() :]))
    depths = list(accumulate(1 if brace[0] == "{" else -1 for brace in braces))
    check_size(0, max(depths) // 2)
    first_line = text.count("\n", 0, opening.start()) + 1
    try:
        found = literals_in(text[opening.start() :], deepest=2 * MOST_DEPTH + 2)
    except InputError:
        found = []
    if not found:
        raise fault(first_line, "unclosed")
    return _Dictionary(text, opening.start()).sketch(found[0][1])


def sketch_of(content: Mapping[Any, Any]) -> Sketch:
    is_ours = isinstance(content.get("nodes"), list)
    return _our_own(content) if is_ours else _Dictionary("", 0).sketch(content)


def read_json(text: str) -> Sketch:
    try:
        content = json.JSONDecoder().raw_decode(text.lstrip())[0]
    except json.JSONDecodeError as error:
        raise fault(error.lineno, "unclosed") from None
    except (RecursionError, ValueError):
        raise InputError("given.bad-json") from None
    return _our_own(content)


class _Dictionary:
    """Its words are looked up in the text as they are met, to know the line of each."""

    def __init__(self, text: str, start: int) -> None:
        self._text, self._at = text, start
        self._line = text.count("\n", 0, start) + 1 if text else 0
        self._nodes = count(1)

    def sketch(self, content: object) -> Sketch:
        return Sketch(self._part(content, 0), "dictionary")

    def _word(self, value: object) -> str:
        if isinstance(value, Call) or not isinstance(value, str | int | float | np.generic):
            raise fault(self._line, "not-a-word", text=str(value)[:60])
        word = re.sub(r"^np\.(True|False)_$", r"\1", str(value)).strip()
        if (found := self._text.find(word, self._at, self._at + 2_000)) >= 0:
            self._line += self._text.count("\n", self._at, found)
            self._at = found + len(word)
        return word

    def _part(self, content: object, depth: int) -> Fork | Leaf:
        check_size(next(self._nodes), depth)
        if not isinstance(content, Mapping):
            return Leaf(self._word(content), self._line)
        if len(content) != 1:
            raise fault(self._line, "one-key", keys=[str(key)[:30] for key in content] or "—")
        ((key, below),) = content.items()
        name = self._word(key)
        if not isinstance(below, Mapping) or not below:
            raise fault(self._line, "no-branches", name=name)
        test = comparison_in(name.rstrip("?？"))
        is_question = test and all(_answer(answer) is not None for answer in below)
        fork = Fork(test[0] if test and is_question else name, self._line)
        for answer, part in below.items():
            word = self._word(answer)
            if test and is_question:
                sign, value = test[1] if _answer(word) else OPPOSITES[test[1]], test[2]
            elif (own := comparison_in(word)) and own[0] == name:
                _, sign, value = own
            else:
                sign, value = condition_in(word)
            line = self._line
            fork.branches.append(Branch(sign, value, self._part(part, depth + 1), line))
        return fork


def _answer(word: object) -> bool | None:
    return ANSWERS.get(str(word).lower().removeprefix("np.").rstrip("_"))


def _our_own(content: Mapping[str, Any]) -> Sketch:
    try:
        if content.get("format", 1) != 1:
            raise InputError("given.newer-json")
        check_size(len(content["nodes"]), 0)
        nodes = {node["id"]: node for node in content["nodes"]}
        classes = tuple(map(str, content["data"]["classes"]))
        root = _our_node(nodes, 0, classes, 0)
        return Sketch(root, "json", not classes, classes, str(content["data"]["target"]))
    except InputError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
        raise InputError("given.bad-json") from None


def _our_node(nodes: dict[int, Any], id_: int, classes: tuple[str, ...], depth: int) -> Fork | Leaf:
    check_size(0, depth)
    node = nodes.pop(id_)  # so that none is reached twice
    if not node["children"]:
        counts = dict(zip(classes, map(float, node["counts"] or ()), strict=True))
        if not all(0 <= n < np.inf for n in counts.values()):
            raise ValueError(counts)
        weight = sum(map(float, node["rows"].values())) if not classes else None
        return Leaf(plain(node["prediction"]), 0, counts or None, weight)
    name, cut = str(node["split"]["attribute"]), node["split"]["cut"]
    if coefficients := node["split"].get("coefficients"):
        (x, a), (y, b) = coefficients.items()
        name = line_words(LineCut(a, b, cut), x, y)[0]
    fork = Fork(name, 0)
    for child in node["children"]:
        branch = str(nodes[child]["branch"])
        if cut is None:
            sign, value = condition_in(branch)
        elif branch in OPPOSITES:
            sign, value = branch, f"{{{write_list(cut)}}}" if isinstance(cut, list) else plain(cut)
        else:
            raise ValueError(branch)
        fork.branches.append(Branch(sign, value, _our_node(nodes, child, classes, depth + 1), 0))
    return fork
