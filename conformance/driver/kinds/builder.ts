import { replayEventSpan } from '@rainlib/nexus-sdk';
import type { Input } from '../../format/kinds.js';
import { toEvent } from '../translate.js';

export function runBuilder(input: Input<'builder'>): unknown {
  const span = replayEventSpan(toEvent(input));
  return { span, fields: Object.keys(span) };
}
