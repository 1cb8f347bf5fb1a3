import { z } from 'zod';

const repeat = z.tuple([z.string(), z.int().nonnegative()]);
const surrogate = z.strictObject({ surrogate: z.string().regex(/^d[89a-f][0-9a-f]{2}$/) });
const base64 = z.strictObject({ base64: z.string().regex(/^[A-Za-z0-9+/]*={0,2}$/) });

export const textSchema = z
  .union([z.string(), z.strictObject({ $text: z.array(z.union([z.string(), repeat, surrogate])) })])
  .meta({ id: 'text' });

export const bytesSchema = z
  .union([textSchema, z.strictObject({ $bytes: z.array(z.union([z.string(), repeat, base64])) })])
  .meta({ id: 'bytes' });

/** A string, or a recipe for one. */
export type Text = z.infer<typeof textSchema>;
/** Text, meaning its UTF-8, or a recipe for bytes. */
export type Bytes = z.infer<typeof bytesSchema>;

export function toText(text: Text): string {
  if (typeof text === 'string') return text;
  return text.$text
    .map((part) => {
      if (typeof part === 'string') return part;
      if (Array.isArray(part)) return part[0].repeat(part[1]);
      return String.fromCharCode(Number.parseInt(part.surrogate, 16));
    })
    .join('');
}

export function toBytes(bytes: Bytes): Buffer {
  if (typeof bytes === 'string' || '$text' in bytes) return Buffer.from(toText(bytes));
  return Buffer.concat(
    bytes.$bytes.map((part) =>
      typeof part === 'object' && 'base64' in part
        ? Buffer.from(part.base64, 'base64')
        : toBytes({ $text: [part] }),
    ),
  );
}
