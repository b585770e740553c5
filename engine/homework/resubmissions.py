"""Which of one student's submissions counts."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from dateutil import parser

from .responses import Response

SPREADSHEET_EPOCH = datetime(1899, 12, 30)
SERIAL = re.compile(r"\d{5}([.,]\d+)?")  # a time whose cell has lost its format
HALF_OF_DAY = re.compile(r"([上下])午 ?([\d:]+)")
UNREAD = re.compile(r"(星期|周).|(GMT|UTC)\S*|日")


def _moment(text: str, day_first: bool) -> datetime | None:
    """
    >>> print(_moment("2026年03月2日 星期一 下午2:05", True), _moment("13/3/2026 9:00", False))
    2026-03-02 14:05:00 None
    """
    if SERIAL.fullmatch(text):
        return SPREADSHEET_EPOCH + timedelta(days=float(text.replace(",", ".")))
    text = HALF_OF_DAY.sub(lambda found: found[2] + (" AM" if found[1] == "上" else " PM"), text)
    text = re.sub("[年月]", "-", UNREAD.sub(" ", text))
    if not (lead := re.match(r"\d*", text.strip())) or len(text) > 60:
        return None
    is_in_doubt = 0 < len(lead[0]) < 4 and not re.search("[a-z]{3}", text)
    try:
        moment = parser.parse(text, dayfirst=day_first and is_in_doubt, ignoretz=True)
    except (ValueError, OverflowError):
        return None
    is_date = re.match(r"\d+[-/.]", text.strip())
    first = moment.day if day_first else moment.month
    return None if is_in_doubt and is_date and first != int(lead[0]) else moment


class Clock:
    """03/04 may be read in two ways, unless another line, or the instructor, rules one out."""

    def __init__(self, responses: Sequence[Response], *, day_first: bool) -> None:
        texts = {response.time for response in responses}
        ways = [True] if day_first else [False, True]
        readings = [{text: _moment(text, way) for text in texts} for way in ways]
        most = max(sum(map(bool, reading.values())) for reading in readings)
        self.readings = [each for each in readings if sum(map(bool, each.values())) == most]

    def in_order(self, submissions: Sequence[Response]) -> list[Response]:
        """By time where that is certain, and otherwise by line."""
        orders = [
            sorted(submissions, key=lambda each: reading[each.time] or datetime.min)
            for reading in self.readings
            if all(reading[each.time] for each in submissions)
        ]
        is_certain = orders and all(order == orders[0] for order in orders)
        return orders[0] if is_certain else list(submissions)
