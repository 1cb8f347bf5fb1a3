"""One module for each kind of vector, named for it. Its `run` takes the case's input."""
