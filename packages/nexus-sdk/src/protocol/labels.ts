// Labels and scores: events whose attributes say something of their whole session.

import { jsonPointer } from './difference.js';
import { refuseEvent } from './errors.js';
import { idText, isIdentifier, textRule } from './identifiers.js';
import { isJsonObject, type JsonObject } from './json-object.js';
import { MAX_IDENTIFIER_BYTES } from './limits.js';
import { addAttribute, type Span } from './span.js';
import { fitsUtf8 } from './utf8.js';

export const SESSION_LABELED = { type: 'session.labeled', schema: 'nexus.labels.v1' } as const;
export const SESSION_SCORED = { type: 'session.scored', schema: 'nexus.score.v1' } as const;
export const LABELS_ATTRIBUTE = 'nexus.labels';
const SCORE_ATTRIBUTE = 'nexus.score';

/** A label's or a score's name heads a column. */
const MAX_LABEL_NAME_BYTES = 64;
/** Values are indexed, like identifiers. */
const MAX_LABEL_VALUE_BYTES = MAX_IDENTIFIER_BYTES;
/** This many of the longest labels fit an event's attributes, even with every character escaped. */
export const MAX_LABELS_PER_EVENT = 16;
/** Either side of zero. Whole numbers stay exact, and no sum of scores overflows. */
const MAX_SCORE = Number.MAX_SAFE_INTEGER;

export const LABEL_NAME_RULE = `${textRule(MAX_LABEL_NAME_BYTES)}, and none of = < > !`;
export const LABEL_VALUE_RULE = textRule(MAX_LABEL_VALUE_BYTES);

export type Labels = Record<string, string>;

interface Score {
  name: string;
  value: number;
}

/** Also a score's name. A filter such as `thumbs<0` ends the name at its operator. */
export function isLabelName(value: unknown): value is string {
  return isIdentifier(value) && fitsUtf8(value, MAX_LABEL_NAME_BYTES) && !/[=<>!]/.test(value);
}

export function isLabelValue(value: unknown): value is string {
  return isIdentifier(value);
}

export function isScoreValue(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_SCORE;
}

/**
 * Gives a copy with every value as text. A whole number or a boolean stands for its spelling, and a
 * label with no value, or an empty one, is left out.
 * @throws NexusError `REPLAY_EVENT_INVALID`, with the reason `label`.
 */
export function checkLabels(given: unknown): Labels {
  if (!isJsonObject(given)) throw refuseEvent('label', '/labels', 'must be a plain object');
  const entries = Object.entries(given).filter(([, value]) => (value ?? '') !== '');
  if (entries.length > MAX_LABELS_PER_EVENT) {
    const rule = `must be at most ${MAX_LABELS_PER_EVENT} at once, with the recorder's`;
    throw refuseEvent('label', '/labels', rule);
  }
  return Object.fromEntries(
    entries.map(([name, value]) => {
      if (!isLabelName(name)) {
        throw refuseEvent('label', '/labels', `has a name that ${LABEL_NAME_RULE}`);
      }
      const text = typeof value === 'boolean' ? String(value) : idText(value);
      if (isLabelValue(text)) return [name, text];
      throw refuseEvent('label', jsonPointer(['labels', name]), LABEL_VALUE_RULE);
    }),
  );
}

/** @throws NexusError `REPLAY_EVENT_INVALID`, with the reason `score`. */
export function checkScore(name: unknown, value: unknown): Score {
  if (!isLabelName(name)) throw refuseEvent('score', '/name', LABEL_NAME_RULE);
  if (isScoreValue(value)) return { name, value };
  throw refuseEvent('score', '/value', 'must be a number from -(2^53-1) to 2^53-1');
}

/** What an event says of its session. */
export type About = { labels: Labels; score?: never } | { score: Score; labels?: never };

/** Adds the attribute to a span from the builder. Labels are sorted, so equal sets give equal bytes. */
export function addAbout(span: Span, { labels, score }: About): Span {
  if (labels) return addAttribute(span, LABELS_ATTRIBUTE, labelsJson(labels));
  return addAttribute(span, SCORE_ATTRIBUTE, JSON.stringify(score));
}

export function labelsJson(labels: Labels): string {
  return JSON.stringify(labels, Object.keys(labels).sort());
}

/**
 * The labels that an event sets, from its type and its parsed attributes. An event that was built
 * by hand may break the limits: it is stored like any other, and only what is within them counts.
 */
export function readLabels(type: string, attributes: JsonObject): Labels | undefined {
  const labels = attributes[LABELS_ATTRIBUTE];
  if (type !== SESSION_LABELED.type || !isJsonObject(labels)) return undefined;
  const fit = Object.entries(labels).filter(
    (label): label is [string, string] => isLabelName(label[0]) && isLabelValue(label[1]),
  );
  return fit.length > 0 ? Object.fromEntries(fit.slice(0, MAX_LABELS_PER_EVENT)) : undefined;
}

/** The score that an event gives, from its type and its parsed attributes. */
export function readScore(type: string, attributes: JsonObject): Score | undefined {
  const score = attributes[SCORE_ATTRIBUTE];
  if (type !== SESSION_SCORED.type || !isJsonObject(score)) return undefined;
  const { name, value } = score;
  return isLabelName(name) && isScoreValue(value) ? { name, value } : undefined;
}
