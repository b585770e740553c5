"""The words that a table brings to its steps."""

from ..steps.shortening import is_long
from ..tables.table import Table


def long_labels(table: Table) -> tuple[str, ...]:
    columns = (*table.attributes, table.target)
    values = (
        column.labels for column in columns if column is table.target or not column.is_numeric
    )
    names = (table.id_name or "", *(column.name for column in columns))
    return tuple(text for texts in (names, table.ids, *values) for text in texts if is_long(text))
