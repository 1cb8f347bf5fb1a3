import { readFileSync } from 'node:fs';
import { memorySpool, Recorder } from '@rainlib/nexus-sdk';
import { replaySpanFromText } from '@rainlib/nexus-sdk/internal';
import { expect, test } from 'vitest';
import { recordAgentSession } from '../../support/agent-session.js';
import { Workbench } from '../../support/cli.js';
import { runCommand } from '../../support/nexus-process.js';

const bench = new Workbench();
const occurredAt = '2026-03-01T10:00:00Z';

async function record(sessionId, play) {
  const recorder = new Recorder({
    client: bench.client,
    spool: memorySpool(),
    contentCapture: 'FULL',
  });
  await play(recorder.session(sessionId, { customerAccountId: 'acme' }));
  await recorder.close();
}

test('an export moves a session to another tenant byte for byte', async () => {
  const sessionId = 'x#1?y&z+ 50%/会话🙂';
  const body = '{ "b": 1.10, "a": [9007199254740993, 1e400, "\\u0000\u2028\u009b"] }';
  const event = {
    sessionId,
    type: 't',
    schema: 's',
    traceId: 'a'.repeat(32),
    occurredAt: '2026-03-01T11:00:00.123456789+01:00',
  };
  const spans = [body, undefined].map((text, at) =>
    replaySpanFromText(
      {
        ...event,
        eventId: `e${at}`,
        spanId: `${at + 1}`.repeat(16),
        sequence: at + 1,
        contentCapture: text ? 'FULL' : 'DISABLED',
      },
      text,
    ),
  );
  for (const span of spans)
    await bench.client.reportSpan('op', span, { customerAccountId: 'acme' });

  const { stdout } = await bench.run('export', sessionId);
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(
    spans.map((span) => ({
      format: 'nexus.export/1',
      operation_id: 'op',
      customer_account_id: 'acme',
      span,
    })),
  );
  const file = bench.write('export.jsonl', stdout);
  expect((await bench.runJson('import', file)).json).toMatchObject({ accepted: 0, duplicate: 2 });
  const other = ['--api-key', await bench.server.createKey({ tenant: 'other' })];
  expect((await bench.runJson('import', file, ...other)).json).toMatchObject({ accepted: 2 });
  expect((await bench.run('export', sessionId, ...other)).stdout).toBe(stdout);
});

test('a transcript folds deltas and names each result after its call', async () => {
  await record('talk', async (session) => {
    await session.toolCall({ callId: 'c', name: 'find', arguments: { tag: 'X1' }, occurredAt });
    await session.toolResult({ callId: 'c', error: 'closed', occurredAt });
    for (const content of ['Sorry,\n', 'no.'])
      await session.delta({ role: 'assistant', content, occurredAt });
    await session.record({ type: 'handoff', schema: 'acme.v1', occurredAt });
  });
  expect((await bench.run('show', 'talk')).stdout).toBe(`Session talk: 5 events

${occurredAt}  call find
    {"tag":"X1"}

${occurredAt}  FAILED find
    closed

${occurredAt}  assistant unfinished
    Sorry,
    no.

${occurredAt}  handoff
    (no body: not captured)
`);
  const { json } = await bench.runJson('show', 'talk');
  expect(json.events[1]).toMatchObject({ type: 'tool.failed', payload: { error: 'closed' } });
});

test('terminal escapes in payloads, types and IDs are spelled out', async () => {
  const hostile = '\x1b]0;title\x07\x1b[2J\r\u009b31m\u202e';
  const id = 'id\u009b2J';
  await record(id, async (session) => {
    await session.message({ role: hostile, content: hostile, model: hostile });
    await session.toolCall({ callId: hostile, name: hostile, arguments: { [hostile]: hostile } });
    await session.record({ type: id, schema: id, payload: hostile });
  });
  for (const args of [
    ['show', id],
    ['show', id, '--json'],
    ['export', id],
  ]) {
    const { stdout } = await bench.run(...args);
    expect(stdout).toContain('\\u001b[2J');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

test('a key that may not read bodies gets a transcript without them, and no export', async () => {
  await record('private', (session) => session.message({ role: 'user', content: 'secret' }));
  const viewer = ['--api-key', await bench.server.createKey({ permissions: ['metering.view'] })];
  expect((await bench.run('show', 'private', ...viewer)).stdout).toContain(
    'lacks trace.content.view',
  );
  expect(await bench.run('export', 'private', ...viewer)).toMatchObject({ status: 1, stdout: '' });
});

test.each(['show', 'export'])('%s fails for a session that does not exist', async (command) => {
  expect(await bench.run(command, 'nothing')).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('NOT_FOUND'),
  });
});

test('show says what changed in a request, prints one call, and reads a file as a session', async () => {
  await recordAgentSession(bench.client, 'agent');
  const [{ stdout }, exported] = await Promise.all([
    bench.run('show', 'agent'),
    bench.run('export', 'agent'),
  ]);
  expect(stdout).toContain(`[call 3]
    It is in Oslo.
    (request changed since call 1: system prompt: "Be brief." → "Be kind.")
    (request changed since call 1: tool refund added)
    (request changed since call 1: temperature: 0 → 1)
`);
  const file = bench.path(bench.write('agent.jsonl', exported.stdout));
  expect(await runCommand(['show', file])).toMatchObject({ stderr: '', stdout });
  const one = await runCommand(['show', file, '--call', '2', '--json']);
  expect(JSON.parse(one.stdout).calls).toMatchObject([{ agent: 'tracer' }]);
  const cut = bench.path(bench.write('cut.jsonl', exported.stdout.slice(0, -20)));
  expect((await runCommand(['show', cut])).stderr).toMatch(/cut\.jsonl: line \d+ .*ends too soon/);
});

test('diff takes sessions, exports and tapes, and its status says whether they differ', async () => {
  for (const id of ['run-a', 'run-b']) await recordAgentSession(bench.client, id);
  const [exported] = await Promise.all([
    bench.run('export', 'run-b'),
    bench.run('tape', 'run-b', '-o', 'b.tape.json'),
  ]);
  bench.write('b.jsonl', exported.stdout);
  bench.write(
    'c.tape.json',
    readFileSync(bench.path('b.tape.json'), 'utf8').replace(
      'Last seen in Oslo',
      'Last seen in Rome',
    ),
  );
  const [same, taped, changed, absent] = await Promise.all([
    bench.run('diff', 'run-a', 'b.jsonl'),
    bench.run('diff', 'run-a', 'b.tape.json', '--json'),
    bench.run('diff', 'run-a', 'c.tape.json'),
    bench.run('diff', 'run-a', 'nothing'),
  ]);
  expect([same, taped, changed, absent].map(({ status }) => status)).toEqual([0, 0, 1, 2]);
  expect(same.stdout).toMatch(/^The runs are the same.*Tokens in +2,700 +2,700/s);
  expect(JSON.parse(taped.stdout)).toMatchObject({ same: true, totals: { calls: { a: 3, b: 3 } } });
  expect(changed.stdout).toMatch(
    /^The first difference is in the model's reply, at step \d, model call of tracer\.\n +"Last seen in Oslo\." → "Last seen in Rome\."/,
  );
});
