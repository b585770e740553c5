"""Text, Markdown and LaTeX."""
