"""A lecture: a list of steps from any pages and tables, with headings between them."""
