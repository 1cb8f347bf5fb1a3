"""Watches model calls at the provider's client."""
