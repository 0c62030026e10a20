"""Scripts that run inside a Python peer's own interpreter, and print its time and its digest."""
