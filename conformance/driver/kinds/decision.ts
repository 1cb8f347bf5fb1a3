import { decide } from '../../../packages/nexus-sdk/src/delivery/decide.js';
import type { Input } from '../../format/kinds.js';
import { snakeCased } from '../translate.js';

export function runDecision(input: Input<'decision'>): unknown {
  const { limit, failures, after_500: after500 } = input.state;
  const { rows, request, error, acknowledgements = [] } = input;
  const { verdicts, ...decision } = decide({ limit, failures, after500 }, input.destination, {
    rows,
    flight: request.flight,
    elapsedMs: request.elapsed_ms,
    deadlineMs: request.deadline_ms,
    error: error && { ...error, retryAfterMs: error.retry_after_ms },
    acknowledgements: acknowledgements.map((ack) => ({
      ...ack,
      eventKey: ack.event_key,
      errorCode: ack.error_code,
      errorMessage: ack.error_message,
    })),
  });
  const named = verdicts.map((row) => ('errorCode' in row ? row : { verdict: row.verdict }));
  return snakeCased({ verdicts: named, ...decision });
}
