"""Parts of the Textbook page."""
