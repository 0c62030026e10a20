"""One module for each engine that is timed; each makes a `Side`."""
