import { expect, test } from 'vitest';
import { memorySpool } from '../delivery/memory-spool.js';
import { NexusError } from '../protocol/errors.js';
import { InMemoryRecorder } from '../testing/memory/index.js';
import { RecorderLabels } from './handle-labels.js';

test('labels that the spool refused come with the next event', async () => {
  const spool = memorySpool();
  const append = spool.append.bind(spool);
  spool.append = (_, rows) => rows.map(() => new NexusError('SPOOL_FULL', 'full'));
  const recorder = new InMemoryRecorder({ spool });
  const session = recorder.session('s', { labels: { prompt: 'A' } });
  const say = () => session.message({ role: 'user', content: 'Hi' });
  await expect(say()).rejects.toMatchObject({ code: 'SPOOL_FULL' });
  spool.append = append;
  await say();
  const types = (await recorder.events()).map(({ type }) => type);
  expect(types).toEqual(['session.labeled', 'message.completed']);
  await recorder.close();
});

test('a recorder does not remember the labels of every session', () => {
  const labels = new RecorderLabels({});
  for (let session = 0; session <= 50_000; session++)
    labels.remember(`${session}`, { a: '1' }, true);
  expect([labels.known('0', 'a'), labels.known('50000', 'a')]).toEqual([undefined, '1']);
});
