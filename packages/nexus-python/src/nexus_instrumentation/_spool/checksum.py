import json
import zlib


def checksum_of(operation_id: str, customer: str, key: str, item: bytes) -> int:
    return zlib.crc32(item, zlib.crc32(f"{operation_id}\n{customer}\n{key}\n".encode()))


def is_damaged(operation_id: str, customer: str, key: str, item: bytes, checksum: object) -> bool:
    if checksum is not None:
        return checksum != checksum_of(operation_id, customer, key, item)
    # Release 0.1 wrote the row, so all that can be asked is that it will not spoil its batch.
    try:
        parsed = json.loads(item.decode(), parse_int=float, parse_constant=int)
    except (ValueError, RecursionError):
        return True
    return not isinstance(parsed, dict) or parsed.get("event_key") != key
