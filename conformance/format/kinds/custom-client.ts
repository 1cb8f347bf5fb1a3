import { z } from 'zod';
import { textSchema } from '../recipe.js';

export const customClient = z.strictObject({ keys: z.array(textSchema), reply: z.unknown() });
