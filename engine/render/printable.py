"""Text that every format can hold. A frame's labels may have any character in them."""

import re

CONTROL_PICTURES = 0x2400
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
BREAKS = re.compile("\r\n|[\t\n\r\x85\u2028\u2029]")


def printable(text: str) -> str:
    """A control character becomes its picture, so that two labels that differ still look so.

    >>> printable("a\\x00b\\x1b\\n")
    'a␀b␛\\n'
    """
    return UNPRINTABLE.sub(_picture, text)


def one_line(text: str) -> str:
    return text if text.isprintable() else printable(BREAKS.sub(" ", text))


def _picture(found: re.Match[str]) -> str:
    return chr(CONTROL_PICTURES + ord(found[0])) if found[0] < " " else "\ufffd"
