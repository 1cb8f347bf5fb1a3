import { z } from 'zod';
import { stepSchema } from '../faults/script.js';
import { bytesSchema, textSchema } from './recipe.js';

export const NATIVE_PAYLOADS = [
  'nan',
  'infinity',
  'date',
  'set',
  'bytes',
  'function',
  'cycle',
  'shared',
  'doubling',
] as const;

const keys = z.array(textSchema);

const event = z.strictObject({
  session_id: textSchema,
  event_id: textSchema,
  type: textSchema,
  schema: textSchema,
  trace_id: textSchema,
  span_id: textSchema,
  sequence: z.union([z.number(), z.string(), z.boolean()]),
  occurred_at: textSchema,
  content_capture: textSchema.optional(),
  output_digest: textSchema.optional(),
  payload: textSchema.optional(),
  native_payload: z.enum(NATIVE_PAYLOADS).optional(),
});

const acknowledgement = z.strictObject({
  event_key: z.string(),
  accepted: z.boolean(),
  duplicate: z.boolean(),
  error_code: z.string(),
  error_message: z.string(),
  retryable: z.boolean(),
});

/** Each kind's input, once a file's defaults are applied. README.md describes the members. */
export const inputSchemas = {
  builder: event,
  strict_json: z.strictObject({ body: bytesSchema }),
  batch_key: z.strictObject({ operation_id: textSchema, keys }),
  batch_guard: z.strictObject({
    keys,
    span: z.record(z.string(), z.union([textSchema, z.int()])),
  }),
  ack: z.strictObject({ keys, body: textSchema, compact: z.boolean() }),
  reader: z.strictObject({
    chunks: z.array(bytesSchema),
    end: z.enum(['close', 'fail', 'endless']),
  }),
  retry: z.strictObject({
    call: z.enum(['batch', 'report', 'list', 'content']),
    steps: z.array(stepSchema).min(1),
    base_path: z.string(),
    api_key: z.string(),
    max_attempts: z.int().positive(),
    total_timeout_ms: z.int().positive(),
    retry_base_ms: z.int().positive(),
    gzip: z.boolean(),
    operation_id: textSchema,
    keys,
    event,
    session_id: textSchema,
    span_id: textSchema,
  }),
  derived_id: z.strictObject({
    name: z.enum(['destination', 'trace_id', 'span_id']),
    base_url: z.string().optional(),
    api_key: z.string().optional(),
    operation_id: z.string().optional(),
    session_id: z.string().optional(),
    event_id: z.string().optional(),
  }),
  decision: z.strictObject({
    state: z.strictObject({ limit: z.int(), failures: z.int(), after_500: z.boolean() }),
    rows: z.int().positive(),
    acknowledgements: z.array(acknowledgement).optional(),
    error: z
      .strictObject({ code: z.string(), status: z.int(), retry_after_ms: z.int().optional() })
      .optional(),
  }),
  custom_client: z.strictObject({ keys, reply: z.unknown() }),
};

export type Kind = keyof typeof inputSchemas;
export type Input<K extends Kind> = z.infer<(typeof inputSchemas)[K]>;

/** What a driver is asked. */
export interface Question {
  kind: string;
  input: Record<string, unknown>;
}
