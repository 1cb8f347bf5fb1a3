from collections.abc import Callable

from ..._protocol.ai_events import Json
from ..._recorder.session import Session
from ..._recorder.trace import Scope

# A session, or a function that picks one for each request. With None, the call is not recorded.
SessionSource = Session | Callable[[Json], Session | None]


def pick_scope(source: SessionSource | None, request: Json) -> Scope | None:
    session = source(request) if callable(source) else source
    if session is None:
        return None
    if not isinstance(session, Session):
        raise TypeError("capture needs a session from recorder.session(), not its ID")
    return session._scope
