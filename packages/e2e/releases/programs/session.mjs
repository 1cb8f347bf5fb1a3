// `record SESSION SPOOL CLOSE_MS` or `read SESSION`. Each prints one line of JSON, the same in
// session.py and session.go.
import { NexusClient, Recorder } from '@rainlib/nexus-sdk';
import { openSpool } from '@rainlib/nexus-sdk/spool';

const [mode, sessionId, path, closeMs] = process.argv.slice(2);
const client = new NexusClient();
const at = (eventId) => ({ eventId, occurredAt: '2026-03-01T08:00:00.5Z' });

async function record() {
  const spool = openSpool(path);
  const recorder = new Recorder({ client, spool, contentCapture: 'FULL', adopt: true });
  const session = recorder.session(sessionId, { operationId: sessionId, customerAccountId: 'ada' });
  await session.message({ role: 'user', content: 'Når går <ferja> & ⛴?', ...at('asked') });
  await session.toolCall({ callId: 'c1', name: 'ferries', arguments: [7], ...at('called') });
  await session.toolResult({ callId: 'c1', error: 'no timetable', ...at('failed') });
  return recorder.close({ timeoutMs: Number(closeMs) });
}

async function read() {
  const bodies = [];
  for await (const event of client.iterateSessionEvents(sessionId)) {
    bodies.push((await client.getSpanContent(event.operationId, event.spanId)).text);
  }
  const traces = await client.listTraces({ operationId: sessionId });
  return {
    bodies,
    sessions: (await client.listSessions({ q: sessionId })).data.length,
    operations: (await client.listOperations({ operationId: sessionId })).data.length,
    spans: (await client.listTraceSpans(traces.data[0].traceId)).data.length,
  };
}

console.log(JSON.stringify(await { record, read }[mode]()));
