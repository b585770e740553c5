"""Parts of the Grow page."""
