"""Floor 2: one method for each route."""
