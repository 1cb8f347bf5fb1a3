"""Sizes are UTF-8 bytes. A value at a limit passes; one more fails."""

# Operation, session and event IDs, types and schemas: all are indexed, so they stay short.
MAX_IDENTIFIER_BYTES = 128
# Event keys, names and filters. Leaves room for a prefix before a full-length identifier.
MAX_SHORT_STRING_BYTES = 256
# The largest whole number that JavaScript holds exactly.
MAX_SEQUENCE = 2**53 - 1
# A redacted body is a preview.
MAX_REDACTED_BODY_BYTES = 8192
# Escaping can double a body, and it must still fit one reply.
MAX_FULL_BODY_BYTES = 1_048_576
# Nested containers. Shallow enough for a recursive reader in any language.
MAX_JSON_DEPTH = 64
# A batch is one transaction on the server.
MAX_BATCH_ITEMS = 100
# A batch's JSON before gzip: a full message, plus room for escaping.
MAX_BATCH_BYTES = 5_242_880
# What an SDK reads of a reply, after decompression, before it gives up on the peer.
MAX_REPLY_BYTES = 4_194_304
# Keeps the largest page within one reply.
MAX_PAGE_ROWS = 100
# A page of contents is also cut by its size, so it may have more rows.
MAX_CONTENT_PAGE_ROWS = 1_000
