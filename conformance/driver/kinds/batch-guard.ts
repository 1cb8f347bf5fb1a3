import { encodeEvidenceBatch, type Span } from '@rainlib/nexus-sdk';
import { decodeUtf8 } from '@rainlib/nexus-sdk/internal';
import type { Input } from '../../format/kinds.js';
import { toText } from '../../format/recipe.js';

export function runBatchGuard(input: Input<'batch_guard'>): unknown {
  const span = Object.fromEntries(
    Object.entries(input.span).map(([k, v]) => [k, typeof v === 'number' ? v : toText(v)]),
  ) as unknown as Span;
  const body = encodeEvidenceBatch(input.keys.map((key) => ({ eventKey: toText(key), span })));
  return { body: decodeUtf8(body), size: body.length };
}
