"""Watches model calls at the HTTP client."""
