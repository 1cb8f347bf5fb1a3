import { z } from 'zod';

const acknowledgement = z.strictObject({
  event_key: z.string(),
  accepted: z.boolean(),
  duplicate: z.boolean(),
  error_code: z.string(),
  error_message: z.string(),
  retryable: z.boolean(),
});

export const decision = z.strictObject({
  state: z.strictObject({ limit: z.int(), failures: z.int(), after_500: z.boolean() }),
  destination: z.strictObject({ window: z.int(), failures: z.int() }),
  request: z.strictObject({ flight: z.int(), elapsed_ms: z.int(), deadline_ms: z.int() }),
  rows: z.int().positive(),
  acknowledgements: z.array(acknowledgement).optional(),
  error: z
    .strictObject({ code: z.string(), status: z.int(), retry_after_ms: z.int().optional() })
    .optional(),
});
