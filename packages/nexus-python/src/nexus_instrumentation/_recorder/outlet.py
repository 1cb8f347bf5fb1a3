"""What a sender needs of a client, without its key."""

import inspect
import json
from collections.abc import Callable
from typing import Any, NamedTuple

from .._client.calls import batch_call
from .._client.client import AsyncNexusClient, NexusClient
from .._protocol.ack import EvidenceAcknowledgement
from .._protocol.batch import join_items
from .._protocol.derived_ids import derive_destination
from .._protocol.errors import invalid_config
from .._transport.http import BlockingHttp
from .custom_client import CustomClient, read_custom_reply
from .spool import SpoolLease

Send = Callable[[SpoolLease], list[EvidenceAcknowledgement]]


class Outlet(NamedTuple):
    destination: str
    # One attempt: the sender has its own backoff, and the spool holds the rows meanwhile.
    send: Send
    close: Callable[[], None] = lambda: None


def make_outlet(client: NexusClient | AsyncNexusClient | CustomClient) -> Outlet:
    method = getattr(client, "batch_report_metering_evidence", None)
    if not isinstance(client, (NexusClient, AsyncNexusClient)) or not hasattr(client, "_settings"):
        name = getattr(client, "destination", None)
        destination = derive_destination("custom", name if isinstance(name, str) else "")
        return Outlet(destination, _through_custom(method))

    settings = client._settings
    destination = derive_destination(settings.base_url, settings.api_key)
    ours = NexusClient if isinstance(client, NexusClient) else AsyncNexusClient
    if getattr(method, "__func__", None) is not ours.batch_report_metering_evidence:
        return Outlet(destination, _through_custom(method))
    if isinstance(client, NexusClient) and not client._http.is_ours:
        return Outlet(destination, _through_http(client._http))
    if not client._http.is_ours:
        rule = "sends from threads, which cannot use an async http_client; pass a NexusClient"
        raise invalid_config("the recorder", rule)
    # Connections of its own, so that closing one recorder disturbs no other.
    http = BlockingHttp(settings, None)
    return Outlet(destination, _through_http(http), http.close)


def _through_http(http: BlockingHttp) -> Send:
    def send(lease: SpoolLease) -> list[EvidenceAcknowledgement]:
        _, operation_id, customer, keys, items = lease
        call = batch_call(operation_id, keys, join_items(items), customer, max_attempts=1)
        return http.exchange(call).acknowledgements

    return send


def _through_custom(report: Any) -> Send:
    if not callable(report) or inspect.iscoroutinefunction(report):
        rule = "must be a NexusClient, or have a blocking batch_report_metering_evidence method"
        raise invalid_config("client", rule)

    def send(lease: SpoolLease) -> list[EvidenceAcknowledgement]:
        _, operation_id, customer, keys, items = lease
        options = {"customer_account_id": customer} if customer else {}
        # The items are copies, and the keys are the spool's own: the client can spoil neither.
        reply = report(operation_id, [json.loads(item) for item in items], **options)
        return read_custom_reply(keys, reply)

    return send
