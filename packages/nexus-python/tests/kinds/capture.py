"""A `session` script that also calls models."""

from .session import run

__all__ = ["run"]
