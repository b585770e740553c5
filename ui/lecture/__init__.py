"""An instructor's lectures: collecting steps, arranging them, playing and exporting."""
