import { groupOf, placeSpans, type SessionName, sessionKey } from '@rainlib/nexus-otlp';
import { addUnfinishedErasure } from '../../store/body-removal.js';
import { type Governed, lockGoverned, setMarks } from '../../store/governance.js';
import {
  erasureTimes,
  type Link,
  linksWith,
  marksOn,
  noteCustomerErased,
  setHolding,
} from '../../store/otlp/marks.js';
import { removeStates } from '../../store/otlp/session-states.js';
import { emptyParts, type NewPart, readOutlines } from '../../store/otlp/waiting-parts.js';
import { tracesNaming, type WaitingTrace } from '../../store/otlp/waiting-traces.js';
import { lockSessions } from '../../store/sessions.js';
import type { Db, Scope } from '../../store/tables.js';

/** What is left of a larger trace loses its content when it is stored, since the erasure stands. */
const MAX_OUTLINES = 20_000;
/** Each slice of a request looks again, so it looks at fewer. */
const MAX_OUTLINES_ON_ARRIVAL = 1000;

/** The holds and erasures on some sessions. */
export interface Marks {
  has(mark: 'held' | 'erased', name: SessionName): boolean;
  /**
   * Whether the customer has been erased since a span came that turns out to be in this session.
   * The erasure would have covered the session had that been known, and so it does now.
   */
  applyErasure(name: SessionName, receivedAt: number): Promise<boolean>;
}

async function readMarks(tx: Db, environment: number, names: { session_id?: string | null }[]) {
  const sessionIds = [...new Set(names.flatMap((name) => name.session_id ?? []))];
  const rows = await marksOn(tx, environment, sessionIds);
  const marked = new Map(rows.map((row) => [JSON.stringify([row.session_id, row.customer]), row]));
  const has: Marks['has'] = (mark, { session_id, customer }) =>
    [customer, null].some((each) => marked.get(JSON.stringify([session_id, each]))?.[mark]);
  return { has, anyErased: rows.some((row) => row.erased) };
}

export function lockPart(tx: Db, environment: number, name: SessionName): Promise<Governed> {
  return lockGoverned(tx, { environment, customer: name.customer }, name.session_id);
}

/** Locks sessions against other servers and against erasure. */
export async function lockAndReadMarks(
  tx: Db,
  environment: number,
  names: SessionName[],
): Promise<Marks> {
  const sessionIds = [...new Set(names.map((name) => name.session_id))].sort();
  const rows = sessionIds.map((session_id) => ({ environment, session_id, arrivals: 0 }));
  if (rows.length > 0) await lockSessions(tx, rows);
  const { has: had } = await readMarks(tx, environment, names);
  const customers = [...new Set(names.flatMap((name) => name.customer || []))];
  const erasedAt = await erasureTimes(tx, environment, customers);
  const erasedNow = new Set<string>();
  const has: Marks['has'] = (mark, name) =>
    had(mark, name) || (mark === 'erased' && erasedNow.has(sessionKey(name)));
  return {
    has,
    async applyErasure(name, receivedAt) {
      if (receivedAt > (erasedAt.get(name.customer) ?? 0) || has('held', name)) return false;
      if (has('erased', name)) return true;
      const part = await lockPart(tx, environment, name);
      await setMarks(tx, part, { erased: 1 });
      await addUnfinishedErasure(tx, part.session.id);
      erasedNow.add(sessionKey(name));
      return true;
    },
  };
}

/** Where each waiting span of these traces would go if it were stored now. This needs no key. */
async function placeWaiting(db: Db, traces: WaitingTrace[], limit: number) {
  const ids = traces.map(({ id }) => id);
  const rows = await readOutlines(db, ids, limit);
  return traces.flatMap(({ id, trace_id: traceId }) => {
    const parts = rows
      .filter((row) => row.trace === id)
      .map(({ id, span_id: spanId, log_id: logId, outline }) => {
        return { id, traceId, spanId, logId, outline: JSON.parse(outline), content: {} };
      });
    const spans = placeSpans(parts, new Map(), rows.length < limit ? [] : 'unknown');
    return spans.map((span) => ({ ...groupOf(span), parts: span.parts as typeof parts }));
  });
}

function eraseParts(tx: Db, spans: { parts: { id: number }[] }[]): Promise<void> {
  const parts = spans.flatMap((span) => span.parts);
  return emptyParts(tx, parts, 'erased');
}

/** Removes the content of parts that have just come for an erased session. */
export async function eraseArrivals(
  tx: Db,
  environment: number,
  traces: WaitingTrace[],
  parts: NewPart[],
): Promise<void> {
  const { has, anyErased } = await readMarks(tx, environment, parts);
  if (!anyErased) return;
  const spans = await placeWaiting(tx, traces, MAX_OUTLINES_ON_ARRIVAL);
  const covered = spans.filter((span) => has('erased', span));
  await eraseParts(tx, covered);
}

/** Removes the content of the session's waiting spans, and what is remembered of its messages. */
export async function eraseWaiting(tx: Db, scope: Scope, session_id: string): Promise<void> {
  await removeStates(tx, scope, session_id);
  for (const trace of await tracesNaming(tx, scope.environment, { session_id })) {
    const covered = (await placeWaiting(tx, [trace], MAX_OUTLINES)).filter(
      (span) =>
        span.session_id === session_id && span.customer === (scope.customer ?? span.customer),
    );
    await eraseParts(tx, covered);
  }
}

/**
 * Begins a customer's erasure among the waiting spans, and gives the sessions that are known to
 * have some. A span whose customer comes later, on a parent, loses its content then.
 */
export async function waitingSessionsOf(tx: Db, environment: number, customer: string) {
  await noteCustomerErased(tx, { environment, customer, at: Date.now() });
  const sessionIds = new Set<string>();
  for (const trace of await tracesNaming(tx, environment, { customer })) {
    for (const span of await placeWaiting(tx, [trace], MAX_OUTLINES)) {
      if (span.customer === customer) sessionIds.add(span.session_id);
    }
  }
  return [...sessionIds];
}

function lockFiled(tx: Db, { environment, trace_id, filed_customer }: Link): Promise<Governed> {
  return lockGoverned(tx, { environment, customer: filed_customer }, trace_id);
}

/** Locks the events of a session that could not move to it. */
export async function filedUnderTraces(tx: Db, scope: Scope, session_id: string) {
  const filed: Governed[] = [];
  const links = await linksWith(tx, { ...scope, session_id });
  for (const link of links) filed.push(await lockFiled(tx, link));
  return filed;
}

/** Holds those events for as long as the session is held. A hold that they had before is left alone. */
export async function carryHolds(tx: Db, environment: number, session_id: string): Promise<void> {
  for (const link of await linksWith(tx, { environment, session_id })) {
    const filed = await lockFiled(tx, link);
    const { trace_id, filed_customer } = link;
    // A trace can name several sessions.
    const links = await linksWith(tx, { environment, trace_id, filed_customer });
    const marks = await readMarks(tx, environment, links);
    const isHeld = links.some((each) => marks.has('held', each));
    const changes = isHeld ? !filed.parts[0]?.held : links.some((each) => each.holding);
    if (!changes) continue;
    await setMarks(tx, filed, { held: isHeld ? 1 : 0 });
    await setHolding(tx, links, isHeld ? 1 : 0);
  }
}
