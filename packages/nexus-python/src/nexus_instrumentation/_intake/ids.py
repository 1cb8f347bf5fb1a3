import os
import time


def random_hex(size: int) -> str:
    # Never a generator in this process: a fork, or a restored snapshot, would repeat its output.
    return os.urandom(size).hex()


# A timestamp further ahead of the clock came from a wrong reading, and is not followed.
_MAX_LEAD_MICROS = 2 * 3600 * 1_000_000


class Clock:
    """UTC timestamps in microseconds that only go up, even when the clock steps back a little."""

    def __init__(self) -> None:
        self._last = 0
        self._second = (-1, "")

    def timestamp(self) -> str:
        now = time.time_ns() // 1000
        self._last = now = self._last + 1 if 0 <= self._last - now <= _MAX_LEAD_MICROS else now
        second, micros = divmod(now, 1_000_000)
        # Read once, since threads call this without a lock.
        known, text = self._second
        if second != known:
            text = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))
            self._second = (second, text)
        return f"{text}.{micros:06d}Z"
