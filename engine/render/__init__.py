"""Blocks as text, HTML, charts and drawings. Renderers escape text and do no arithmetic on it."""
