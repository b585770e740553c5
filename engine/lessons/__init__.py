"""A tree told as lessons, in either language and either book's notation."""
