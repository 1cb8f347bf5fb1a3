import type { TestServer } from '../../../e2e/support/server.js';
import { call, sendBatch } from './deployment.js';
import { BATCH_EVENTS, encodeBatch, SESSION_EVENTS } from './events.js';

/** The oldest operations, which alone carry the `early` labels: the hardest rows to find. */
const EARLY_BATCHES = 25;
/** This share of all events is one session, and one trace. */
const LONG_SESSION_EVERY = 10;

/** This share of the later batches ends in a failure. */
const FAILURE_EVERY = 7;
/** With the rest of a body, about 250 bytes. */
const PADDING = 'The 14:05 to Oslo is full, so I moved you to the "flex" fare at 16:40.\n'.repeat(
  3,
);

const EARLY = {
  status: 'FAILED',
  operation_key: 'early',
  operation_type: 'early',
  entry_point: 'early',
};

export interface FilledStore {
  server: TestServer;
  events: number;
}

/** Stores `events` events through the API, in one operation for each 100. */
export async function fill(server: TestServer, events: number): Promise<FilledStore> {
  for (let number = 0; number < events / BATCH_EVENTS; number++) {
    const age = number < EARLY_BATCHES ? 'early' : 'later';
    const isLong = age === 'later' && number % LONG_SESSION_EVERY === 0;
    const operation = `${age}-op-${number}`;
    const query = `?customer_account_id=${age}`;
    if (age === 'early') {
      const path = `/v1/metering/operations/${operation}${query}`;
      await call(server, 'PUT', path, JSON.stringify(EARLY));
    }
    const failing = number % FAILURE_EVERY === 0 ? (number + 1) * BATCH_EVENTS - 1 : -1;
    const batch = encodeBatch(number, (index) => ({
      sessionId: isLong ? 'long' : `${age}-${Math.floor(index / SESSION_EVENTS)}`,
      type: index === failing ? 'tool.failed' : `${age}.message`,
      payload: { role: 'user', content: `message ${index}. ${PADDING}` },
    }));
    await sendBatch(server, operation + query, batch);
  }
  return { server, events };
}
