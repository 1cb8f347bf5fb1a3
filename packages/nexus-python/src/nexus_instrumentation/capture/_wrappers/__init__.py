"""Watches a provider's client, and records what is new in each call."""
