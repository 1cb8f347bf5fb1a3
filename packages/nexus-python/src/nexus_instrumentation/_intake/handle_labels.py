"""The labels of a handle and of its recorder wait for the handle's first event.

So a handle that records nothing makes no session. They are recorded only if they change something.
"""

from .._protocol.labels import About, GivenLabels, Labels, check_labels
from .intake import Intake

# Thousands of sessions at once, in a few MB. A label that is forgotten is just recorded again.
_MAX_KNOWN_LABELS = 50_000


class HandleLabels:
    """The labels that a handle has yet to record. Use it under the intake's lock."""

    def __init__(self, intake: Intake, session: tuple[str, str], own: GivenLabels | None) -> None:
        self._recorded, self._session = intake.recorded_labels, session
        self._own, self._shared = check_labels({} if own is None else own), intake.labels
        check_labels(self._shared | self._own)

    def due(self, about: About | None) -> Labels:
        """Those to record before an event. Call `done` once they are."""
        if not (self._own or self._shared):
            return {}
        # A score or a label may come days later, from another release than ran the session.
        shared = {} if about else self._shared
        due = {name: value for name, value in shared.items() if self._known(name) in (None, value)}
        due |= self._own
        for name in about.labels if about else ():
            due.pop(name, None)
        return due if any(self._known(name) != value for name, value in due.items()) else {}

    def done(self, about: About | None) -> None:
        self._own, self._shared = {}, self._shared if about else {}

    def remember(self, labels: Labels, is_latest: bool) -> None:
        """A label that may not be the latest is known by its name alone."""
        if len(self._recorded) >= _MAX_KNOWN_LABELS:
            self._recorded.clear()
        for name, value in labels.items():
            self._recorded[(*self._session, name)] = value if is_latest else ""

    def _known(self, name: str) -> str | None:
        return self._recorded.get((*self._session, name))
