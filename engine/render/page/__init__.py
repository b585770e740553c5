"""HTML for the page, a deck and a notebook, with its style sheets."""
