"""Turns a recorder's `client` and `sender` into one way to send a batch."""

from collections.abc import Callable
from types import MethodType
from typing import NamedTuple

from .._client import routes
from .._client.client import AsyncNexusClient, NexusClient
from .._protocol.batch_sender import Batch, BatchSender
from .._protocol.derived_ids import derive_destination
from .._protocol.errors import invalid_config
from .._transport.http import BlockingHttp
from .custom_client import CustomClient, CustomClientSender, blocking_method

RecorderClient = NexusClient | AsyncNexusClient | CustomClient

_REPORT = "batch_report_metering_evidence"


class Transport(NamedTuple):
    """What a sender needs of a client, without its key."""

    # The hash that marks rows in the spool as this client's.
    destination: str
    send_batch: Callable[[Batch], object]
    close: Callable[[], None] = lambda: None


def transport_for(client: RecorderClient | None, sender: BatchSender | None) -> Transport:
    ours = _standard(client)
    if ours:
        destination = derive_destination(ours._settings.base_url, ours._settings.api_key)
    else:
        name = getattr(client, "destination", None)
        destination = derive_destination("custom", name if isinstance(name, str) else "")

    if sender is not None:
        return Transport(destination, blocking_method("sender", sender, "send_batch"))
    if not ours or _has_own_report(ours):
        adapter = CustomClientSender(blocking_method("client", client, _REPORT))
        return Transport(destination, adapter.send_batch)
    if ours._http.is_ours:
        # Connections of its own, so that closing one recorder disturbs no other.
        http = BlockingHttp(ours._settings, None)
        return Transport(destination, _through(http), http.close)
    if isinstance(ours, AsyncNexusClient):
        rule = "sends from threads, which cannot use an async http_client; pass a NexusClient"
        raise invalid_config("the recorder", rule)
    return Transport(destination, _through(ours._http))


def _standard(client: object) -> NexusClient | AsyncNexusClient | None:
    # A mock that is made from the class passes `isinstance`, and has no settings.
    if isinstance(client, (NexusClient, AsyncNexusClient)) and hasattr(client, "_settings"):
        return client
    return None


def _has_own_report(client: NexusClient | AsyncNexusClient) -> bool:
    """Whether a subclass or a mock has replaced the report method, and so expects to be called."""
    kind = NexusClient if isinstance(client, NexusClient) else AsyncNexusClient
    return bool(getattr(client, _REPORT) != MethodType(getattr(kind, _REPORT), client))


def _through(http: BlockingHttp) -> Callable[[Batch], object]:
    return lambda batch: http.exchange(routes.send_batch(batch))
