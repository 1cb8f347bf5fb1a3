"""Stores a request or a reply whole, with each of its parts once."""
