"""Everything about a call but the waiting, which `http.py` does with threads or with asyncio."""

import errno
import gzip
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import httpx2

from .._protocol.errors import NexusError, invalid_request
from .backoff import backoff_ms
from .reply_body import ERROR_BODY_TIMEOUT_S, MAX_ERROR_BYTES, BoundedReader, read_error_reply
from .settings import Settings

T = TypeVar("T")

# zlib's own default. Python's, 9, takes much longer for almost nothing.
_GZIP_LEVEL = 6
Result = TypeVar("Result", covariant=True)


@dataclass(frozen=True)
class Call(Generic[Result]):
    method: str
    # Path and query, already escaped, to go after the base URL.
    target: str
    # Makes the result from a 2xx body, and raises NexusError or ValueError if it cannot.
    parse: Callable[[str], Result]
    body: bytes | None = field(default=None, repr=False)
    headers: Mapping[str, str] = field(default_factory=dict)
    # An unusable 2xx reply to a report proves nothing either way, so it is tried again.
    is_report: bool = False
    max_attempts: int | None = None


class Reply:
    """As much of a reply as has arrived."""

    def __init__(self) -> None:
        self.response: httpx2.Response | None = None
        self.body = BoundedReader()
        self.fault: Exception | None = None

    def begin(self, response: httpx2.Response) -> None:
        if not response.is_success:
            self.body = BoundedReader(MAX_ERROR_BYTES)
        self.response = response


def network_error(fault: BaseException) -> NexusError:
    """Names only the kind of fault: its message or members may hold the whole request."""
    cause = fault
    seen = {id(fault)}
    while (deeper := cause.__cause__ or cause.__context__) and id(deeper) not in seen:
        seen.add(id(deeper))
        cause = deeper
        if isinstance(cause, OSError):
            break
    is_system_error = isinstance(cause, OSError) and type(cause).__module__ == "builtins"
    code = errno.errorcode.get(getattr(cause, "errno", 0)) if is_system_error else None
    message = f"the server could not be reached ({code or type(cause).__name__})"
    return NexusError("NETWORK_ERROR", message, retryable=True)


class Exchange(Generic[T]):
    """One call: the same bytes on every attempt, and one deadline over all of them."""

    def __init__(self, settings: Settings, call: Call[T]) -> None:
        self._settings = settings
        self._call = call
        self._deadline = time.monotonic() + settings.total_timeout_ms / 1000
        self._attempts = 0
        self._body = call.body
        self._headers = httpx2.Headers(
            {"accept": "application/json", "authorization": f"Bearer {settings.api_key}"}
        )
        if settings.environment:
            self._headers["x-nexus-environment"] = settings.environment
        if call.body is not None:
            self._headers["content-type"] = "application/json"
            if settings.gzip:
                self._body = gzip.compress(call.body, _GZIP_LEVEL, mtime=0)
                self._headers["content-encoding"] = "gzip"
        self._headers.update(call.headers)

    def time_left(self) -> float:
        return max(0, self._deadline - time.monotonic())

    def time_for_body(self, reply: Reply) -> float:
        if reply.response is not None and not reply.response.is_success:
            return min(self.time_left(), ERROR_BODY_TIMEOUT_S)
        return self.time_left()

    def next_request(self, http: httpx2.Client | httpx2.AsyncClient) -> httpx2.Request:
        self._attempts += 1
        try:
            return http.build_request(
                self._call.method,
                self._settings.base_url + self._call.target,
                content=self._body,
                headers=self._headers,
                # Never zero, which would make the socket non-blocking.
                timeout=self.time_left() + 0.001,
            )
        except (httpx2.InvalidURL, UnicodeEncodeError):
            raise invalid_request("the path and query", "do not make a valid URL") from None

    def result(self, reply: Reply) -> T:
        """The call's result, or the NexusError that this attempt came to."""
        response = reply.response
        if response is None:
            if reply.fault and not isinstance(reply.fault, httpx2.TimeoutException):
                raise network_error(reply.fault)
            message = f"no reply within {self._settings.total_timeout_ms} ms"
            raise NexusError("TIMEOUT", message, retryable=True)
        if not response.is_success:
            retry_after = response.headers.get("retry-after", "")
            key = self._settings.api_key
            raise read_error_reply(response.status_code, retry_after, reply.body, key)
        try:
            return self._call.parse(reply.body.text())
        except NexusError as error:
            problem = error
        except (ValueError, RecursionError):
            # A JSON parser's error holds the text, which may be a body.
            problem = NexusError("RESPONSE_INVALID", "the reply has the wrong form")
        raise NexusError(
            "EVIDENCE_ACK_INVALID" if self._call.is_report else "RESPONSE_INVALID",
            problem.message,
            status=response.status_code,
            retryable=self._call.is_report or problem.retryable,
            reason=problem.reason,
        )

    def pause_after(self, error: NexusError) -> float:
        """Seconds until the next attempt. If there is to be none, it raises the error."""
        wait_ms = error.retry_after_ms
        if wait_ms is None:
            wait_ms = backoff_ms(self._settings.retry_base_ms, self._attempts)
        is_last = self._attempts >= (self._call.max_attempts or self._settings.max_attempts)
        if is_last or not error.retryable or wait_ms / 1000 >= self.time_left():
            raise error
        return wait_ms / 1000
