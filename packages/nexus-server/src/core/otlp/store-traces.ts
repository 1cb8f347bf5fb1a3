import { hash } from 'node:crypto';
import {
  givesEvents,
  type MappedSpan,
  mapTrace,
  type PlacedSpan,
  type SessionName,
  sessionKey,
  sessionOf,
  snapshotOf,
} from '@rainlib/nexus-otlp';
import { readPolicy } from '../../store/environments.js';
import type { OperationClaim } from '../../store/operations.js';
import { addLink, customersErasedSince } from '../../store/otlp/marks.js';
import { lockSessions } from '../../store/sessions.js';
import type { Db } from '../../store/tables.js';
import { expiryCutoff } from '../content-state.js';
import { eraseGoverned } from '../governance/erase-session.js';
import { checkReport, ingest, type Submission } from '../ingest/ingest.js';
import type { Outcome } from '../ingest/judge.js';
import { Refusal } from '../refusal.js';
import type { Service } from '../service.js';
import { carryHolds, filedUnderTraces, type Marks, readMarks } from './governance.js';
import { inStatements } from './limits.js';
import type { LoadedTrace } from './load-traces.js';
import { Memories } from './memories.js';

type Addressed = MappedSpan & { claim: OperationClaim };

/** An operation has one reporter and one customer, and a trace may have several of each. */
function claimsOf({ row, sources }: LoadedTrace): (span: PlacedSpan) => OperationClaim {
  const claims = new Map<string, OperationClaim>();
  return ({ partsId, context: { customer = '' } }) => {
    const reporter = sources.get(partsId)?.reporter as string;
    const made_by_customer = row.key_customer ? 1 : 0;
    const name = ['nexus:otlp:v1', reporter, customer, made_by_customer, row.trace_id].join('\n');
    const claim = claims.get(name) ?? {
      environment: row.environment,
      operation_id: `otlp-${hash('sha256', name).slice(0, 32)}`,
      customer,
      made_by_customer,
      reporter,
    };
    claims.set(name, claim);
    return claim;
  };
}

/** The parts of the session that is named after the trace, where its earlier events went. */
function filedCustomers({ row, extents }: LoadedTrace): string[] {
  return extents
    .filter(({ session_id }) => session_id === row.trace_id)
    .map(({ customer }) => customer);
}

function sessionsOf(trace: LoadedTrace): SessionName[] {
  const isFiled = filedCustomers(trace).length > 0;
  const names = trace.spans
    .filter((span) => givesEvents(span) || (isFiled && span.context.session))
    .map((span) => sessionOf(trace.row.trace_id, span));
  return [...new Map(names.map((name) => [sessionKey(name), name])).values()];
}

/** Applies the retention and the erasures of customers that passed while the spans waited. */
async function markLosses(tx: Db, environment: number, traces: LoadedTrace[], marks: Marks) {
  const cutoff = expiryCutoff((await readPolicy(tx, environment)).retention_days);
  const earliest = Math.min(...traces.map(({ row }) => row.first_at));
  const erasures = await customersErasedSince(tx, environment, earliest);
  const erasedAt = new Map(erasures.map(({ customer, at }) => [customer, at]));
  for (const { row, spans, sources } of traces) {
    for (const span of spans) {
      const session = sessionOf(row.trace_id, span);
      const receivedAt = sources.get(span.partsId)?.received_at as number;
      if (marks('held', session)) continue;
      if (receivedAt <= (erasedAt.get(session.customer) ?? 0)) span.lost ??= 'erased';
      else if (receivedAt <= cutoff) span.lost ??= 'expired';
    }
  }
}

/** Puts what was filed under the trace's ID within reach of its session's holds and erasure. */
async function linkFiledEvents(tx: Db, trace: LoadedTrace, marks: Marks): Promise<void> {
  const { environment, trace_id } = trace.row;
  const customers = filedCustomers(trace);
  if (customers.length === 0) return;
  for (const session of sessionsOf(trace).filter(({ sessionId }) => sessionId !== trace_id)) {
    const { sessionId: session_id, customer } = session;
    for (const filed_customer of customers) {
      await addLink(tx, {
        environment,
        session_id,
        customer,
        trace_id,
        filed_customer,
        holding: 0,
      });
    }
    await carryHolds(tx, environment, session_id);
    if (!marks('erased', session)) continue;
    for (const filed of await filedUnderTraces(tx, { environment, customer }, session_id)) {
      await eraseGoverned(tx, filed);
    }
  }
}

function mapSpans(trace: LoadedTrace, memories: Memories): Addressed[] {
  const { row, spans, extents } = trace;
  const claimOf = claimsOf(trace);
  const events = mapTrace(row.trace_id, spans, {
    memoryOf: (session) => memories.of(session),
    lastSequence: ({ sessionId, customer }) =>
      extents.find((each) => each.session_id === sessionId && each.customer === customer)
        ?.sequence ?? 0,
    operationOf: (span) => claimOf(span).operation_id,
    filedUnderTrace: filedCustomers(trace).length > 0,
  });
  // After the events, which find each tool's call ID.
  const snapshots = spans.map((from) => ({ span: snapshotOf(row.trace_id, from), from }));
  return [...snapshots, ...events].map((mapped) => ({ ...mapped, claim: claimOf(mapped.from) }));
}

async function submit(tx: Db, { keyring }: Service, spans: Addressed[]): Promise<Outcome[]> {
  const submissions = new Map<OperationClaim, Submission>();
  for (const { claim, span, lost, repeatsFailure } of spans) {
    const report = checkReport(span, undefined);
    if (report instanceof Refusal) throw new Error(`a mapped span is not valid: ${report.message}`);
    const submission = submissions.get(claim) ?? { claim, reports: [] };
    submissions.set(claim, submission);
    submission.reports.push({ ...report, lost, repeatsFailure });
  }
  const results = await ingest(tx, keyring, [...submissions.values()]);
  return results.flatMap((result) => (result instanceof Refusal ? [result] : result.outcomes));
}

/** Stores the snapshots and events of traces of one environment, which are in order of time. */
export async function storeTraces(
  tx: Db,
  service: Service,
  traces: LoadedTrace[],
): Promise<Outcome[]> {
  const { environment } = (traces[0] as LoadedTrace).row;
  const sessions = traces.flatMap(sessionsOf);
  const sessionIds = [...new Set(sessions.map(({ sessionId }) => sessionId))].sort();
  // Another server may be storing another trace of the same session, or erasing it.
  for (const some of inStatements(sessionIds)) {
    await lockSessions(
      tx,
      some.map((session_id) => ({ environment, session_id, arrivals: 0 })),
    );
  }
  const marks = await readMarks(tx, environment, sessionIds);
  await markLosses(tx, environment, traces, marks);
  const memories = new Memories(service.keyring, environment);
  await memories.load(tx, sessions);

  const outcomes: Outcome[] = [];
  for (const spans of inStatements(traces.flatMap((trace) => mapSpans(trace, memories)))) {
    outcomes.push(...(await submit(tx, service, spans)));
  }
  await memories.save(tx, marks);
  for (const trace of traces) await linkFiledEvents(tx, trace, marks);
  return outcomes;
}
