"""A provider's error may quote the request, or the key that it refused.

The application gets that error too, and may pass it on: as a tool's failure, or to a model.
"""

import json
import re
from collections import OrderedDict
from collections.abc import Iterable

from .._protocol.text import compact_json, fits_utf8

MASK = "[masked]"
# A shorter value, such as the key `test`, would mask ordinary words in a message.
_MIN_SECRET_BYTES = 8
# A shorter value that no error was seen to quote, such as an API's version, may be anyone's text.
_MIN_UNQUOTED_BYTES = 16
# More than one request carries.
_MAX_SECRETS = 64
# More sessions than go on at once after a failure.
_MAX_SESSIONS = 4096
_JSON_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')


def _bare(secrets: Iterable[str]) -> list[str]:
    bare = (re.sub("^(?:Bearer|Basic) ", "", secret) for secret in secrets)
    return [secret for secret in bare if not fits_utf8(secret, _MIN_SECRET_BYTES - 1)]


def mask_secrets(message: str, secrets: Iterable[str]) -> str:
    for secret in sorted(_bare(secrets), key=len, reverse=True):
        message = message.replace(secret, MASK)
    return message


def _remember(known: dict[str, str], secret: str) -> None:
    """Each secret stands with its spelling in JSON, newest last."""
    known[secret] = known.pop(secret, "") or compact_json(secret)[1:-1]
    for oldest in list(known)[:-_MAX_SECRETS]:
        known.pop(oldest, "")


class ExposedSecrets:
    """The secrets of the calls that have failed, by session ID. It needs no lock."""

    def __init__(self) -> None:
        self._by_session: OrderedDict[str, dict[str, str]] = OrderedDict()
        # Those that an error quoted, in any session.
        self._quoted: dict[str, str] = {}

    def __contains__(self, session_id: str) -> bool:
        return session_id in self._by_session

    def add(self, session_id: str, secrets: Iterable[str], message: str) -> None:
        for secret in _bare(secrets):
            if is_quoted := secret in message:
                _remember(self._quoted, secret)
            if is_quoted or not fits_utf8(secret, _MIN_UNQUOTED_BYTES - 1):
                self._expose(session_id, secret)

    def add_passed_on(self, session_id: str, failure_json: str) -> None:
        """A tool may fail with the error of a sub-agent that has a session of its own."""
        for secret, spelling in self._quoted.copy().items():
            if spelling in failure_json:
                self._expose(session_id, secret)

    def _expose(self, session_id: str, secret: str) -> None:
        _remember(self._by_session.setdefault(session_id, {}), secret)
        if len(self._by_session) > _MAX_SESSIONS:
            self._by_session.popitem(last=False)

    def mask(self, session_id: str, text: str) -> str:
        """Takes JSON. Only the strings that change are written again."""
        secrets = self._by_session.get(session_id, {}).copy()

        def is_in(part: str) -> bool:
            return any(spelling in part for spelling in secrets.values())

        def masked(found: re.Match[str]) -> str:
            if not is_in(found[0]):
                return found[0]
            again = compact_json(mask_secrets(json.loads(found[0]), secrets))
            # Half a surrogate pair stays an escape.
            return again.encode(errors="backslashreplace").decode()

        return _JSON_STRING.sub(masked, text) if is_in(text) else text
