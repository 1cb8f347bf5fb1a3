"""The forms of IDs and names."""

import numbers
import re
from typing import Any, TypeGuard

from .errors import invalid_request
from .limits import MAX_IDENTIFIER_BYTES, MAX_SHORT_STRING_BYTES
from .text import fits_utf8

# Unicode's White_Space set, which is not the one that `str.strip` and `\s` use.
_WHITESPACE = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")

# Use these with `fullmatch`: `$` also matches before a final newline.
TRACE_ID = re.compile("(?!0{32})[0-9a-f]{32}")
SPAN_ID = re.compile("(?!0{16})[0-9a-f]{16}")


def text_rule(max_bytes: int) -> str:
    return (
        f"must be a str of 1 to {max_bytes} bytes of valid Unicode, "
        "with no control character and no whitespace at either end"
    )


def hex_rule(digits: int) -> str:
    return f"must be a str of {digits} lowercase hex digits, not all zero"


def matches(pattern: re.Pattern[str], value: object) -> bool:
    return type(value) is str and pattern.fullmatch(value) is not None


def _is_text(value: object, max_bytes: int) -> TypeGuard[str]:
    # Exact types only: a subclass, such as an enum, can format as something other than its value.
    return (
        type(value) is str
        and value != ""
        and fits_utf8(value, max_bytes)
        and value.strip(_WHITESPACE) == value
        and not _CONTROL.search(value)
    )


def is_identifier(value: object) -> TypeGuard[str]:
    return _is_text(value, MAX_IDENTIFIER_BYTES)


def is_short_string(value: object) -> TypeGuard[str]:
    return _is_text(value, MAX_SHORT_STRING_BYTES)


def is_event_key(value: object) -> TypeGuard[str]:
    """An event key may be padded: it is echoed as sent, and trimmed to identify the event."""
    return (
        type(value) is str
        and fits_utf8(value, MAX_SHORT_STRING_BYTES)
        and _is_text(value.strip(_WHITESPACE), MAX_SHORT_STRING_BYTES)
    )


def check_operation_id(operation_id: object) -> None:
    # It travels in a path, where URL parsers resolve `.` and `..` away.
    if not is_identifier(operation_id) or operation_id in (".", ".."):
        rule = f'{text_rule(MAX_IDENTIFIER_BYTES)}, and not "." or ".."'
        raise invalid_request("operation_id", rule)


def id_text(value: Any) -> Any:
    """Users' IDs are often whole numbers, which stand for their digits."""
    is_number = isinstance(value, numbers.Integral) and not isinstance(value, bool)
    return str(int(value)) if is_number else value


def session_id_of(value: object) -> str:
    if not is_identifier(text := id_text(value)):
        raise invalid_request("session_id", text_rule(MAX_IDENTIFIER_BYTES))
    return text


def customer_of(value: object) -> str:
    """Empty when there is no customer."""
    if (text := id_text(value)) is None or text == "":
        return ""
    if not is_short_string(text):
        raise invalid_request("customer_account_id", text_rule(MAX_SHORT_STRING_BYTES))
    return text
