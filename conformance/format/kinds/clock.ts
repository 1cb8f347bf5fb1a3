import { z } from 'zod';

export const clock = z.strictObject({ readings_ms: z.array(z.int()).min(1) });
