"""Turns each kind of client that a recorder takes into one way to send a batch."""

import inspect
from collections.abc import Callable
from functools import partial
from types import MethodType
from typing import NamedTuple

from .._client import routes
from .._client.client import AsyncNexusClient, NexusClient
from .._protocol.batch_sender import Batch, BatchSender
from .._protocol.derived_ids import derive_destination
from .._protocol.errors import invalid_config
from .._transport.http import BlockingHttp
from .custom_client import CustomClient, send_through

RecorderClient = NexusClient | AsyncNexusClient | BatchSender | CustomClient

_REPORT = "batch_report_metering_evidence"
# Taken for a transport whose own is not known.
_USUAL_DEADLINE_MS = 30_000


class Transport(NamedTuple):
    """What a sender needs of a client, without its key."""

    # The hash that marks rows in the spool as this client's.
    destination: str
    send_batch: Callable[[Batch], object]
    # How long one request may take.
    deadline_ms: float
    close: Callable[[], None] = lambda: None


def transport_for(client: RecorderClient) -> Transport:
    ours = standard_client(client)
    if ours:
        destination = derive_destination(ours._settings.base_url, ours._settings.api_key)
    else:
        name = getattr(client, "destination", None)
        destination = derive_destination("custom", name if isinstance(name, str) else "")
    deadline_ms = ours._settings.total_timeout_ms if ours else _USUAL_DEADLINE_MS

    if not hasattr(client, _REPORT):
        return Transport(destination, _blocking_method(client, "send_batch"), deadline_ms)
    if not ours or _has_own_report(ours):
        report = _blocking_method(client, _REPORT)
        return Transport(destination, partial(send_through, report), deadline_ms)
    if ours._http.is_ours:
        # Connections of its own, so that closing one recorder disturbs no other.
        http = BlockingHttp(ours._settings, None)
        return Transport(destination, _through(http), deadline_ms, http.close)
    if isinstance(ours, AsyncNexusClient):
        rule = "sends from threads, which cannot use an async http_client; pass a NexusClient"
        raise invalid_config("the recorder", rule)
    return Transport(destination, _through(ours._http), deadline_ms)


def standard_client(client: object) -> NexusClient | AsyncNexusClient | None:
    # A mock that is made from the class passes `isinstance`, and has no settings.
    if isinstance(client, (NexusClient, AsyncNexusClient)) and hasattr(client, "_settings"):
        return client
    return None


def _has_own_report(client: NexusClient | AsyncNexusClient) -> bool:
    """Whether a subclass or a mock has replaced the report method, and so expects to be called."""
    kind = NexusClient if isinstance(client, NexusClient) else AsyncNexusClient
    return bool(getattr(client, _REPORT) != MethodType(getattr(kind, _REPORT), client))


def _blocking_method(client: object, name: str) -> Callable[..., object]:
    method: Callable[..., object] | None = getattr(client, name, None)
    if not callable(method) or inspect.iscoroutinefunction(method):
        raise invalid_config("client", f"must be a NexusClient, or have a blocking {name} method")
    return method


def _through(http: BlockingHttp) -> Callable[[Batch], object]:
    return lambda batch: http.exchange(routes.send_batch(batch))
