import {
  invalidRequest,
  isIdentifier,
  isSequence,
  SEQUENCE_RULE,
  textRule,
} from './identifiers.js';
import { isJsonObject } from './json-object.js';
import { MAX_IDENTIFIER_BYTES } from './limits.js';
import { REPLAY_ATTRIBUTE, type ReplayMetadata } from './span.js';

const FIELDS = ['session_id', 'event_id', 'sequence', 'type', 'schema'];

/** Reads the reserved object from parsed attributes. An ordinary span has none. */
export function readReplayMetadata(
  attributes: Record<string, unknown>,
): ReplayMetadata | undefined {
  const fields = attributes[REPLAY_ATTRIBUTE];
  if (fields === undefined) return undefined;
  if (!isJsonObject(fields) || Object.keys(fields).some((name) => !FIELDS.includes(name))) {
    throw invalidRequest(REPLAY_ATTRIBUTE, `must be an object of exactly ${FIELDS.join(', ')}`);
  }
  const identifier = (name: string): string => {
    const value = fields[name];
    if (isIdentifier(value)) return value;
    throw invalidRequest(`${REPLAY_ATTRIBUTE}.${name}`, textRule(MAX_IDENTIFIER_BYTES));
  };
  const { sequence } = fields;
  if (!isSequence(sequence)) throw invalidRequest(`${REPLAY_ATTRIBUTE}.sequence`, SEQUENCE_RULE);
  return {
    sessionId: identifier('session_id'),
    eventId: identifier('event_id'),
    sequence,
    type: identifier('type'),
    schema: identifier('schema'),
  };
}
