import { z } from 'zod';
import { stepSchema } from '../../faults/script.js';
import { textSchema } from '../recipe.js';
import { builder } from './builder.js';

export const retry = z.strictObject({
  call: z.enum(['batch', 'report', 'list', 'content']),
  steps: z.array(stepSchema).min(1),
  base_path: z.string(),
  api_key: z.string(),
  max_attempts: z.int().positive(),
  total_timeout_ms: z.int().positive(),
  retry_base_ms: z.int().positive(),
  gzip: z.boolean(),
  operation_id: textSchema,
  keys: z.array(textSchema),
  event: builder,
  session_id: textSchema,
  span_id: textSchema,
});
