"""The three views of the Practice page."""
