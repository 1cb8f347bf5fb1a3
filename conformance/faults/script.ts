import { z } from 'zod';
import { bytesSchema } from '../format/recipe.js';
import { DAMAGES } from './damage.js';

const milliseconds = z.int().nonnegative();

/** What the server does with one request. README.md describes each member. */
export const stepSchema = z
  .strictObject({
    times: z.int().positive(),
    delay_ms: milliseconds,
    drop: z.enum(['reset', 'stall']),
    status: z.int().min(200).max(599),
    headers: z.record(z.string(), z.string()),
    body: bytesSchema,
    chunks: z.array(bytesSchema),
    json: z.unknown(),
    ack: z.union([
      z.literal(true),
      z.array(z.enum(['accepted', 'duplicate', 'rejected', 'retryable'])),
    ]),
    forward: z.literal(true),
    damage: z.enum(DAMAGES),
    pad_to: z.int().positive(),
    gzip: z.boolean(),
    trickle_ms: milliseconds,
    end: z.enum(['cut', 'stall', 'endless']),
  })
  .partial()
  .meta({ id: 'step' });

export const scriptSchema = z
  .strictObject({
    steps: z.array(stepSchema).min(1),
    upstream: z.url({ protocol: /^http$/ }).optional(),
    random: z
      .strictObject({
        seed: z.int(),
        rate: z.number().min(0).max(1),
        steps: z.array(stepSchema).min(1),
      })
      .optional(),
  })
  .refine(
    ({ steps, upstream, random }) =>
      upstream !== undefined || ![...steps, ...(random?.steps ?? [])].some((step) => step.forward),
    'A step that forwards needs an upstream.',
  );

export type Step = z.infer<typeof stepSchema>;
export type Script = z.infer<typeof scriptSchema>;
