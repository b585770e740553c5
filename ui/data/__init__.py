"""Taking in, reading and editing a table."""
