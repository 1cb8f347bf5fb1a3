import { checkStrictJson, decodeUtf8, StrictJsonError } from '@rainlib/nexus-sdk/internal';
import type { Input } from '../../format/kinds.js';
import { toBytes } from '../../format/recipe.js';

export function runStrictJson({ body }: Input<'strict_json'>): unknown {
  try {
    checkStrictJson(decodeUtf8(toBytes(body)));
    return { verdict: 'ok' };
  } catch (error) {
    if (!(error instanceof StrictJsonError)) throw error;
    return { verdict: error.fault };
  }
}
