from .._protocol.errors import NexusError
from .._protocol.limits import MAX_REPLY_BYTES
from .._protocol.strict_json import StrictJsonError, decode_utf8


def _unreadable(reason: str, problem: str) -> NexusError:
    # Only a broken connection may go better next time.
    retryable = reason == "incomplete"
    return NexusError(
        "RESPONSE_INVALID", f"the reply {problem}", reason=reason, retryable=retryable
    )


class BoundedReader:
    """Collects a body as strict UTF-8, up to a limit. Whoever feeds it does the waiting."""

    def __init__(self, max_bytes: int = MAX_REPLY_BYTES) -> None:
        self._max_bytes = max_bytes
        self._data = bytearray()
        self._too_large = False
        self._complete = False

    def feed(self, chunk: bytes) -> bool:
        """Takes a chunk, and says whether to read on."""
        if len(self._data) + len(chunk) > self._max_bytes:
            self._too_large = True
        else:
            self._data += chunk
        return not self._too_large

    def end(self) -> None:
        self._complete = True

    def text(self) -> str:
        """Raises `RESPONSE_INVALID`, with the `reason` too_large, incomplete or unicode."""
        if self._too_large:
            raise _unreadable("too_large", f"is over {self._max_bytes} bytes")
        if not self._complete:
            raise _unreadable("incomplete", "was cut short or stalled")
        try:
            return decode_utf8(self._data)
        except StrictJsonError:
            raise _unreadable("unicode", "is not valid UTF-8") from None
