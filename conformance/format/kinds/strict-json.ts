import { z } from 'zod';
import { bytesSchema } from '../recipe.js';

export const strictJson = z.strictObject({ body: bytesSchema });
