import { z } from 'zod';

function step<const Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) {
  const common = { by: z.string().optional(), destination: z.string().optional() };
  return z.strictObject({ do: z.literal(name), ...common, ...shape });
}

const lease = z.string().optional();

/** spool/README.md describes the steps. */
export const spool = z.strictObject({
  stores: z.array(z.enum(['memory', 'disk'])).min(1),
  max_bytes: z.int().positive(),
  steps: z.array(
    z.discriminatedUnion('do', [
      step('attach', { adopt: z.boolean().optional() }),
      step('adopt_from', { former: z.string() }),
      step('append', {
        keys: z.array(z.string()).min(1),
        operation: z.string().optional(),
        customer: z.string().optional(),
        text: z.string().optional(),
      }),
      step('claim', {
        lease,
        limit: z.int().optional(),
        limits: z.record(z.string(), z.int()).optional(),
        max_bytes: z.int().optional(),
      }),
      step('renew', { lease }),
      step('settle', {
        lease,
        verdicts: z.array(z.enum(['retire', 'duplicate', 'release', 'reject', 'defer'])),
      }),
      step('mark', {}),
      step('has_pending', {}),
      step('counts', {}),
      step('collect', {}),
      step('upkeep', {}),
      step('close', {}),
      step('clock', { ms: z.int() }),
      step('copy', { sample: z.string() }),
      step('sql', { text: z.string() }),
      step('delete', { suffixes: z.array(z.enum(['', '-wal', '-shm'])) }),
      step('search', { text: z.string() }),
    ]),
  ),
});
