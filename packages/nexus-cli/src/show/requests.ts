// The model calls of a session: each one whole, or only what changed in its request.

import {
  CallReader,
  compareWithEarlier,
  describeHistory,
  describeSetUp,
  displayJson,
  FORBIDDEN,
  gatherCalls,
  type RebuiltCall,
  rebuildCalls,
} from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { isCallBookkeeping } from '@rainlib/nexus-sdk/internal';
import { count } from '../client/progress.js';
import { inert, printJsonList, printLine, printNote } from '../output.js';
import { indented, valueText } from './text.js';

/** A reply gets a line for so many changes. `--call` has the whole request. */
const MAX_TOLD_CHANGES = 6;

/** What a transcript says of a model call, beside its reply. */
export interface CallNote {
  number: number;
  lines: string[];
}

export function isOfCall({ replay }: SessionContent): boolean {
  return isCallBookkeeping(replay.schema) || replay.type === 'model.failed';
}

/** Each call's note, under its customer and its ID. */
export async function callNotes(rows: SessionContent[]): Promise<Map<string, CallNote>> {
  const [reader, calls] = [new CallReader(rows), gatherCalls(rows)];
  const notes = new Map<string, CallNote>();
  for (const [at, { ai, requested, ended }] of calls.entries()) {
    const { earlier, sections } = requested ? await compareWithEarlier(reader, calls, at) : {};
    const changes = sections
      ? [...describeSetUp(sections), ...describeHistory(sections.messages)]
      : [];
    const untold = changes.splice(MAX_TOLD_CHANGES).length;
    if (untold > 0) changes.push(`and ${count(untold, 'more change')}`);
    const since = `request changed since call ${(earlier?.at ?? 0) + 1}`;
    const lines = changes.map((change) => `(${since}: ${change})`);
    notes.set(`${(requested ?? ended)?.customerAccountId}\n${ai.call}`, { number: at + 1, lines });
  }
  return notes;
}

function callLines(call: RebuiltCall, number: number): string[] {
  const { request, reply, error, missing, ...facts } = call;
  const heading = Object.entries(facts).flatMap(([name, value]) =>
    value === null ? [] : `${name}=${value}`,
  );
  const section = (name: string, value: unknown) =>
    value === null || value === undefined ? [] : [`  ${name}`, ...indented(valueText(value))];
  const lost = missing.map(({ in: part, field, reason }) =>
    inert(`  Missing from the ${part}: ${field ?? 'all of it'} (${reason})`),
  );
  return [
    inert(`Call ${number}  ${heading.join(' ')}`),
    ...lost,
    ...section('Request', request),
    ...section('Reply', reply),
    ...section('FAILED', error === null ? '(no body)' : error),
    '',
  ];
}

/** Prints each model call, or the one with the number `only`, with its request and reply rebuilt. */
export async function showCalls(
  sessionId: string,
  rows: SessionContent[],
  { json, call: only }: { json?: boolean; call?: number },
): Promise<void> {
  if (rows.some(({ contentUnavailable }) => contentUnavailable === FORBIDDEN)) {
    printNote('This key lacks trace.content.view, so it cannot read requests or replies.');
  }
  const total = gatherCalls(rows).length;
  if (only !== undefined && only > total) {
    throw new Error(`there is no call ${only}: the session has ${count(total, 'model call')}`);
  }
  async function* printed(print: (call: RebuiltCall, number: number) => string) {
    let number = 0;
    for await (const call of rebuildCalls(rows)) {
      if (++number === (only ?? number)) yield print(call, number);
      if (number === only) return;
    }
  }
  if (json) {
    const calls = printed((call) => displayJson(call));
    return printJsonList({ session_id: sessionId }, 'calls', calls);
  }
  for await (const text of printed((call, number) => callLines(call, number).join('\n'))) {
    await printLine(text);
  }
  if (total === 0) printNote('The session has no whole calls. The tap records them.');
}
