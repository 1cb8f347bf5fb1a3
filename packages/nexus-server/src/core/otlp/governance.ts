import { type PlacedSpan, placeSpans, type SessionName, sessionOf } from '@rainlib/nexus-otlp';
import { type Governed, lockGoverned, setMarks } from '../../store/governance.js';
import {
  type Link,
  linksBeside,
  linksFrom,
  marksOn,
  noteCustomerErased,
  setHolding,
} from '../../store/otlp/marks.js';
import { removeMemories } from '../../store/otlp/memories.js';
import { eraseParts, readOutlines } from '../../store/otlp/waiting-parts.js';
import { tracesNaming, type WaitingTrace } from '../../store/otlp/waiting-traces.js';
import type { Db, Scope } from '../../store/tables.js';
import { inStatements } from './limits.js';

/** What is left of a larger trace loses its content when it is stored, since the erasure stands. */
const MAX_OUTLINES = 20_000;

/** Whether a hold or an erasure covers a session. */
export type Marks = (mark: 'held' | 'erased', session: SessionName) => boolean;

export async function readMarks(db: Db, environment: number, sessionIds: string[]): Promise<Marks> {
  const rows: Awaited<ReturnType<typeof marksOn>> = [];
  for (const some of inStatements(sessionIds)) rows.push(...(await marksOn(db, environment, some)));
  return (mark, { sessionId, customer }) =>
    rows.some(
      (row) => row[mark] && row.session_id === sessionId && (row.customer ?? customer) === customer,
    );
}

/** Where each waiting span of a trace would go if it were stored now. This needs no key. */
async function placeWaiting(db: Db, { id, trace_id }: WaitingTrace): Promise<PlacedSpan[]> {
  const parts = (await readOutlines(db, id, MAX_OUTLINES)).map((row) => ({
    traceId: trace_id,
    spanId: row.span_id,
    logId: row.log_id,
    outline: JSON.parse(row.outline),
    content: {},
  }));
  return placeSpans(parts, new Map());
}

/** Removes the content of the session's waiting spans, and what is remembered of its messages. */
export async function eraseWaiting(tx: Db, scope: Scope, session_id: string): Promise<void> {
  await removeMemories(tx, scope, session_id);
  for (const trace of await tracesNaming(tx, scope.environment, { session_id })) {
    const covered = (await placeWaiting(tx, trace)).filter((span) => {
      const { sessionId, customer } = sessionOf(trace.trace_id, span);
      return sessionId === session_id && customer === (scope.customer ?? customer);
    });
    for (const spans of inStatements(covered)) {
      await eraseParts(
        tx,
        trace.id,
        spans.map((span) => span.partsId),
      );
    }
  }
}

/**
 * Begins a customer's erasure among the waiting spans, and gives the sessions that are known to
 * have some. A span whose customer comes later, on a parent, loses its content when it is stored.
 */
export async function waitingSessionsOf(tx: Db, environment: number, customer: string) {
  await noteCustomerErased(tx, { environment, customer, at: Date.now() });
  const sessionIds = new Set<string>();
  for (const trace of await tracesNaming(tx, environment, { customer })) {
    for (const span of await placeWaiting(tx, trace)) {
      const session = sessionOf(trace.trace_id, span);
      if (span.context.role && session.customer === customer) sessionIds.add(session.sessionId);
    }
  }
  return [...sessionIds];
}

function lockFiled(tx: Db, { environment, trace_id, filed_customer }: Link): Promise<Governed> {
  return lockGoverned(tx, { environment, customer: filed_customer }, trace_id);
}

/** Locks the events of a session that are filed under trace IDs, because its name came too late. */
export async function filedUnderTraces(
  tx: Db,
  scope: Scope,
  sessionId: string,
): Promise<Governed[]> {
  const filed: Governed[] = [];
  for (const link of await linksFrom(tx, scope, sessionId)) filed.push(await lockFiled(tx, link));
  return filed;
}

/** Holds those events for as long as the session is held. A hold that they had before is left alone. */
export async function carryHolds(tx: Db, environment: number, sessionId: string): Promise<void> {
  for (const link of await linksFrom(tx, { environment, customer: undefined }, sessionId)) {
    const filed = await lockFiled(tx, link);
    const links = await linksBeside(tx, link);
    const marks = await readMarks(
      tx,
      environment,
      links.map((each) => each.session_id),
    );
    const isHeld = links.some(({ session_id, customer }) =>
      marks('held', { sessionId: session_id, customer }),
    );
    const changes = isHeld ? !filed.parts[0]?.held : links.some((each) => each.holding);
    if (!changes) continue;
    await setMarks(tx, filed, { held: isHeld ? 1 : 0 });
    await setHolding(tx, links, isHeld ? 1 : 0);
  }
}
