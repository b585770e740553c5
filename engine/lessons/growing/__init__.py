"""The lesson on growing a tree: the order of its steps, and what each one shows."""
