import { displayJson, type RebuiltCall, rebuildCalls } from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { isCallBookkeeping } from '@rainlib/nexus-sdk/internal';
import { FORBIDDEN, type SessionReader } from '../client/read-session.js';
import { inert, printJsonList, printLine, printNote } from '../output.js';
import { indented, valueText } from './text.js';

async function* readCalls(session: SessionReader): AsyncGenerator<RebuiltCall> {
  const rows: SessionContent[] = [];
  for await (const events of session.pages()) {
    rows.push(
      ...events.filter(
        ({ replay }) => isCallBookkeeping(replay.schema) || replay.type === 'model.failed',
      ),
    );
  }
  if (rows.some(({ contentUnavailable }) => contentUnavailable === FORBIDDEN)) {
    printNote('This key lacks trace.content.view, so it cannot read requests or replies.');
  }
  yield* rebuildCalls(rows, async ({ text, contentUnavailable: reason = '' }) =>
    text === undefined ? { reason } : { text },
  );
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

async function* callsJson(session: SessionReader): AsyncGenerator<string> {
  for await (const call of readCalls(session)) yield displayJson(call);
}

/** Prints each model call of a session, with its request and its reply rebuilt. */
export async function showRequests(
  sessionId: string,
  session: SessionReader,
  json: boolean | undefined,
): Promise<void> {
  if (json) return printJsonList({ session_id: sessionId }, 'calls', callsJson(session));
  let calls = 0;
  for await (const call of readCalls(session)) await printLine(callLines(call, ++calls).join('\n'));
  if (calls === 0) {
    printNote(
      'The session has no whole calls. The tap records them, and a wrapper with `requests`.',
    );
  }
}
