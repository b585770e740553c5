"""The instructor's worksheets and marking."""
