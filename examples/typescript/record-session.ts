// Records a short conversation through a durable spool, and reads it back.
// Needs NEXUS_BASE_URL and NEXUS_API_KEY.

import { NexusClient, Recorder } from '@rainlib/nexus-sdk';
import { openSpool } from '@rainlib/nexus-sdk/spool';

const client = new NexusClient();
const recorder = new Recorder({
  client,
  spool: openSpool('spool/nexus.db'),
  contentCapture: 'FULL',
});

const session = recorder.session('order-1187', { customerAccountId: 'bookshop' });
await session.message({ role: 'user', content: 'Has my order shipped?' });
await session.toolCall({ callId: 'c1', name: 'track_order', arguments: { order: 1187 } });
await session.toolResult({ callId: 'c1', result: { status: 'in transit', days: 2 } });
await session.message({ role: 'assistant', content: 'Yes. It should arrive in two days.' });
console.log(await recorder.close());

for await (const event of client.iterateSessionEvents('order-1187')) {
  const { text } = await client.getSpanContent(event.operationId, event.spanId);
  console.log(event.replay.sequence, event.replay.type, text);
}
