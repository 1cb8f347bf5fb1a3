// Sizes are UTF-8 bytes. A value at a limit passes; one more fails.

/** Operation, session and event IDs, types and schemas: all are indexed, so they stay short. */
export const MAX_IDENTIFIER_BYTES = 128;
/** Event keys, names and filters. Leaves room for a prefix before a full-length identifier. */
export const MAX_SHORT_STRING_BYTES = 256;
/** Attributes are stored in the clear and listed, so they must not become a second body. */
export const MAX_ATTRIBUTES_BYTES = 8192;
/** Delegates are checked on every write to their operation. */
export const MAX_DELEGATES = 32;
/** A redacted body is a preview. */
export const MAX_REDACTED_BODY_BYTES = 8192;
/** Escaping can double a body, and it must still fit one reply. */
export const MAX_FULL_BODY_BYTES = 1_048_576;
/** Nested containers. Shallow enough for a recursive reader in any language. */
export const MAX_JSON_DEPTH = 64;
/** A batch is one transaction on the server. */
export const MAX_BATCH_ITEMS = 100;
/** A batch's JSON before gzip: a full message, plus room for escaping. */
export const MAX_BATCH_BYTES = 5_242_880;
/** gRPC's default message size, which REST shares so that either transport takes the same batch. */
export const MAX_MESSAGE_BYTES = 4_194_304;
/** What an SDK reads of a reply, after decompression, before it gives up on the peer. */
export const MAX_REPLY_BYTES = 4_194_304;
/** Keeps the largest page within one reply. */
export const MAX_PAGE_ROWS = 100;
/** A page of contents is also cut by its size, so it may have more rows. */
export const MAX_CONTENT_PAGE_ROWS = 1_000;
export const DEFAULT_PAGE_ROWS = 50;
