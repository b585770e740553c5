"""How much room things take, and where they stand."""
