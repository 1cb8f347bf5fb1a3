import { type NexusClient, replayEventSpan } from '@rainlib/nexus-sdk';
import { NexusClient as NodeClient } from '../../../packages/nexus-sdk/src/node.js';
import type { Input } from '../../format/kinds.js';
import { toText } from '../../format/recipe.js';
import { installScript } from '../fault-script.js';
import { refusal, snakeCased, toEvent } from '../translate.js';

async function call(client: NexusClient, input: Input<'retry'>): Promise<unknown> {
  const operationId = toText(input.operation_id);
  switch (input.call) {
    case 'batch': {
      const span = replayEventSpan(toEvent(input.event));
      const items = input.keys.map((key) => ({ eventKey: toText(key), span }));
      return snakeCased(await client.batchReportMeteringEvidence(operationId, items));
    }
    case 'report': {
      const { duplicate } = await client.reportReplayEvent(operationId, toEvent(input.event));
      return { duplicate };
    }
    case 'list': {
      const page = await client.listSessionEvents(toText(input.session_id));
      return { count: page.data.length, next_cursor: page.nextCursor };
    }
    case 'content':
      return { text: (await client.getSpanContent(operationId, toText(input.span_id))).text };
  }
}

/** Runs the real client against a script on the fault server. */
export async function runRetry(
  input: Input<'retry'>,
  Client: typeof NexusClient = NodeClient,
): Promise<object> {
  const { url, seen } = await installScript(input.steps);
  const client = new Client({
    baseUrl: url + input.base_path,
    apiKey: input.api_key,
    maxAttempts: input.max_attempts,
    totalTimeoutMs: input.total_timeout_ms,
    retryBaseMs: input.retry_base_ms,
    gzip: input.gzip,
  });
  const outcome = await call(client, input).then((value) => ({ value }), refusal);
  return { ...outcome, seen: await seen() };
}
