import { FORBIDDEN, parseExactJson, type ReplayView } from '@rainlib/nexus-replay-view';
import { type MeteringSpanReply, NexusError, type SessionContent } from '@rainlib/nexus-sdk';
import type { Reader } from './access.js';
import { decodeBody } from './adapters/index.js';
import type { Decoded } from './adapters/registry.js';
import { describeError, isDenied } from './describe-error.js';

export const MISSING_BODY = {
  not_captured: {
    title: 'Not captured',
    detail: 'The application recorded this without a body.',
  },
  discarded: {
    title: 'Discarded',
    detail: 'The capture policy of this environment did not allow the body to be stored.',
  },
  expired: {
    title: 'Expired',
    detail: 'The body was deleted at the end of its retention period.',
  },
  erased: { title: 'Erased', detail: 'The content of this session was erased on request.' },
  [FORBIDDEN]: {
    title: 'No permission',
    detail: 'Your key can list events, but reading a body needs trace.content.view.',
  },
} as const;

export type MissingReason = keyof typeof MISSING_BODY;
export type LoadedBody = { state: 'loaded'; text: string; value: unknown } & Decoded;
type MissingBody = { state: 'missing'; reason: MissingReason };
type FailedBody = { state: 'failed'; message: string };
export type Body = LoadedBody | MissingBody | FailedBody;

export function viewOf(body: Body | undefined): ReplayView | undefined {
  return body?.state === 'loaded' ? body.view : undefined;
}

/** What stands in the place of a body that is not there to show. */
export function describeAbsence(event: SessionContent | undefined): string {
  return MISSING_BODY[event?.contentUnavailable as MissingReason]?.title ?? 'No body';
}

function missingReason(error: unknown): MissingReason | undefined {
  if (isDenied(error)) return FORBIDDEN;
  if (!(error instanceof NexusError)) return undefined;
  const { reason = '' } = error;
  const known = error.code === 'CONTENT_UNAVAILABLE' && Object.hasOwn(MISSING_BODY, reason);
  return known ? (reason as MissingReason) : undefined;
}

/** Only a replay event's body must be JSON; an ordinary span's may be any text. */
function parseBody(text: string): unknown {
  try {
    return parseExactJson(text);
  } catch {
    return text;
  }
}

export function loadedBody(span: MeteringSpanReply, text: string): LoadedBody {
  const value = parseBody(text);
  return { state: 'loaded', text, value, ...decodeBody(span.replay?.schema ?? '', value) };
}

export async function readBody(
  reader: Reader,
  span: MeteringSpanReply,
  signal: AbortSignal,
): Promise<Body> {
  try {
    const { text } = await reader.getSpanContent(span.operationId, span.spanId, { signal });
    return loadedBody(span, text);
  } catch (error) {
    const reason = missingReason(error);
    if (reason) return { state: 'missing', reason };
    return { state: 'failed', message: describeError(error) };
  }
}
