"""Floor 0: the rules of the wire, as pure functions."""
