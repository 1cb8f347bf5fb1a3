"""Recipes and matching, as conformance/README.md defines them."""

import base64


def is_recipe(value):
    return isinstance(value, dict) and ("$text" in value or "$bytes" in value)


def _part(part):
    if isinstance(part, list):
        return part[0] * part[1]
    if isinstance(part, str):
        return part
    if "surrogate" in part:
        return chr(int(part["surrogate"], 16))
    return base64.b64decode(part["base64"])


def to_bytes(value):
    return value if isinstance(value, bytes) else value.encode(errors="surrogatepass")


def expand(value):
    """Replaces each recipe, at any depth, with what it makes."""
    if isinstance(value, list):
        return [expand(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$text" in value:
        return "".join(map(_part, value["$text"]))
    if "$bytes" in value:
        return b"".join(to_bytes(_part(part)) for part in value["$bytes"])
    return {name: expand(member) for name, member in value.items()}


def mismatch(expected, actual, path=""):
    """Where the result first differs from what is expected, or None."""
    if is_recipe(expected):
        expected = expand(expected)
    if isinstance(expected, dict) and "$between" in expected:
        low, high = expected["$between"]
        same = type(actual) in (int, float) and low <= actual <= high
    elif isinstance(expected, dict) and isinstance(actual, dict):
        found = (mismatch(v, actual.get(k), f"{path}/{k}") for k, v in expected.items())
        return next(filter(None, found), None)
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        found = (mismatch(v, actual[at], f"{path}/{at}") for at, v in enumerate(expected))
        return next(filter(None, found), None)
    else:
        same = expected == actual and isinstance(expected, bool) == isinstance(actual, bool)
    return None if same else f"{path}: expected {expected!r:.200}, got {actual!r:.200}"
