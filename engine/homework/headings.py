"""What a column of the responses holds, by its heading as a form or Moodle writes it."""

import re
import unicodedata
from typing import NamedTuple

# For each role, the headings that it goes by: the likeliest first.
ROLES = {
    "student": ["student|学生"],
    "id": [
        "(student|matriculation|matric|roll|registration|candidate) ?(id( number)?|number|no)",
        "id ?number|学号|学生(编号|证号|学号|id)|学籍号|(准考证|考生?)号|学工号|学号/工号",
        "sid|user ?name|用户名|(?P<bare>id)",
    ],
    "name": ["(full |student ?)?name ?[12]?|(学生)?姓名", "提交者|提交人|填写者"],
    "name-part": ["(last|first|family|given) ?name|surname|姓氏?|名字?"],
    "email": ["e-?mail( address)?|(电子)?(邮件|邮箱)(地址)?"],
    "variant": [
        "(variant|version|worksheet|sheet|paper)( number| no)?",
        "份|份号|第几份|试?卷编?号|作业编号",
    ],
    "time": [
        "completion time|completed|submitted( at| on)?|submission time",
        "(提交(答卷)?|完成|结束答题)(时间|于)",
        "time ?stamp|时间戳记?|填写时间",
        "started( on)?|start time|开始(答题)?(时间|于)|date|time|时间",
    ],
}
NUMBER = r"(?P<n>\d{1,3}(?!\d)|[一二三四五六七八九十]{1,3})"
NUMBERED = {
    "answer": rf"(response|answer|答案|回答|作答|答题|响应) ?{NUMBER}.*",
    "question": rf"(q|question|第|问题|题目?|试题)[ ._-]?{NUMBER}.*",
    "key": rf"(right answer|正确答案) ?{NUMBER}",
}
FORMS_NUMBER = re.compile(r"q?(\d{1,3}) ?(?:[、.:)_]|$| ) ?(.*)")
POLITE = re.compile(r"^(请(填写|输入|选择))?([你您]的)?((what is|enter) )?(your )?")
REMARK = re.compile(r" ?[(\[【].*")
DIGITS = "一二三四五六七八九"


class Heading(NamedTuple):
    """`rank` is a question's number, or else how far down its role's list the heading is."""

    role: str = ""
    rank: int = 0
    is_bare_id: bool = False  # Microsoft Forms numbers its responses under "ID"


def heading(text: str) -> Heading:
    """A form may put its own number first, and a remark last.

    >>> [heading(h)[:2] for h in ("2、卷号", "Q3.第1题", "Response 12", "第十一题", "4. Gain")]
    [('variant', 1), ('question', 1), ('answer', 12), ('question', 11), ('numbered', 4)]
    """
    text = unicodedata.normalize("NFKC", text).casefold().strip("* ")
    numbered = FORMS_NUMBER.fullmatch(text)
    if numbered and not numbered[2]:
        return Heading("question", int(numbered[1]))
    found = (numbered and _known(numbered[2])) or _known(text)
    return found or (Heading("numbered", int(numbered[1])) if numbered else Heading())


def _known(text: str) -> Heading | None:
    bare = REMARK.sub("", POLITE.sub("", text)).replace("_", " ").strip(" :?*.")
    for role, patterns in ROLES.items():
        for rank, pattern in enumerate(patterns):
            if found := re.fullmatch(pattern, bare):
                return Heading(role, rank, bool(found.groupdict().get("bare")))
    for role, pattern in NUMBERED.items():
        if found := re.fullmatch(pattern, text):
            return Heading(role, _number(found["n"]))
    return None


def _number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    tens, ten, ones = text.rpartition("十")
    return (DIGITS.find(tens) + 1) * 10 * bool(ten) + (DIGITS.find(ones) + 1) * bool(ones)
