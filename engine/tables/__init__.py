"""Reading a file into a typed table: bytes → `Cells` → `Frame` → `Table`."""
