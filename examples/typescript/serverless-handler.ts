// A function may be frozen as soon as it returns, and its disk goes with it. So this one flushes
// first, and fails unless everything arrived. Its IDs come from the task, so a redelivery adds nothing.
// Needs NEXUS_BASE_URL and NEXUS_API_KEY.

import { type FlushResult, memorySpool, NexusClient, Recorder } from '@rainlib/nexus-sdk';

interface Task {
  id: string;
  sessionId: string;
  sentAt: string;
  text: string;
}

const client = new NexusClient();

export async function handler(task: Task): Promise<FlushResult> {
  const recorder = new Recorder({ client, spool: memorySpool(), contentCapture: 'FULL' });
  const session = recorder.session(task.sessionId, { operationId: task.id });
  await session.message({
    role: 'user',
    content: task.text,
    eventId: 'question',
    occurredAt: task.sentAt,
  });
  const result = await recorder.close({ timeoutMs: 5000 });
  if (result.pending > 0) throw new Error('Events were not delivered; run the task again.');
  return result;
}

const task = { id: 'task-31', sessionId: 'chat-8', sentAt: '2026-02-03T10:15:00Z', text: 'Hello?' };
console.log(await handler(task));
console.log(await handler(task));
