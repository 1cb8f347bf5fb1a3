import { validateEvidenceAck } from '@rainlib/nexus-sdk';
import type { Input } from '../../format/kinds.js';
import { toText } from '../../format/recipe.js';
import { snakeCased } from '../translate.js';

export function runAck({ keys, body, compact }: Input<'ack'>): unknown {
  return snakeCased(validateEvidenceAck(keys.map(toText), toText(body), { compact }));
}
