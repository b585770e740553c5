"""The books' worked examples, and the static site of them."""
