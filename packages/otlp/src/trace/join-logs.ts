import { entryOf } from '@rainlib/nexus-sdk/internal';
import type { Content, Outline, Part } from '../part.js';
import { fillIn } from '../read/values.js';
import { idFrom, type PlacedSpan } from './span.js';

function byStart(a: Part, b: Part): number {
  return Number(a.outline.start > b.outline.start) - Number(a.outline.start < b.outline.start);
}

function merge(id: string, base: Outline, parts: Part[]): PlacedSpan {
  const outline = { ...base, facts: { ...base.facts } };
  const content: Content = {};
  const logged: Required<Pick<Content, 'input' | 'output'>> = { input: [], output: [] };
  for (const part of parts) {
    const { session, customer, ownLabels, facts, source } = part.outline;
    fillIn(outline, { session, customer, ownLabels });
    fillIn(outline.facts, facts);
    if (source !== 'message_log') fillIn(content, part.content);
    else {
      for (const message of part.content.input ?? []) logged.input.push(message);
      for (const message of part.content.output ?? []) logged.output.push(message);
    }
  }
  if (logged.input.length > 0) content.input ??= logged.input;
  if (logged.output.length > 0) content.output ??= logged.output;
  content.gaps = [...new Set(parts.flatMap((part) => part.content.gaps ?? []))];
  const { traceId, spanId: partsId } = parts[0] as Part;
  const lost = parts.find((part) => part.lost)?.lost;
  const [start, end] = [BigInt(outline.start), BigInt(outline.end)];
  return { traceId, id, partsId, parts, outline, content, lost, start, end, context: {} };
}

/** Many users' calls may be logged under one span, with their messages interleaved. */
function splitIntoCalls(logs: Part[]): Part[][] {
  const whole = logs.filter((log) => log.outline.source === 'call_log');
  if (whole.length > 0) return whole.map((log) => [log]);
  const calls: Part[][] = [];
  const open = new Map<string, Part[]>();
  for (const log of logs) {
    const owner = `${log.outline.session ?? ''}\n${log.outline.customer ?? ''}`;
    let call = open.get(owner);
    if (!call || (log.content.input && call.at(-1)?.content.output)) {
      call = [];
      calls.push(call);
      open.set(owner, call);
    }
    call.push(log);
  }
  return calls;
}

/** A call that has logs and no span of its own becomes a child of the span that they name. */
function callsFromLogs(logs: Part[]): PlacedSpan[] {
  const ids = new Set<string>();
  return splitIntoCalls(logs).map((parts) => {
    const { spanId, logId, outline: first } = parts[0] as Part;
    const outline: Outline = {
      ...first,
      parentId: spanId,
      name: first.facts.model ?? 'model call',
      end: (parts.at(-1) as Part).outline.start,
      facts: { ...first.facts, role: 'model' },
    };
    const call = merge(idFrom(`${spanId} ${first.source} ${first.start}`), outline, parts);
    const { session, customer } = call.outline;
    // By a coarse clock, two calls can start together.
    if (ids.has(call.id)) call.id = idFrom([call.id, logId, session, customer].join());
    ids.add(call.id);
    return call;
  });
}

/** Gives a model's span its logs, but for those that name another customer. */
function modelWithLogs(span: Part, logs: Part[]): PlacedSpan[] {
  const owner = [span, ...logs].find(({ outline }) => outline.customer)?.outline.customer;
  const isOwn = ({ outline }: Part) => (outline.customer ?? owner) === owner;
  const others = callsFromLogs(logs.filter((log) => !isOwn(log)));
  return [merge(span.spanId, span.outline, [span, ...logs.filter(isOwn)]), ...others];
}

/** Joins the parts of one trace by span ID. A part that came twice counts once. */
export function joinLogs(parts: Part[]): PlacedSpan[] {
  const groups = new Map<string, Map<string, Part>>();
  for (const part of parts) {
    const group = entryOf(groups, part.spanId, () => new Map());
    if (!group.has(part.logId)) group.set(part.logId, part);
  }
  return [...groups].flatMap(([id, group]) => {
    const span = group.get('');
    const logs = [...group.values()].filter((part) => part !== span).sort(byStart);
    if (span?.outline.facts.role === 'model') return modelWithLogs(span, logs);
    return [...(span ? [merge(id, span.outline, [span])] : []), ...callsFromLogs(logs)];
  });
}
