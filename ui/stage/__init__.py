"""One step of a lesson on screen, and moving to the next."""
