import { decide, type SendOutcome } from '../../../packages/nexus-sdk/src/recorder/decide.js';
import type { Input } from '../../format/kinds.js';
import { snakeCased } from '../translate.js';

function toOutcome({ error, acknowledgements = [] }: Input<'decision'>): SendOutcome {
  if (error) return { error: { ...error, retryAfterMs: error.retry_after_ms } };
  return {
    acknowledgements: acknowledgements.map((ack) => ({
      ...ack,
      eventKey: ack.event_key,
      errorCode: ack.error_code,
      errorMessage: ack.error_message,
    })),
  };
}

export function runDecision(input: Input<'decision'>): unknown {
  const { limit, failures, after_500: after500 } = input.state;
  return snakeCased(decide({ limit, failures, after500 }, input.rows, toOutcome(input)));
}
