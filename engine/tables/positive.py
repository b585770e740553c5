"""Which class a person would call the positive one."""

from collections.abc import Sequence
from unicodedata import normalize

POSITIVE = {
    *("1", "+1", "1.0", "+", "yes", "y", "true", "t", "pos", "positive", "good", "pass", "play"),
    *("是", "有", "对", "真", "好", "正", "正例", "正类", "好瓜", "阳性", "合格", "通过"),
}
NEGATIVE = {
    *("0", "-1", "0.0", "-", "no", "n", "false", "f", "neg", "negative", "bad", "fail"),
    *("否", "无", "错", "假", "坏", "负", "反例", "负例", "负类", "坏瓜", "阴性"),
}
NEGATIONS = ("不", "非", "未", "没", "not ", "no ", "non-", "don't ")


def positive_among(classes: Sequence[str]) -> int:
    """
    >>> [positive_among(c.split()) for c in ("0 1", "否 是", "不买 买", "cat dog", "2 1")]
    [1, 1, 1, 0, 1]
    """
    words = [normalize("NFKC", name).casefold().replace("−", "-") for name in classes]
    ranks = [(w in POSITIVE) - (w in NEGATIVE or w.startswith(NEGATIONS)) for w in words]
    return ranks.index(max(ranks))
