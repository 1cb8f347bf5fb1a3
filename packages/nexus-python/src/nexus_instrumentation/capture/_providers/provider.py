"""What a provider's folder gives to the rest of capture, which knows none of its field names."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ..._protocol.ai_events import AiEvent, Json


def _role_field(message: object) -> object:
    return message.get("role") if isinstance(message, dict) else None


class Prompt(NamedTuple):
    """The conversation in a request."""

    messages: list[Any]
    map: Callable[[Any], list[AiEvent]]
    # What the provider keeps apart from the messages, such as a system prompt.
    instructions: list[AiEvent]
    role_of: Callable[[Any], object] = _role_field
    # The ID of earlier turns that the provider keeps, and that the request goes on from.
    follows: object = None
    # The request is an earlier one, sent again for the rest of its reply.
    resumes: bool = False


class Summary(NamedTuple):
    """What a reply says about itself."""

    model: object = None
    # The provider's own word for why it ended.
    finish: object = None
    usage: object = None
    # The ID by which a later request can follow it, or retrieve it.
    id: object = None
    # Whether it only says to come back for the result. None if it does not say.
    is_pending: bool | None = None
    is_background: bool = False


class Assembler(Protocol):
    """Builds, from the frames of a stream, the reply that the call gives when not streamed."""

    def add(self, frame: Json) -> bool:
        """Says whether the frame held output. It may keep the frame, and change it."""

    def reply(self) -> Json: ...

    def is_complete(self) -> bool:
        """Whether the provider has said why the reply ended."""


class ModelApi(NamedTuple):
    """How to read the requests, replies and streams of one API."""

    # The `api` of its request and reply events.
    name: str
    # Gives the model, and whether the request asks for a stream.
    read_request: Callable[[Json], tuple[object, bool]]
    read_prompt: Callable[[Json], Prompt]
    map_reply: Callable[[Json], list[AiEvent]]
    summarize: Callable[[Json], Summary]
    assemble: Callable[[], Assembler]
    # Takes a frame's data, and the object in it or an empty one.
    is_last_frame: Callable[[str, Json], bool]
    # The part of a reply or a frame that reports a failure, where that is not its top.
    failing_part: Callable[[Json], Json | None] = lambda body: None
    # Its frames are the JSON objects in a stream, whatever stands between them.
    has_bare_frames: bool = False
    # By the names of a body's fields, whether a later body may repeat its parts.
    may_be_repeated: Callable[[set[str]], bool] = lambda names: True


class Route(NamedTuple):
    """The requests whose path ends in a pattern, whatever the host."""

    # A group in it is the request's model.
    pattern: str
    # None for what is no model call.
    api: ModelApi | None = None
    # Whether the body has the shape of a model call.
    fits: Callable[[Json], bool] = lambda request: True
    # Many other services have this path too, so a body that cannot be read is no news.
    is_common: bool = False
    method: str = "POST"
    # Whether it may bring the result of a background call, and makes no call itself.
    is_retrieval: bool = False
    # For a body that does not fit, and is a model call all the same.
    otherwise: ModelApi | None = None
    # For a path that always answers with a stream.
    is_stream: bool = False


class Provider(NamedTuple):
    # The first that matches decides.
    routes: Sequence[Route]
    # By the provider's word, the `finish` of `nexus.ai`.
    finish_words: Mapping[str, str]
    # By each count of `nexus.ai`, where a `usage` may hold it.
    usage_paths: Mapping[str, Sequence[str]]
    # By a count's path, the counts that it leaves out and that are added to it.
    left_out: Mapping[str, Sequence[str]] = {}
    # Where a `usage` gives input and output together.
    total: str = ""
    # Where it lists the passes of the model, each with a usage of its own.
    passes: str = ""
    # The header that names an error, where its body does not.
    error_header: str = ""
