"""For the tests of reading: one clean table, and what a read table means."""

from helpers import ROOT

from engine.tables.document import read
from engine.tables.reading import Reading
from engine.wording import Voice

CLEAN = (ROOT / "datasets" / "watermelon-3.0.csv").read_text(encoding="utf-8")
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def opened(data, **reading):
    return read("test", data.encode() if isinstance(data, str) else data, Reading(**reading))


def meaning(document):
    table = document.table
    columns = (*table.attributes, table.target)
    return list(table.ids), [
        (c.name, c.codes.tolist(), c.numbers.tolist() if c.is_numeric else list(c.labels))
        for c in columns
    ]


def cells(data, **reading):
    return [list(row) for row in opened(data, **reading).frame.rows()]


def notices(data, **reading):
    return " ".join(map(Voice("en").tell, opened(data, **reading).notices))


def remedied(document):
    """Read again, as the button of its one notice that has a button would have it."""
    (remedy,) = (message.remedy for message in document.notices if message.remedy)
    return read("test", document.source, document.reading.with_options(remedy))


def written(rows, between=",", line="{}"):
    return "\n".join(line.format(between.join(map(str, row))) for row in rows)
