"""What a page is given to draw with: the visit, the screen, and controls."""
