import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deriveSpanId, deriveTraceId, hashParts } from '@rainlib/nexus-sdk/internal';
import { expect, test } from 'vitest';
import { parseLines, TRANSCRIPTS } from '../../releases/fill-store.js';
import { jsonLines, Workbench } from '../../support/cli.js';

const bench = new Workbench();
const NOTE = /An earlier import is there.*--session stores the new reading beside/g;
const user = (content) => ({ role: 'user', content });
const importLines = (lines, ...flags) =>
  bench.runJson('import', bench.write('f', jsonLines(...lines)), ...flags);

/** Stores messages as an earlier release did: by their places, with no mark of a reading. */
async function importedEarlier(sessionId, messages) {
  const operationId = `import-${hashParts(['nexus:import:v1', '', sessionId]).slice(0, 32)}`;
  for (const [at, payload] of messages.entries()) {
    const eventId = `m${at + 1}.1`;
    await bench.client.reportReplayEvent(operationId, {
      ...{ sessionId, eventId, payload, sequence: at + 1, occurredAt: '2000-01-01T00:00:00Z' },
      ...{ type: 'message.completed', schema: 'ai.chat.v1', contentCapture: 'FULL' },
      traceId: deriveTraceId(operationId, sessionId),
      spanId: deriveSpanId(operationId, sessionId, eventId),
    });
  }
}

test('a conversation that has grown since adds its end, once', async () => {
  await importedEarlier('same', [user('a')]);
  await importedEarlier('detailed', [user('a')]);
  const lines = [
    { id: 'same', messages: [user('a'), user('b')] },
    { id: 'detailed', messages: [{ ...user('a'), name: 'ann' }, user('b')] },
  ];
  const totals = { sessions: ['same', 'detailed'], rejected: 0, earlier_imports: ['detailed'] };
  expect((await importLines(lines)).json).toEqual({ ...totals, accepted: 2, duplicate: 2 });
  expect((await importLines(lines)).json).toEqual({ ...totals, accepted: 0, duplicate: 4 });
});

test('a reading with another message, or another name, is stored only under --session', async () => {
  await importedEarlier('shifted', [user('a'), user('c')]);
  const dry = await importLines([{ messages: [user('x')] }], '--dry-run');
  await importedEarlier(dry.json.sessions[0], [user('x')]);
  const lines = [
    { id: 'shifted', messages: [user('a'), user('b'), user('c')] },
    { session_id: 'named', messages: [user('x')] },
  ];
  const { status, json, stderr } = await importLines(lines);
  expect([status, json]).toMatchObject([0, { accepted: 0, earlier_imports: ['shifted', 'named'] }]);
  expect(stderr.match(NOTE)).toHaveLength(1);
  const beside = await importLines([lines[1]], '--session', 'named');
  expect(beside.json).toEqual({ sessions: ['named'], accepted: 1, duplicate: 0, rejected: 0 });
});

test('an OTLP trace that went to another session and customer is not stored again', async () => {
  const file = join(TRANSCRIPTS, 'otlp.jsonl');
  const exported = readFileSync(join(TRANSCRIPTS, '../0.2.0/imports/otlp.jsonl.export'), 'utf8');
  const elsewhere = { operation_id: 'import-elsewhere', customer_account_id: 'acme' };
  const moved = parseLines(exported.replaceAll('\\"desk\\"', '\\"hall\\"'));
  await importLines(moved.map((line) => ({ ...line, ...elsewhere })));
  const { status, json, stderr } = await bench.runJson('import', file);
  expect([status, json]).toMatchObject([0, { accepted: 0, earlier_imports: ['desk'] }]);
  expect(stderr.match(NOTE)).toHaveLength(1);
  const beside = await bench.runJson('import', file, '--session', 'beside');
  expect(beside.json).toMatchObject({ sessions: ['beside'], duplicate: 0, rejected: 0 });
  const again = await bench.runJson('import', file, '--session', 'beside');
  expect(again.json).toMatchObject({ accepted: 0, duplicate: beside.json.accepted });
});

test('a key that may only write imports, and stores nothing twice', async () => {
  const key = await bench.server.createKey({ permissions: ['metering.report'] });
  await importedEarlier('unseen', [user('a')]);
  const messages = [user('b'), user('a')];
  const lines = ['unseen', 'new'].map((id) => ({ id, messages }));
  const { json } = await importLines(lines, '--api-key', key);
  expect(json).toMatchObject({ accepted: 2, rejected: 0, earlier_imports: ['unseen'] });
  expect(await bench.stored('unseen')).toHaveLength(1);
  const renamed = await importLines([{ session_id: 'moved', messages }], '--api-key', key);
  expect(renamed).toMatchObject({ status: 1, stderr: expect.stringContaining('metering.view') });
  expect(await bench.stored('moved')).toEqual([]);
});
