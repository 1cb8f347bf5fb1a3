from unittest import mock

from nexus_instrumentation._intake.ids import Clock


def run(given):
    clock = Clock()

    def timestamp(reading_ms):
        with mock.patch("time.time_ns", return_value=reading_ms * 1_000_000):
            return clock.timestamp()

    return {"timestamps": [timestamp(reading) for reading in given["readings_ms"]]}
