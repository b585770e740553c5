"""Setting homework and marking it: a folder of sheets and keys, and a class's answers to it."""
