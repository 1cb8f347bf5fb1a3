import type { SessionEvent } from '@rainlib/nexus-sdk';
import {
  readLabels,
  readScore,
  SESSION_LABELED,
  SESSION_SCORED,
} from '@rainlib/nexus-sdk/internal';
import type { AboutSession } from './view.js';

/** The labels or the score of an event, in words. They are attributes, so this needs no body. */
export function aboutSession({ replay, attributesJson }: SessionEvent): AboutSession | undefined {
  const { type } = replay;
  if (type !== SESSION_LABELED.type && type !== SESSION_SCORED.type) return undefined;
  const attributes = JSON.parse(attributesJson);
  const score = readScore(type, attributes);
  if (score) return { kind: 'score', lines: [`${score.name} = ${score.value}`] };
  const labels = readLabels(type, attributes);
  const lines = Object.entries(labels ?? {}).map(([name, value]) => `${name} = ${value}`);
  return labels && { kind: 'labels', lines };
}
