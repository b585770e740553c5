"""A tree with a line for each branch: typed with indents, or printed by Weka or scikit-learn."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from ...spelling.counts import NUMBER, labelled_counts
from ...wording import InputError
from .sketch import Branch, Fork, Form, Leaf, Sketch, check_size, comparison_in, fault, unquoted

LONGEST_LINE = 2_000
INDENT = re.compile(r"(?:[\s|｜│┃]|[├└]─*|(?<=\|)-{2,}|[-*•] )*")
ARROWS = (re.compile(r": |：|-{1,2}>|=>|→|⇒"), re.compile(":"))  # before a leaf, in this order
BRACKETED = re.compile(r"[(（\[【]([^()（）\[\]【】]*)[)）\]】]$")
WEKA_COUNTS = re.compile(rf"({NUMBER})(?: ?[/／] ?({NUMBER}))?")
WEKA_WEIGHT = re.compile(r" \(\d+\.\d+(/\d+\.\d+)?\)$")
SCIKIT_CLASS = re.compile(r"(?:weights: \[([\d., ]+)\] )?class: (.+)")
SCIKIT_VALUE = re.compile(r"value: \[(.+)\]")
TRUNCATED = "truncated branch of depth"


@dataclass(frozen=True)
class _Line:
    number: int
    indent: int
    text: str
    paragraph: int
    has_lines_below: bool = False

    def branch(self) -> tuple[tuple[str, str, str], Leaf | None] | None:
        """Its test, and its leaf if that is on the same line."""
        if self.has_lines_below:
            test = comparison_in(_without_counts(self.text.rstrip(":： ")))
            return None if test is None or _is_aside(test[0]) else (test, None)
        bracket = BRACKETED.search(self.text)
        end = bracket.start() if bracket else len(self.text)
        for arrow in (a for pattern in ARROWS for a in [*pattern.finditer(self.text, 0, end)][-1:]):
            test = comparison_in(self.text[: arrow.start()].removesuffix(": class"))
            leaf = _leaf(self.text[arrow.end() :], self.number)
            if test and leaf and not _is_aside(test[0]):
                return test, leaf
        return None


def read_indented(text: str) -> Sketch:
    lines = _lines(text)
    for line in lines:
        if line.text.startswith(TRUNCATED):
            raise fault(line.number, "truncated")
    own = _tree_among(lines)
    root = _fork(own) if own else _lone_leaf(lines)
    form: Form = "typed"
    if "|--- " in text:
        form = "scikit-learn"
    elif any(WEKA_WEIGHT.search(line.text) for line in own):
        form = "weka"
    return Sketch(root, form, any(SCIKIT_VALUE.fullmatch(line.text) for line in own or lines))


def _lines(text: str) -> list[_Line]:
    lines: list[_Line] = []
    paragraph = 0
    for number, whole in enumerate(re.split(r"\r\n?|\n", text), 1):
        if len(whole) > LONGEST_LINE:
            raise fault(number, "long-line", most=f"{LONGEST_LINE:,}")
        words = INDENT.sub("", whole, count=1)
        if not words.strip("`") or whole.startswith("```"):
            paragraph += 1
            continue
        indent = len(whole.removesuffix(words).replace("\u3000", "  ").expandtabs(4))
        if lines and lines[-1].indent < indent:
            lines[-1] = replace(lines[-1], has_lines_below=True)
        lines.append(_Line(number, indent, " ".join(words.split()), paragraph))
    return lines


def _is_aside(name: str) -> bool:
    """A rule of equals signs, or a title such as `Tree (alpha = 0.5)`."""
    return name.startswith("=") or name.count("(") + name.count("（") > len(
        re.findall("[)）]", name)
    )


def _tree_among(lines: list[_Line]) -> list[_Line]:
    """The longest run of branches on one attribute, each with the lines below it."""
    runs: list[tuple[str, list[_Line]]] = []
    is_open = False
    for line in lines:
        name, run = runs[-1] if is_open else ("", [])
        # Indented text may follow the last leaf, after a blank line.
        branch = line.branch()
        goes_on = run and (line.paragraph == run[-1].paragraph or run[-1].has_lines_below or branch)
        if goes_on and line.indent > run[0].indent:
            run.append(line)
            continue
        if branch and branch[0][0] == name:
            run.append(line)
        elif branch:
            runs.append((branch[0][0], [line]))
        is_open = branch is not None
    if not runs:
        return []
    name, run = max(runs, key=lambda found: sum(line.branch() is not None for line in found[1]))
    first, last = run[0], run[-1]
    beside = [
        line
        for line in lines
        if not first.number <= line.number <= last.number
        if line.paragraph in (first.paragraph, last.paragraph) or line.text.startswith(f"{name} =")
    ]
    strays = [line for line in beside if _is_of_the_tree(line, name, line.number > last.number)]
    for line in sorted(strays, key=lambda line: line.branch() is not None):
        if branch := line.branch():
            raise fault(line.number, "other-attribute", name=branch[0][0], other=name)
        raise _unreadable(line)
    return run


def _is_of_the_tree(line: _Line, root: str, comes_after: bool) -> bool:
    """Whether a line beside the tree was meant as a part of it, and so must not be passed over."""
    is_leaf = bool(ARROWS[0].search(line.text))
    return bool(line.branch()) or (
        line.text.startswith(root) and (comes_after or is_leaf or line.has_lines_below)
    )


def _unreadable(line: _Line) -> InputError:
    is_test = comparison_in(line.text) is not None
    return fault(line.number, "no-leaf" if is_test else "unreadable", text=line.text[:60])


def _fork(lines: list[_Line]) -> Fork:
    """`above` has each fork that may get further branches, with their indent."""
    above: list[tuple[int, Fork]] = []
    waiting: tuple[Fork, str, str, int] | None = None  # a branch whose end is on the next line
    count = 1
    for line in lines:
        branch = None if SCIKIT_CLASS.fullmatch(line.text) else line.branch()
        if branch is None:
            leaf = _leaf_alone(line) if waiting and not line.has_lines_below else None
            if waiting is None or leaf is None:
                raise _unreadable(line)
            waiting[0].branches.append(Branch(waiting[1], waiting[2], leaf, waiting[3]))
            waiting = None
            continue
        (name, sign, value), leaf = branch
        if waiting or not above:
            above.append((line.indent, Fork(name, line.number)))
        if waiting:
            waiting[0].branches.append(Branch(waiting[1], waiting[2], above[-1][1], waiting[3]))
        while len(above) > 1 and _has_left(line, name, above[-1], above[-2]):
            above.pop()
        fork = above[-1][1]
        if fork.name != name:
            raise fault(line.number, "other-attribute", name=name, other=fork.name)
        count += 1
        check_size(count, len(above))
        waiting = None if leaf else (fork, sign, unquoted(value), line.number)
        if leaf:
            fork.branches.append(Branch(sign, unquoted(value), leaf, line.number))
    if waiting:
        raise _unreadable(lines[-1])
    return above[0][1]


def _has_left(line: _Line, name: str, own: tuple[int, Fork], outer: tuple[int, Fork]) -> bool:
    """Where the indents are uneven, a line between two levels goes by its attribute."""
    return line.indent <= outer[0] or (line.indent < own[0] and name != own[1].name)


def _lone_leaf(lines: list[_Line]) -> Leaf:
    for line in lines:
        is_scikit = SCIKIT_CLASS.fullmatch(line.text) or SCIKIT_VALUE.fullmatch(line.text)
        is_marked = is_scikit or line.text[0] in ":：" or unquoted(line.text) != line.text
        if is_marked and (leaf := _leaf_alone(line)):
            return leaf
    for line in lines:
        if comparison_in(line.text):
            raise _unreadable(line)
    raise InputError("given.no-tree")


def _leaf_alone(line: _Line) -> Leaf | None:
    if found := SCIKIT_CLASS.fullmatch(line.text):
        weights = tuple(map(float, re.findall(NUMBER, found[1] or "")))
        return Leaf(found[2], line.number, weights=weights)
    if found := SCIKIT_VALUE.fullmatch(line.text):
        return Leaf(found[1], line.number)
    arrow = ARROWS[0].match(line.text) or ARROWS[1].match(line.text)
    if not arrow and comparison_in(line.text):
        return None
    return _leaf(line.text[arrow.end() if arrow else 0 :], line.number)


def _leaf(text: str, line: int) -> Leaf | None:
    """`Yes`, `Yes (7/3)` or `Yes (Yes 4, No 3)`. With counts alone, it takes the heaviest."""
    text = text.strip()
    if bracket := BRACKETED.search(text):
        label, inside = unquoted(text[: bracket.start()].strip()), bracket[1].strip()
        if label and (found := WEKA_COUNTS.fullmatch(inside)):
            weight, wrong = float(found[1]), float(found[2] or 0)
            if wrong > weight:
                raise fault(line, "more-wrong", wrong=found[2], n=found[1])
            return Leaf(label, line, weight=weight, wrong=wrong)
        if counts := labelled_counts(inside):
            return Leaf(label or max(counts, key=counts.__getitem__), line, counts)
    return Leaf(unquoted(text), line) if text else None


def _without_counts(text: str) -> str:
    """Papers also give the counts at an inner node, which follow from those at its leaves."""
    bracket = BRACKETED.search(text)
    if bracket is None or len(labelled_counts(bracket[1]) or ()) < 2:
        return text
    return text[: bracket.start()].rstrip(":： ")
