"""Each quantity that can be checked is one subclass of `Question`. questions.py lists them."""
