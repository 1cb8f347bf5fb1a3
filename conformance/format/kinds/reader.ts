import { z } from 'zod';
import { bytesSchema } from '../recipe.js';

export const reader = z.strictObject({
  chunks: z.array(bytesSchema),
  end: z.enum(['close', 'fail', 'endless']),
});
