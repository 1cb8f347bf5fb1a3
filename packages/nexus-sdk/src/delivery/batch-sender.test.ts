import { describe, expect, it } from 'vitest';
import { fakeTime, Gate, startRecorder } from '../../test/gate.js';
import { thrown } from '../../test/support.js';
import { type Batch, memorySpool, NexusClient } from '../index.js';

describe("a user's own sender", () => {
  const ack = { accepted: true, duplicate: false, errorCode: '', errorMessage: '' };
  const each = ({ rows }: Batch, fields = {}) =>
    rows.map(({ eventKey }) => ({ ...ack, eventKey, retryable: false, ...fields }));

  it.each([
    ['nothing', () => undefined],
    ['too few rows', (batch: Batch) => ({ acknowledgements: each(batch).slice(1) })],
    ['another order', (batch: Batch) => ({ acknowledgements: each(batch).reverse() })],
    ['no outcome', (batch: Batch) => ({ acknowledgements: each(batch, { accepted: false }) })],
    ['two outcomes', (batch: Batch) => ({ acknowledgements: each(batch, { errorCode: 'NO' }) })],
  ])('retires no row by answering %s', async (_, answer) => {
    const sendBatch = async (batch: Batch) => answer(batch);
    const { recorder, say, codes } = startRecorder({ client: { sendBatch } });
    await Promise.all([say(), say()]);
    await expect.poll(() => codes[0], { timeout: 30_000 }).toBe('EVIDENCE_ACK_INVALID');
    expect(recorder.stats()).toMatchObject({ accepted: 0, rejected: 0, pending: 2 });
  });

  it('does not hold up closing by ignoring its signal', async () => {
    const client = Object.assign(new Gate(), { state: 'stalled' });
    const { recorder, say } = startRecorder({ client });
    await say();
    expect(await recorder.close({ timeoutMs: 30 })).toMatchObject({ pending: 1 });
  });
});

it('drains a backlog in batches that fit the link', async () => {
  const client = new Gate();
  const { recorder, say, codes } = startRecorder({ client });
  for (let n = 0; n < 30; n++) say('x'.repeat(100_000));
  expect(await recorder.close()).toMatchObject({ accepted: 30, rejected: 0, pending: 0 });
  expect([client.batches[0].rows.length, codes]).toEqual([2, []]);
});

it('refuses a spool that lacks a step, by name', () => {
  const spool = Object.assign(memorySpool(), { collect: undefined, durable: undefined });
  expect(thrown(() => startRecorder({ spool }))).toMatchObject({
    code: 'CONFIG_INVALID',
    message: expect.stringContaining('lacks collect, durable'),
  });
});

it('adopts the events of the former key or URL that is named, and no others', async () => {
  const spool = memorySpool();
  const fetch = async () => new Response(null, { status: 503 });
  const client = (baseUrl: string, apiKey: string) => new NexusClient({ baseUrl, apiKey, fetch });
  for (const former of [client('http://new.test', 'old'), client('http://old.test', 'new')]) {
    const { recorder, say } = startRecorder({ spool, client: former });
    await say();
    await recorder.close({ timeoutMs: 0 });
  }
  const counts = [];
  for (const adoptFrom of [{ apiKey: 'x' }, { apiKey: 'old' }, { baseUrl: 'http://old.test/' }]) {
    const { recorder } = startRecorder({
      spool,
      client: client('http://new.test', 'new'),
      adoptFrom,
    });
    await recorder.close({ timeoutMs: 0 });
    counts.push([recorder.stats().pending, recorder.stats().foreign]);
  }
  expect(counts.join(' ')).toBe('0,2 1,1 2,0');
});

it('tells the age of the oldest pending event, and the last error', async () => {
  const pass = fakeTime();
  const client = Object.assign(new Gate(), { state: 'down' });
  const { recorder, say } = startRecorder({ client });
  expect(Object.keys(recorder.stats())).not.toContain('lastError');
  await say();
  await pass(3000);
  await say();
  const lastError = { code: 'UNAVAILABLE' };
  expect(recorder.stats()).toMatchObject({ pending: 2, oldestPendingAgeMs: 3000, lastError });
  client.state = 'open';
  await pass(6000);
  expect(recorder.stats()).toMatchObject({ pending: 0, lastError });
  expect(recorder.stats().oldestPendingAgeMs).toBeUndefined();
});

it('sends more small batches at once while they succeed, and starts from four again', async () => {
  const pass = fakeTime();
  const gate = new Gate();
  const counts: number[] = [];
  let inFlight = 0;
  async function sendBatch(batch: Batch) {
    counts.push(++inFlight);
    await new Promise((resolve) => setTimeout(resolve, 10));
    inFlight--;
    return gate.sendBatch(batch);
  }
  const { recorder } = startRecorder({ client: { sendBatch } });
  async function mostAtOnce() {
    for (let n = 0; n < 200; n++) {
      recorder.session('s', { customerAccountId: `c${n}` }).message({ role: 'user', content: n });
    }
    await pass(1000);
    return Math.max(...counts.splice(0));
  }
  expect(await mostAtOnce()).toBe(64);
  gate.state = 'down';
  expect(await mostAtOnce()).toBe(4);
});
