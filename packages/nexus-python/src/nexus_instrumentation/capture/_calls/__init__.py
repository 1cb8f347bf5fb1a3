"""Turns one call to a model into events. The tap and the wrappers share it."""
