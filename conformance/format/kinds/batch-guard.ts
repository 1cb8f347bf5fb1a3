import { z } from 'zod';
import { textSchema } from '../recipe.js';

export const batchGuard = z.strictObject({
  keys: z.array(textSchema),
  span: z.record(z.string(), z.union([textSchema, z.int()])),
});
