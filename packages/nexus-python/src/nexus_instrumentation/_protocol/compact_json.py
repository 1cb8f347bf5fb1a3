import json
from collections.abc import Callable

# JSON with no spaces and with Unicode left as it is, escaped as JavaScript's `JSON.stringify`
# escapes. The value must have no cycle.
compact_json: Callable[[object], str] = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, allow_nan=False, separators=(",", ":")
).encode
