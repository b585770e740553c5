"""The lesson on one prediction, and the report on a table of them."""
