import base64
import dataclasses
import datetime
import enum
import json
import math
import types
from collections import deque
from collections.abc import Mapping, MappingView, Set
from decimal import Decimal
from pathlib import PurePath
from typing import Any
from uuid import UUID

from .limits import MAX_FULL_BODY_BYTES
from .payload import PayloadWalk


def to_json_value(value: object) -> Any:
    """Converts a provider's object to plain JSON data, by the table in the Python guide.

    Unlike the builder, it runs the object's own code, such as `model_dump`.

    Raises NexusError `REPLAY_EVENT_INVALID` for a type that the table lacks, for keys that would
    collide, for a cycle, and for a value too deep or too large to record.
    """
    return _Conversion(MAX_FULL_BODY_BYTES).convert(value)


def _describe_error(error: BaseException) -> dict[str, object]:
    # Never its other members: HTTP clients hang requests, with their credentials, on errors.
    code = getattr(error, "code", None)
    status = getattr(error, "status_code", getattr(error, "status", None))
    members = {
        "name": type(error).__name__,
        "message": str(error),
        "code": code if isinstance(code, (str, int)) else None,
        "status": status if isinstance(status, (str, int)) else None,
        "cause": error.__cause__,
    }
    return {name: member for name, member in members.items() if member is not None}


def _dump_model(model: Any) -> Any:
    try:
        return model.model_dump(mode="json", by_alias=True, warnings=False)
    except ValueError:
        # Pydantic cannot write bytes that are not UTF-8, or a type that it does not know.
        return model.model_dump(by_alias=True, warnings=False)


def _unwrap(value: Any) -> Any:
    """One level of conversion. What it does not know, it returns."""
    while isinstance(value, enum.Enum):
        value = value.value
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else json.dumps(value)
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if isinstance(value, (Decimal, UUID, PurePath)):
        return str(value)
    if isinstance(value, (bytes, bytearray, memoryview)):
        return base64.b64encode(value).decode()
    if isinstance(value, BaseException):
        return _describe_error(value)
    if isinstance(value, types.SimpleNamespace):
        return vars(value)
    if hasattr(type(value), "model_dump"):
        return _dump_model(value)
    if dataclasses.is_dataclass(type(value)):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value


class _Conversion(PayloadWalk):
    def convert(self, given: object) -> Any:
        # Bytes are copied each time they are met, so they count in full.
        self.charge(1 + len(given) if isinstance(given, (bytes, bytearray, memoryview)) else 1)
        value = given if type(given) in (str, int, list, dict) else _unwrap(given)
        if value is None or type(value) in (str, int, float, bool):
            return value
        if isinstance(value, Mapping):
            return self.descend(given, lambda: self._convert_mapping(value))
        if isinstance(value, (list, tuple, deque, range, Set, MappingView)):
            return self.descend(given, lambda: self._convert_items(value))
        rule = f"is of type {type(value).__name__}; pass the fields that you want to keep"
        raise self.refuse("payload_type", rule)

    def _convert_items(self, items: Any) -> list[Any]:
        converted = [self._member(at, item) for at, item in enumerate(items)]
        if isinstance(items, (set, frozenset)):
            # A set's order changes from run to run, and a rerun must give the same bytes.
            converted.sort(key=json.dumps)
        return converted

    def _convert_mapping(self, mapping: Mapping[Any, Any]) -> dict[str, Any]:
        converted: dict[str, Any] = {}
        for given_key, item in mapping.items():
            key = self.convert(given_key)
            if type(key) is not str:
                key = json.dumps(key, separators=(",", ":"))
            if key in converted:
                raise self.refuse("payload_duplicate_key", "has two keys that give the same string")
            converted[key] = self._member(key, item)
        return converted

    def _member(self, key: object, value: object) -> Any:
        self.keys.append(key)
        converted = self.convert(value)
        self.keys.pop()
        return converted
