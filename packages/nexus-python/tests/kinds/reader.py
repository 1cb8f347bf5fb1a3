import itertools

from recipes import to_bytes

import nexus_instrumentation as nexus
from kinds._translate import refusal
from nexus_instrumentation._transport.reply_body import BoundedReader


def run(given):
    chunks = [to_bytes(chunk) for chunk in given["chunks"]]
    if given["end"] == "endless":
        chunks = itertools.chain(chunks, itertools.repeat(chunks[-1]))
    body = BoundedReader()
    if all(map(body.feed, chunks)) and given["end"] == "close":
        body.end()
    try:
        return {"text": body.text()}
    except nexus.NexusError as error:
        return {**refusal(error), "refused": True}
