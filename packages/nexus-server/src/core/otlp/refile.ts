// A span may come long after its children were stored, and be the first to say whose they are.
// Their rows then move to that session and customer. No body, ID or attribute changes.

import type { Context, Group } from '@rainlib/nexus-otlp';
import { checkSpan } from '@rainlib/nexus-sdk/internal';
import { appendAudit } from '../../store/audit.js';
import { removeBodies } from '../../store/body-removal.js';
import { moveCalls } from '../../store/calls/add-calls.js';
import { callRowsOf } from '../../store/calls/call-rows.js';
import { type Governed, setMarks } from '../../store/governance.js';
import { moveLabels } from '../../store/labels.js';
import { linkRowsOf } from '../../store/links/link-rows.js';
import { moveLinks } from '../../store/links/settle-links.js';
import { groupsAwaiting, renameGroup, type StoredGroup } from '../../store/otlp/groups.js';
import { addLink } from '../../store/otlp/marks.js';
import {
  eventsOfGroup,
  fileEvents,
  giveCustomer,
  giveSession,
  subtractEvents,
} from '../../store/otlp/move-events.js';
import { lockSessions, type SessionSlot } from '../../store/sessions.js';
import { insertNames, type StoredSpan } from '../../store/spans.js';
import { aiOf } from '../../store/stored-event.js';
import type { Db, Row } from '../../store/tables.js';
import type { Keyring } from '../encryption/keyring.js';
import { eventNameEnding } from '../ingest/names.js';
import { countIntoSessions } from '../ingest/session-changes.js';
import { wireSpan } from '../query/replies.js';
import { lockAndReadMarks, lockPart } from './governance.js';
import type { LoadedTrace } from './load-traces.js';
import { moveState } from './session-states.js';

/** A step takes on no more groups after this long. A group is at most what one step stored. */
const STEP_MS = 25;
const GROUPS_PER_STEP = 50;

/** A group's name, once it has inherited from the span that it awaited. */
function nameBelow({ trace_id, session_id, customer }: StoredGroup, above: Context): Group {
  const name = {
    trace_id,
    session_id: session_id === trace_id ? (above.session ?? trace_id) : session_id,
    customer: customer || (above.customer ?? ''),
  };
  const isFinal = name.session_id !== trace_id && name.customer !== '';
  return { ...name, awaits: isFinal ? '' : (above.awaits ?? '') };
}

async function moveEvents(
  tx: Db,
  group: StoredGroup,
  events: StoredSpan[],
  [from, to]: [Governed, Governed],
): Promise<void> {
  const { environment, operation } = group;
  const { session_id } = to.session;
  const writes = events.map((row) => {
    const span = checkSpan({ ...wireSpan(row), content_capture: row.reported_capture });
    const replay = span.replay && { ...span.replay, sessionId: session_id };
    return {
      row,
      operation: { customer: to.customer ?? '' },
      report: { ...span, replay, key: undefined, isExcused: !row.failure },
    };
  });
  const slots = await countIntoSessions(tx, environment, writes);
  const isSameSession = from.session.id === to.session.id;
  const filings = writes.map((write) => {
    const { session, part, arrivals } = slots.get(write) as SessionSlot;
    const { id, arrival } = write.row;
    return { id, session, part, arrival: isSameSession ? arrival : arrivals.next++ };
  });
  await fileEvents(tx, filings);
  const [left, part] = [from.parts[0] as Row<'session_parts'>, filings[0]?.part as number];
  await subtractEvents(tx, left, events);
  const moved = writes.map(({ row, report }) => {
    // The stored links have the trace.
    return { ...row, part: left.id, trace: 0, type: report.replay?.type as string, ai: aiOf(row) };
  });
  await moveLinks(tx, moved.flatMap(linkRowsOf), part);
  await moveCalls(tx, moved.flatMap(callRowsOf), part);
  await moveLabels(tx, moved, left, part);
  if (isSameSession) {
    // Those who follow the session have seen these events, which so keep their arrival numbers.
    await lockSessions(tx, [{ environment, session_id, arrivals: -events.length }]);
    return;
  }
  await giveSession(tx, group, to.session);
  const names = writes.map(({ row, report }) => ({
    name: operation + eventNameEnding(session_id, report.replay?.eventId as string),
    span: row.id,
  }));
  await insertNames(tx, names);
}

/** Moves a group, with the hold that covers it, and gives how many bodies an erasure then took. */
async function refile(tx: Db, keyring: Keyring, group: StoredGroup, name: Group) {
  const { environment, received_at } = group;
  await renameGroup(tx, group.id, name);
  if (name.session_id === group.session_id && name.customer === group.customer) {
    if (group.sequence > 0) await moveState(tx, keyring, environment, group, name);
    return 0;
  }
  if (group.sequence === 0) {
    if (name.customer !== group.customer) await giveCustomer(tx, group, name.customer);
    return 0;
  }
  const marks = await lockAndReadMarks(tx, environment, [group, name]);
  const from = await lockPart(tx, environment, group);
  const to = await lockPart(tx, environment, name);
  const { session_id, customer } = name;
  const staysHeld = from.session.held && from.session.id === to.session.id;
  if (marks.has('held', group) && marks.has('erased', name)) {
    // What is held may not be erased, so it stays. An erasure after the hold's release finds it.
    const filed = { trace_id: group.session_id, filed_customer: group.customer };
    await addLink(tx, { environment, session_id, customer, ...filed, holding: 0 });
    return 0;
  }
  if (!marks.has('held', group)) await marks.applyErasure(name, received_at);
  else if (!staysHeld && !to.parts[0]?.held) {
    await setMarks(tx, to, { held: 1 });
    const detail = { session_id, customer_account_id: customer, moved_from: group.session_id };
    await appendAudit(tx, environment, { actor: 'server', action: 'hold.add', detail });
  }

  const events = await eventsOfGroup(tx, group, from.parts[0]?.id as number);
  if (events.length > 0) await moveEvents(tx, group, events, [from, to]);
  if (customer !== group.customer) await giveCustomer(tx, group, customer);
  const isErased = marks.has('erased', group) || marks.has('erased', name);
  await moveState(tx, keyring, environment, group, isErased ? undefined : name);
  return isErased ? removeBodies(tx, events, 'erased') : 0;
}

/**
 * Moves some of the stored groups that await a span of this trace, and gives undefined if none does.
 * The trace is stored only after that, so its waiting parts see the move through a restart.
 */
export async function refileBelow(
  tx: Db,
  keyring: Keyring,
  { row, spans }: LoadedTrace,
): Promise<{ erasedBodies: number } | undefined> {
  const started = performance.now();
  const contexts = new Map(spans.map(({ id, context }) => [id, context]));
  // A span below a stored one learns from this step too, but only once that one has moved.
  const isSettled = (id: string) => !contexts.has(contexts.get(id)?.awaits ?? '');
  const ids = [...contexts.keys()];
  let groups = await groupsAwaiting(tx, row, ids.filter(isSettled), GROUPS_PER_STEP);
  const unsettled = ids.filter((id) => !isSettled(id));
  if (groups.length === 0) groups = await groupsAwaiting(tx, row, unsettled, GROUPS_PER_STEP);
  if (groups.length === 0) return undefined;
  let erasedBodies = 0;
  for (const group of groups) {
    const above = contexts.get(group.awaits) as Context;
    // Spans that are their own ancestors would await each other for ever.
    const awaits = isSettled(group.awaits) ? above.awaits : undefined;
    erasedBodies += await refile(tx, keyring, group, nameBelow(group, { ...above, awaits }));
    if (performance.now() - started > STEP_MS) break;
  }
  return { erasedBodies };
}
