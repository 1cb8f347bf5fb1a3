import { isIdentifier } from '@rainlib/nexus-sdk/internal';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { scopeOf } from '../../core/access/caller.js';
import { SessionLog } from '../../core/nylorun/session-log.js';
import { Refusal, type RefusalCode } from '../../core/refusal.js';
import type { Service } from '../../core/service.js';
import type { Position } from '../../store/keyset.js';
import { authorizeRequest, type RequestContext, readParameters } from '../context.js';

/** A refusal in Nylorun's terms. `fields` join the body. */
export class Rejection extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    readonly code: string,
    message: string,
    readonly fields: object = {},
  ) {
    super(message);
  }
}

const CODES: Partial<Record<RefusalCode, string>> = {
  REQUEST_INVALID: 'query_invalid',
  UNAUTHENTICATED: 'credential_invalid',
  PERMISSION_DENIED: 'scope_required',
  INTERNAL: 'internal_error',
};

export function rejectionOf({ status, code, message }: Refusal): Rejection {
  return new Rejection(status, CODES[code] ?? 'request_rejected', message);
}

/** `session-reads` tells a client that `limit` works. */
export const PROTOCOL = { min: 8, max: 8, features: ['session-reads'] };

const SESSION_SCOPE = 'sessions:own';
const KNOWN_SCOPES = [
  SESSION_SCOPE,
  'agents:read',
  'agents:write',
  'sandboxes:write',
  'vaults:own',
  'tenant:settings',
];
const SUBJECT = /^[ -~]{1,200}$/;

export function refuseBrowsers(c: RequestContext): void {
  if (c.req.header('origin') === undefined) return;
  throw new Rejection(403, 'origin_rejected', 'a key is never accepted from a browser here');
}

/** The customer that the key acts for, if it names one. */
function readSubject(c: RequestContext): string | undefined {
  const subject = c.req.header('nylorun-subject');
  const scopes = c.req.header('nylorun-scopes')?.split(' ').filter(Boolean);
  if (subject === undefined && scopes === undefined) return undefined;
  const invalid = (message: string) => new Rejection(400, 'subject_invalid', message);
  if (subject === undefined || !scopes?.length) {
    throw invalid('Nylorun-Subject and Nylorun-Scopes go together');
  }
  if (!SUBJECT.test(subject)) {
    throw invalid('Nylorun-Subject must be 1 to 200 printable ASCII characters');
  }
  if (!scopes.every((scope) => KNOWN_SCOPES.includes(scope))) {
    throw invalid(`Nylorun-Scopes takes ${KNOWN_SCOPES.join(', ')}`);
  }
  if (!scopes.includes(SESSION_SCOPE)) {
    const details = { scopes: [SESSION_SCOPE] };
    throw new Rejection(403, 'scope_required', `the subject needs ${SESSION_SCOPE}`, { details });
  }
  return subject;
}

function readPosition(c: RequestContext, log: SessionLog): Position | undefined {
  const cursor = c.req.query('cursor') ?? c.req.header('last-event-id');
  try {
    return cursor ? log.positionOf(cursor) : undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Rejection(400, 'cursor_invalid', 'the cursor is not from this session and subject');
  }
}

/** Checks a request in Nylorun's order: origin, protocol, key, subject, session, cursor. */
export async function admit(service: Service, c: RequestContext) {
  refuseBrowsers(c);
  if (c.req.header('nylorun-protocol') !== String(PROTOCOL.max)) {
    const message = `Nylorun-Protocol must be ${PROTOCOL.max}`;
    throw new Rejection(426, 'protocol_unsupported', message, { protocol: PROTOCOL });
  }
  const caller = await authorizeRequest(service, c, 'metering.view');
  const scope = scopeOf(caller, readSubject(c));
  const { session_id: id } = readParameters(c, []);
  const log = isIdentifier(id) && (await SessionLog.open(service, scope, id));
  if (!log) throw new Rejection(404, 'request_rejected', 'Session not found');
  return { caller, log, after: readPosition(c, log) };
}
