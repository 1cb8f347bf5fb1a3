import os
import re

import httpx2

from .._protocol.errors import invalid_config

# The longest wait that timers take on every platform, and in the other SDKs.
MAX_TIMER_MS = 2_147_483_647
# No credentials, query or fragment: routes are appended to it.
_BASE_URL = re.compile(r"https?://[^\s/\\?#@]+(/[^\s?#]*)?", re.IGNORECASE)
_HEADER_VALUE = re.compile("[!-~]([ -~]*[!-~])?")
_MAX_PORT = 65_535


def is_header_value(value: object) -> bool:
    return isinstance(value, str) and _HEADER_VALUE.fullmatch(value) is not None


def check_number(setting: str, value: object, low: int, high: float = MAX_TIMER_MS) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not low <= value <= high:
        raise invalid_config(setting, f"must be a number from {low} to {high}")
    return value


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


class Settings:
    """A client's options, checked. It is no dataclass, whose `repr` would show the key."""

    def __init__(
        self,
        base_url: str | None,
        api_key: str | None,
        environment: str | None,
        total_timeout_ms: float,
        max_attempts: int,
        retry_base_ms: float,
        gzip: bool,
    ) -> None:
        if not _is_base_url(base_url := _given("base_url", base_url)):
            rule = "must be an http or https URL with no credentials or query"
            raise invalid_config("base_url", rule)
        self.base_url, self.api_key = base_url.rstrip("/"), _given("api_key", api_key)
        self.environment = os.getenv("NEXUS_ENVIRONMENT") if environment is None else environment
        # Checked here because the HTTP library would quote a bad value, which may be a key.
        for setting, value in (("api_key", self.api_key), ("environment", self.environment)):
            if value and not is_header_value(value):
                rule = "must be printable ASCII, with no space or line break around it"
                raise invalid_config(setting, rule)
        self.total_timeout_ms = check_number("total_timeout_ms", total_timeout_ms, 1)
        self.max_attempts = check_number("max_attempts", max_attempts, 1)
        self.retry_base_ms = check_number("retry_base_ms", retry_base_ms, 0)
        self.gzip = gzip
