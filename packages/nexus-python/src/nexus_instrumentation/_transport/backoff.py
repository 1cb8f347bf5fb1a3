import calendar
import email.utils
import math
import random
import re
import time

# Long enough to spare a struggling server, short enough to notice soon that it is back.
_MAX_BACKOFF_MS = 5000
# Nine digits of seconds are exact in every language's integers; more is junk.
_SECONDS = re.compile("[0-9]{1,9}")
# The `random` module's own generator is the application's, which may have seeded it.
_jitter = random.SystemRandom()


def backoff_ms(base_ms: float, failures: int) -> int:
    """Half to all of a doubling wait, so that clients that failed together return apart."""
    ceiling = min(_MAX_BACKOFF_MS, base_ms * (1 << min(failures - 1, 32)))
    return math.ceil(ceiling * _jitter.uniform(0.5, 1))


def parse_retry_after(header: str) -> float | None:
    """The wait in ms that a `Retry-After` header asks for, or None if it is absent or junk."""
    if _SECONDS.fullmatch(header):
        return int(header) * 1000
    try:
        moment = calendar.timegm(email.utils.parsedate_to_datetime(header).timetuple())
        # The parser reads many forms, but the formatter writes only the one that HTTP uses.
        if email.utils.formatdate(moment, usegmt=True)[3:] == header[3:]:
            return max(0, (moment - time.time()) * 1000)
    except (ValueError, OverflowError):
        pass
    return None
