"""Turns one call to a model into events."""
