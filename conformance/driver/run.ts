import {
  encodeEvidenceBatch,
  evidenceBatchKey,
  readBoundedText,
  replayEventSpan,
  type Span,
  validateEvidenceAck,
} from '@rainlib/nexus-sdk';
import {
  checkStrictJson,
  decodeUtf8,
  deriveSpanId,
  deriveTraceId,
  StrictJsonError,
} from '@rainlib/nexus-sdk/internal';
import { clientSettings } from '../../packages/nexus-sdk/src/client/options.js';
import { makeOutlet } from '../../packages/nexus-sdk/src/client/outlet.js';
import { decide, type SendOutcome } from '../../packages/nexus-sdk/src/recorder/decide.js';
import type { Input, Kind, Question } from '../format/kinds.js';
import { toBytes, toText } from '../format/recipe.js';
import { runRetry } from './retry.js';
import { refusal, snakeCased, toEvent } from './translate.js';

function toStream({ chunks, end }: Input<'reader'>): ReadableStream<Uint8Array> {
  const left = chunks.map(toBytes);
  return new ReadableStream({
    pull(controller) {
      const chunk = end === 'endless' && left.length === 1 ? left[0] : left.shift();
      if (chunk) controller.enqueue(chunk);
      else if (end === 'fail') controller.error(new Error('The stream broke.'));
      else controller.close();
    },
  });
}

function toOutcome({ error, acknowledgements = [] }: Input<'decision'>): SendOutcome {
  if (error) return { error: { ...error, retryAfterMs: error.retry_after_ms } };
  return {
    acknowledgements: acknowledgements.map((ack) => ({
      ...ack,
      eventKey: ack.event_key,
      errorCode: ack.error_code,
      errorMessage: ack.error_message,
    })),
  };
}

const kinds: { [K in Exclude<Kind, 'custom_client'>]: (input: Input<K>) => unknown } = {
  builder(input) {
    const span = replayEventSpan(toEvent(input));
    return { span, fields: Object.keys(span) };
  },
  strict_json({ body }) {
    try {
      checkStrictJson(decodeUtf8(toBytes(body)));
      return { verdict: 'ok' };
    } catch (error) {
      if (!(error instanceof StrictJsonError)) throw error;
      return { verdict: error.fault };
    }
  },
  async batch_key({ operation_id, keys }) {
    return { key: await evidenceBatchKey(toText(operation_id), keys.map(toText)) };
  },
  batch_guard(input) {
    const span = Object.fromEntries(
      Object.entries(input.span).map(([k, v]) => [k, typeof v === 'number' ? v : toText(v)]),
    ) as unknown as Span;
    const body = encodeEvidenceBatch(input.keys.map((key) => ({ eventKey: toText(key), span })));
    return { body: decodeUtf8(body), size: body.length };
  },
  ack({ keys, body, compact }) {
    return snakeCased(validateEvidenceAck(keys.map(toText), toText(body), { compact }));
  },
  reader(input) {
    return readBoundedText(toStream(input)).then(
      (text) => ({ text }),
      (error) => ({ ...refusal(error), refused: true }),
    );
  },
  retry: runRetry,
  async derived_id({ name, operation_id = '', session_id = '', event_id = '', ...client }) {
    if (name === 'trace_id') return { value: await deriveTraceId(operation_id, session_id) };
    if (name === 'span_id')
      return { value: await deriveSpanId(operation_id, session_id, event_id) };
    const settings = clientSettings({ baseUrl: client.base_url, apiKey: client.api_key });
    return { value: await makeOutlet(settings).destination() };
  },
  decision(input) {
    const { limit, failures, after_500: after500 } = input.state;
    return snakeCased(decide({ limit, failures, after500 }, input.rows, toOutcome(input)));
  },
};

/** Puts one question to the TypeScript SDK. */
export async function run({ kind, input }: Question): Promise<unknown> {
  if (!Object.hasOwn(kinds, kind)) throw new Error(`unknown kind ${kind}`);
  try {
    return await kinds[kind as keyof typeof kinds](input as never);
  } catch (error) {
    return refusal(error);
  }
}
