"""Class counts as exam papers print them: `[9+,5-]`, `2:3`, `2正3负`, `(Yes 8, No 4)`."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ..wording import InputError

NUMBER = r"[0-9]{1,15}(?:\.[0-9]{1,15})?"
DASHES = str.maketrans("−–—【】、∶", "---[],:")
COUNT_FIRST = re.compile(
    rf"({NUMBER}) ?个? ?([+-]|[^\s\d,;:.=+-](?:[^\d,;:.=]{{0,40}}[^\s\d,;:.=])?)[ ,;]*"
)
LABEL_FIRST = re.compile(rf"(.{{1,80}}?)(?: ?[:=] ?| |(?<=[^\x00-\x7f])|(?<=^[+-]))({NUMBER})个?")
BARE = re.compile(rf"{NUMBER}(?:(?: ?[,;:] ?| ){NUMBER})+")
GROUP = re.compile(
    r"[\[({](?P<inside>[^\[\](){}]*[0-9][^\[\](){}]*)[\])}]"
    rf"|(?<![0-9A-Za-z_.])(?P<open>{NUMBER}(?: ?: ?{NUMBER})+"
    rf"|{NUMBER} ?个?[+正] ?[,/]? ?{NUMBER} ?个?[-负反]例?"
    rf"|{NUMBER} ?个?正例 ?,? ?{NUMBER} ?个?[负反]例"
    rf"|{NUMBER} ?个?[-负反]例? ?[,/]? ?{NUMBER} ?个?[+正]例?"
    rf"|{NUMBER} ?个?好瓜? ?,? ?{NUMBER} ?个?坏瓜?"
    rf"|(?:{NUMBER}个?[\u4e00-\u9fff]){{2,}}|{NUMBER}[+正负-](?![0-9]))"
)
STRAY_NUMBER = re.compile("(?<![A-Za-z_0-9])[0-9]")  # and no part of a name such as S1
SIGNS = {"正": "+", "正例": "+", **dict.fromkeys(["负", "反", "负例", "反例"], "-")}


class Group(NamedTuple):
    """One node's counts, with their classes if it names them. `before` is the text ahead of it."""

    counts: tuple[float, ...]
    classes: tuple[str, ...]
    before: str


def normalised(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(DASHES).split())


def labelled_counts(text: str) -> dict[str, float] | None:
    """
    >>> labelled_counts("Yes 8, No 4"), labelled_counts("9+,5−"), labelled_counts("2, 3")
    ({'Yes': 8.0, 'No': 4.0}, {'+': 9.0, '-': 5.0}, None)
    """
    text = normalised(text)
    pairs, at = [], 0
    while found := COUNT_FIRST.match(text, at):
        pairs.append((found[2], float(found[1])))
        at = found.end()
    if at < len(text):
        items = [LABEL_FIRST.fullmatch(item.strip()) for item in re.split("[,;]", text)]
        pairs = [(item[1].strip(), float(item[2])) for item in items if item]
        if len(pairs) < len(items) or (len(items) == 1 and BARE.fullmatch(text)):
            return None
    return dict(pairs) if pairs and len(dict(pairs)) == len(pairs) else None


def groups_in(text: str) -> Iterator[Group]:
    """Words between them are passed over. A number that is in no group is refused.

    >>> [group.counts for group in groups_in("[9+,5−] splits into 6:2 and 3正3负")]
    [(9.0, 5.0), (6.0, 2.0), (3.0, 3.0)]
    """
    text, at = normalised(text), 0
    for found in GROUP.finditer(text):
        before, inside = text[at : found.start()], (found["inside"] or found["open"]).strip()
        _check_between(before, may_name=True)
        if BARE.fullmatch(inside):
            yield Group(tuple(map(float, re.findall(NUMBER, inside))), (), before)
        elif (counts := labelled_counts(inside.replace("/", ","))) and _are_distinct(counts):
            classes = tuple(SIGNS.get(label, label) for label in counts)
            yield Group(tuple(counts.values()), classes, before)
        else:
            raise InputError("counts.unreadable", text=found[0][:40])
        at = found.end()
    _check_between(text[at:], may_name=False)


def _are_distinct(counts: dict[str, float]) -> bool:
    return len({SIGNS.get(label, label) for label in counts}) == len(counts)


def _check_between(text: str, *, may_name: bool) -> None:
    is_name = may_name and text.rstrip().endswith(("=", ":"))  # such as `age<=30=`
    if (not is_name and STRAY_NUMBER.search(text)) or re.search(r"(?<!\w)-$", text):
        raise InputError("counts.unreadable", text=text.strip()[:40])
