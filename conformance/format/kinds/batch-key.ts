import { z } from 'zod';
import { textSchema } from '../recipe.js';

export const batchKey = z.strictObject({ operation_id: textSchema, keys: z.array(textSchema) });
