"""Runs tools, and records each call and each result once."""
