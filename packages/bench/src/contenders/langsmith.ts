import { Client, RunTree } from 'langsmith';
import { BATCH_SIZE, type Contender, type Setup } from './contender.js';

export function open({ sinkUrl, tuned }: Setup): Contender {
  const client = new Client({
    apiUrl: sinkUrl,
    apiKey: 'bench',
    ...(tuned && { batchSizeLimit: BATCH_SIZE, omitTracedRuntimeInfo: true }),
  });
  return {
    async record(events) {
      for (const event of events) {
        const run = new RunTree({ client, name: 'message.completed', run_type: 'llm' });
        await run.end({ ...event });
        await run.postRun();
      }
    },
    flush: () => client.awaitPendingTraceBatches(),
  };
}
