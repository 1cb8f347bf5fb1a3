"""Labels and scores: events whose attributes say something of their whole session."""

import numbers
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias, TypeGuard

from .errors import json_pointer, refuse_event
from .identifiers import id_text, is_identifier, text_rule
from .limits import MAX_IDENTIFIER_BYTES, MAX_SEQUENCE
from .text import compact_json, fits_utf8

# A type and a schema each.
SESSION_LABELED = ("session.labeled", "nexus.labels.v1")
SESSION_SCORED = ("session.scored", "nexus.score.v1")

# A label's or a score's name heads a column.
MAX_LABEL_NAME_BYTES = 64
# This many of the longest labels fit an event's attributes, even with every character escaped.
MAX_LABELS_PER_EVENT = 16
# Either side of zero. Whole numbers stay exact, and no sum of scores overflows.
MAX_SCORE = MAX_SEQUENCE

_NAME_RULE = f"{text_rule(MAX_LABEL_NAME_BYTES)}, and none of = < > !"

GivenLabels: TypeAlias = Mapping[str, str | int | bool | None]
Labels: TypeAlias = dict[str, str]


class About(NamedTuple):
    """What an event says of its session: its attribute, and the labels that it sets."""

    attribute: str
    value: object
    labels: Labels


def _is_name(value: object) -> TypeGuard[str]:
    # A filter such as `thumbs<0` ends the name at its operator.
    return (
        is_identifier(value)
        and fits_utf8(value, MAX_LABEL_NAME_BYTES)
        and not any(operator in value for operator in "=<>!")
    )


def check_labels(given: object) -> Labels:
    """Gives a copy with every value as text. A label with None or "" is left out."""
    if not isinstance(given, Mapping):
        raise refuse_event("label", "/labels", "must be a mapping")
    labels: Labels = {}
    for name, value in given.items():
        if value is None or (isinstance(value, str) and not value):
            continue
        if not _is_name(name):
            raise refuse_event("label", "/labels", f"has a name that {_NAME_RULE}")
        # A whole number or a boolean stands for its spelling in JSON.
        text = compact_json(value) if isinstance(value, bool) else id_text(value)
        if not is_identifier(text):
            raise refuse_event(
                "label", json_pointer(["labels", name]), text_rule(MAX_IDENTIFIER_BYTES)
            )
        labels[name] = text
    if len(labels) > MAX_LABELS_PER_EVENT:
        rule = f"must be at most {MAX_LABELS_PER_EVENT} at once, with the recorder's"
        raise refuse_event("label", "/labels", rule)
    return labels


def about_labels(labels: Labels) -> About:
    # Sorted, so that equal sets give equal bytes.
    return About("nexus.labels", dict(sorted(labels.items())), labels)


def about_score(name: object, value: Any) -> About:
    if not _is_name(name):
        raise refuse_event("score", "/name", _NAME_RULE)
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not (is_number and abs(value) <= MAX_SCORE):
        raise refuse_event("score", "/value", "must be a number from -(2**53 - 1) to 2**53 - 1")
    number = float(value)
    score = {"name": name, "value": int(number) if number.is_integer() else number}
    return About("nexus.score", score, {})
