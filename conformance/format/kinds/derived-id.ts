import { z } from 'zod';

export const derivedId = z.strictObject({
  name: z.enum(['destination', 'trace_id', 'span_id']),
  base_url: z.string().optional(),
  api_key: z.string().optional(),
  operation_id: z.string().optional(),
  session_id: z.string().optional(),
  event_id: z.string().optional(),
});
