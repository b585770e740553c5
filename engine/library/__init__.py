"""The library that a notebook sees, and the `Request` that the commands share with it."""
