import { z } from 'zod';
import { textSchema } from '../recipe.js';

export const ack = z.strictObject({
  keys: z.array(textSchema),
  body: textSchema,
  compact: z.boolean(),
});
