"""Numbers and lists as people spell them, in a cell, a flag or a link."""
