"""The largest input that is accepted. docs/tables.md states the same figures."""

from ..wording import InputError

MOST_MEGABYTES = 20
MOST_UNPACKED_MEGABYTES = 200
MOST_ROWS = 200_000
MOST_COLUMNS = 500
MOST_CELLS = 10_000_000
MOST_CLASSES = 50
MOST_CATEGORIES = 200

# A header, titles and notes are not rows, but they are told apart only after reading.
SPARE_LINES = 100


def check_bytes(size: int) -> None:
    if size > MOST_MEGABYTES * 2**20:
        raise InputError("table.too-large", most=MOST_MEGABYTES)


def check_shape(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise InputError("table.too-many-rows", most=f"{MOST_ROWS:,}")
    if columns > MOST_COLUMNS:
        raise InputError("table.too-many-columns", n=columns, most=MOST_COLUMNS)
    if rows * columns > MOST_CELLS:
        raise InputError("table.too-many-cells", most=f"{MOST_CELLS:,}")
