import os
import time

_UUID_VARIANTS = "89ab"


def random_hex(size: int) -> str:
    # Never a generator in this process: a fork, or a restored snapshot, would repeat its output.
    return os.urandom(size).hex()


def random_event_ids() -> tuple[str, str]:
    """A UUIDv4 and a span ID, from one system call. `uuid.uuid4` alone takes longer."""
    data = os.urandom(24)
    h = data.hex()
    variant = _UUID_VARIANTS[data[8] >> 6]
    return f"{h[:8]}-{h[8:12]}-4{h[13:16]}-{variant}{h[17:20]}-{h[20:32]}", h[32:]


class Clock:
    """UTC timestamps in microseconds that only go up, even when the system's clock does not."""

    def __init__(self) -> None:
        self._last = 0
        self._second = (-1, "")

    def timestamp(self) -> str:
        """Takes no lock. Threads that call it at the same moment may get the same time."""
        now = self._last = max(time.time_ns() // 1000, self._last + 1)
        second, micros = divmod(now, 1_000_000)
        known, text = self._second
        if second != known:
            text = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))
            self._second = (second, text)
        return f"{text}.{micros:06d}Z"
