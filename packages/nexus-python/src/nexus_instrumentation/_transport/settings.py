import os
import re
from dataclasses import dataclass, field

import httpx2

from .._protocol.errors import invalid_config

# The longest wait that timers take on every platform, and in the other SDKs.
MAX_TIMER_MS = 2_147_483_647
# No credentials, query or fragment: routes are appended to it.
_BASE_URL = re.compile(r"https?://[^\s/\\?#@]+(/[^\s?#]*)?", re.IGNORECASE)
_HEADER_VALUE = re.compile("[!-~]([ -~]*[!-~])?")
_MAX_PORT = 65_535


@dataclass(frozen=True)
class Settings:
    base_url: str
    api_key: str = field(repr=False)
    environment: str | None
    total_timeout_ms: float
    max_attempts: int
    retry_base_ms: float
    gzip: bool


def is_header_value(value: object) -> bool:
    return isinstance(value, str) and _HEADER_VALUE.fullmatch(value) is not None


def check_number(setting: str, value: object, low: int, high: float = MAX_TIMER_MS) -> None:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not low <= value <= high:
        raise invalid_config(setting, f"must be a number from {low} to {high}")


def _is_base_url(value: object) -> bool:
    if not isinstance(value, str) or not _BASE_URL.fullmatch(value):
        return False
    try:
        url = httpx2.URL(value)
        return bool(url.host) and 0 <= (url.port or 0) <= _MAX_PORT
    except (httpx2.InvalidURL, ValueError):
        return False


def _given(setting: str, value: str | None) -> str:
    variable = f"NEXUS_{setting.upper()}"
    value = os.environ.get(variable) if value is None else value
    if not value:
        raise invalid_config(setting, f"is missing; pass it, or set {variable}")
    return value


def resolve_settings(
    base_url: str | None,
    api_key: str | None,
    environment: str | None,
    total_timeout_ms: float,
    max_attempts: int,
    retry_base_ms: float,
    gzip: bool,
) -> Settings:
    base_url = _given("base_url", base_url)
    if not _is_base_url(base_url):
        rule = "must be an http or https URL with no credentials or query"
        raise invalid_config("base_url", rule)
    api_key = _given("api_key", api_key)
    if environment is None:
        environment = os.environ.get("NEXUS_ENVIRONMENT")
    # Checked here because the HTTP library would quote a bad value, which may be a key.
    for setting, value in (("api_key", api_key), ("environment", environment)):
        if value and not is_header_value(value):
            rule = "must be printable ASCII, with no space or line break around it"
            raise invalid_config(setting, rule)
    check_number("total_timeout_ms", total_timeout_ms, 1)
    check_number("max_attempts", max_attempts, 1)
    check_number("retry_base_ms", retry_base_ms, 0)
    return Settings(
        base_url.rstrip("/"),
        api_key,
        environment,
        total_timeout_ms,
        max_attempts,
        retry_base_ms,
        gzip,
    )
