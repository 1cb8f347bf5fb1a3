"""The model APIs that capture can read, and their paths."""
