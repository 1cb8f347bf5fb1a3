import {
  isLabelName,
  isLabelValue,
  isScoreValue,
  isShortString,
} from '@rainlib/nexus-sdk/internal';
import { type SqlBool, sql } from 'kysely';
import { sortableTime } from '../instant.js';
import { allOf, type Condition, equals, hasFailures, startsWith, unindexed } from './filters.js';

/** Timestamps. */
export interface Period {
  since?: string;
  until?: string;
}

export interface SessionFilter extends Period {
  q?: string;
  type?: string;
  session_id?: string;
  failed?: boolean;
  label?: string[];
  score?: string[];
  model?: string;
  agent?: string;
  finish?: string;
  tool?: string;
  failed_tool?: string;
  min_calls?: number;
  called?: boolean;
  without?: string;
  match?: 'all' | 'any';
}

const SCORE_TEST = /^([^=<>!]+)(?:([<>!]=|[=<>]) *([+-]?\d*\.?\d+(?:e[+-]?\d+)?))?$/;

/** Reads `NAME=VALUE` or `NAME`. */
export function parseLabelTest(text: string) {
  const [name, ...rest] = text.split('=');
  const value = rest.length > 0 ? rest.join('=') : undefined;
  return isLabelName(name) && (value === undefined || isLabelValue(value)) && { name, value };
}

/** Reads the likes of `thumbs<0`, or a name alone. */
export function parseScoreTest(text: string) {
  const [, padded, operator, digits = 0] = (isShortString(text) && SCORE_TEST.exec(text)) || [];
  const [name, value] = [padded?.trimEnd(), Number(digits)];
  return isLabelName(name) && isScoreValue(value) && { name, operator, value };
}

/** The name in `label:NAME`. */
export function labelNameIn(text: string | undefined): string | undefined {
  const name = text?.startsWith('label:') && text.slice('label:'.length);
  return isLabelName(name) ? name : undefined;
}

/** A call belongs to the period in which it began, so that neighbouring periods share none. */
export function beganIn({ since, until }: Period): Condition {
  const from = sql<SqlBool>`instant >= ${sortableTime(since)}`;
  return until === undefined ? from : sql`${from} and instant < ${sortableTime(until)}`;
}

function storedValue(kind: 'label' | 'score', name: string, value = sql`value`) {
  return sql`(select ${value} from labels
    where part = p.id and kind = ${sql.lit(kind)} and name = ${name})`;
}

function labelTest(text: string): Condition {
  const { name, value } = parseLabelTest(text) || { name: '' };
  const stored = storedValue('label', name);
  return value === undefined ? sql`${stored} is not null` : sql`(${stored} = ${value}) is true`;
}

function scoreTest(text: string): Condition {
  const { name, operator, value } = parseScoreTest(text) || { name: '' };
  // Both sides are read from text by the database, so that equal numbers round alike.
  const stored = storedValue('score', name, sql`cast(value as double precision)`);
  if (operator === undefined) return sql`${stored} is not null`;
  return sql`(${stored} ${sql.raw(operator)} cast(${String(value)} as double precision)) is true`;
}

/** The tests that no index serves, so that a list may have to pass every session for them. */
export function unlistedTests(filter: SessionFilter): Condition[] {
  const { model, agent, finish, tool, failed_tool, min_calls, called, without } = filter;
  const hasCall = (kind: 'model' | 'tool', test: Condition) => sql<SqlBool>`(select 1 from calls
    where part = p.id and kind = ${sql.lit(kind)} and ${test} and ${beganIn(filter)} limit 1) is not null`;
  const lackedLabel = labelNameIn(without);
  const troubles = [
    min_calls && sql<SqlBool>`coalesce(p.model_calls, 0) >= ${min_calls}`,
    finish && hasCall('model', equals('finish', finish)),
    failed_tool && hasCall('tool', sql`name = ${failed_tool} and outcome = 'failed'`),
  ].filter(Boolean);
  const joint = filter.match === 'any' ? sql` or ` : sql` and `;
  return [
    ...(filter.label ?? []).map(labelTest),
    ...(filter.score ?? []).map(scoreTest),
    troubles.length > 0 && sql`(${sql.join(troubles, joint)})`,
    model && hasCall('model', equals('name', model)),
    agent && hasCall('model', equals('agent', agent)),
    tool && hasCall('tool', equals('name', tool)),
    called !== undefined && sql`(${hasCall('model', sql`true`)}) = ${sql.lit(called)}`,
    lackedLabel && sql`${storedValue('label', lackedLabel)} is null`,
    without === 'model' && hasCall('model', sql`name is null`),
    without === 'agent' && hasCall('model', sql`agent is null`),
    without === 'tool' && hasCall('tool', sql`name is null and outcome is not null`),
  ].filter(Boolean) as Condition[];
}

/** The filters as tests of a row `p` of `session_parts`, for none of which an index is used. */
export function sessionTests(customer: string | undefined, filter: SessionFilter): Condition {
  const { q, type, session_id, failed, since, until } = filter;
  const tests = [
    // A part without events is there for a hold or an erasure that came first.
    sql<SqlBool>`p.last_instant > ''`,
    customer !== undefined && equals('p.customer', customer),
    session_id !== undefined && equals('p.session_id', session_id),
    q !== undefined && startsWith('p.session_id', q),
    failed !== undefined && hasFailures(failed),
    since !== undefined && sql<SqlBool>`p.last_instant >= ${sortableTime(since)}`,
    until !== undefined && sql<SqlBool>`p.first_instant <= ${sortableTime(until)}`,
    type !== undefined &&
      sql<SqlBool>`(select count(*) from session_types where part = p.id and type = ${type}) > 0`,
    ...unlistedTests(filter),
  ];
  return unindexed(allOf(tests));
}
