import { z } from 'zod';
import { textSchema } from '../recipe.js';

export const NATIVE_PAYLOADS = [
  'nan',
  'infinity',
  'date',
  'set',
  'bytes',
  'function',
  'cycle',
  'shared',
  'doubling',
] as const;

export const builder = z.strictObject({
  session_id: textSchema,
  event_id: textSchema,
  type: textSchema,
  schema: textSchema,
  trace_id: textSchema,
  span_id: textSchema,
  sequence: z.union([z.number(), z.string(), z.boolean()]),
  occurred_at: textSchema,
  content_capture: textSchema.optional(),
  output_digest: textSchema.optional(),
  payload: textSchema.optional(),
  native_payload: z.enum(NATIVE_PAYLOADS).optional(),
});
