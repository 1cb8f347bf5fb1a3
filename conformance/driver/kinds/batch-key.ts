import { evidenceBatchKey } from '@rainlib/nexus-sdk';
import type { Input } from '../../format/kinds.js';
import { toText } from '../../format/recipe.js';

export async function runBatchKey({ operation_id, keys }: Input<'batch_key'>): Promise<unknown> {
  return { key: await evidenceBatchKey(toText(operation_id), keys.map(toText)) };
}
