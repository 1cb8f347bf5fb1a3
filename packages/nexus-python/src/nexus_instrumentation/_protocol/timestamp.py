import re

TIMESTAMP_RULE = (
    "must be a str with a real date and time and a zone, like 2026-01-31T09:30:00Z; "
    "`isoformat()` of an aware datetime gives one"
)

# `datetime.fromisoformat` is no judge: what it takes differs from one Python to the next.
_MONTH_DAY = (
    "(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31"
)
_FOURS = "(?:0[48]|[2468][048]|[13579][26])"
_LEAP_DAY = f"(?:[0-9][0-9]{_FOURS}|{_FOURS}00)-02-29"
_HOUR_MINUTE = "(?:[01][0-9]|2[0-3]):[0-5][0-9]"

TIMESTAMP = re.compile(
    f"(?:(?!0000)[0-9]{{4}}-(?:{_MONTH_DAY})|{_LEAP_DAY})"
    rf"T{_HOUR_MINUTE}:[0-5][0-9](?:\.[0-9]{{1,9}})?(?:Z|[+-]{_HOUR_MINUTE})"
)
