import { deepStrictEqual } from 'node:assert';
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memorySpool, type NexusError, type Spool, type SpoolVerdict } from '@rainlib/nexus-sdk';
import { openSpool } from '@rainlib/nexus-sdk/spool';
import { SpoolFile } from '../../../packages/nexus-sdk/src/spool/file.js';
import type { Input } from '../../format/kinds.js';
import { withClock } from '../with-clock.js';

type Step = Input<'spool'>['steps'][number];

const START_MS = 1_000_000_000_000;
const VERDICTS = {
  retire: { verdict: 'retire' },
  duplicate: { verdict: 'retire', duplicate: true },
  release: { verdict: 'release' },
  reject: { verdict: 'reject', errorCode: 'CODE' },
  defer: { verdict: 'defer', errorCode: 'CODE' },
} satisfies Record<string, SpoolVerdict>;

interface Stage {
  path: string;
  clock: { now: number };
  spool(name: string): Spool;
  tokens: Map<string, string>;
  mark: number;
}

const codes = (errors: (Error | undefined)[]): string[] =>
  errors.flatMap((error) => (error ? (error as NexusError).code : []));

function runSql(path: string, text: string): unknown[] {
  const file = new SpoolFile(path, { role: 'operator', fsync: false });
  try {
    const statement = file.sql(text);
    const isWrite = 'reader' in statement && !statement.reader;
    if (!isWrite) return statement.all().map((row) => Object.values(row as object));
    statement.run();
    return [];
  } finally {
    file.close();
  }
}

async function play(stage: Stage, step: Step): Promise<unknown> {
  const { path, tokens } = stage;
  const { destination = 'd', by = 'a' } = step;
  const spool = (): Spool => stage.spool(by);
  const leaseName = ('lease' in step && step.lease) || 'l';
  const token = tokens.get(leaseName) ?? '';
  switch (step.do) {
    case 'attach':
      return spool().attach(destination, step.adopt ?? false);
    case 'adopt_from':
      return spool().adoptFrom(destination, step.former);
    case 'append': {
      const { operation: operationId = 'op', customer: customerAccountId = '', text = '' } = step;
      const rows = step.keys.map((eventKey) => {
        const item = Buffer.from(`{"event_key":"${eventKey}","span":"${text}"}`);
        return { operationId, customerAccountId, eventKey, item };
      });
      return { refused: codes(await spool().append(destination, rows)) };
    }
    case 'claim': {
      const limitFor = (operation: string): number => step.limits?.[operation] ?? step.limit ?? 100;
      const lease = await spool().claim(destination, limitFor, step.max_bytes ?? 4_000_000);
      if (lease) tokens.set(leaseName, lease.token);
      const keys = (mark?: 'damaged' | 'sibling'): string[] =>
        lease?.rows.filter((row) => !mark || row[mark]).map((row) => row.eventKey) ?? [];
      const lane = { operation: lease?.operationId, customer: lease?.customerAccountId };
      return { keys: keys(), damaged: keys('damaged'), siblings: keys('sibling'), ...lane };
    }
    case 'renew':
      return spool().renew(token);
    case 'settle': {
      const verdicts = step.verdicts.map((name) => VERDICTS[name]);
      return { held: await spool().settle(token, verdicts) };
    }
    case 'mark':
      stage.mark = await spool().mark();
      return undefined;
    case 'has_pending':
      return { pending: await spool().hasPending(destination, stage.mark) };
    case 'counts': {
      const { pending, foreign, oldestAt } = await spool().counts(destination);
      return { pending, foreign, oldest_ms: oldestAt && oldestAt - START_MS };
    }
    case 'collect': {
      const settled = await spool().collect(destination);
      const rejected = settled.rejected.map((row) => ({
        operation: row.operationId,
        key: row.eventKey,
        error_code: row.errorCode,
      }));
      return { ...settled, rejected };
    }
    case 'upkeep':
      return { warnings: codes(await spool().upkeep()) };
    case 'close':
      return spool().close();
    case 'clock':
      stage.clock.now += step.ms;
      return undefined;
    case 'copy':
      return copyFileSync(new URL(`../../releases/${step.sample}`, import.meta.url), path);
    case 'sql':
      return { rows: runSql(path, step.text) };
    case 'delete':
      for (const suffix of step.suffixes) rmSync(path + suffix);
      return undefined;
    case 'search': {
      const wal = `${path}-wal`;
      return { found: existsSync(wal) && readFileSync(wal).includes(step.text) };
    }
  }
}

async function playAll(store: string, { steps, max_bytes }: Input<'spool'>): Promise<unknown[]> {
  const folder = mkdtempSync(join(tmpdir(), 'nexus-vector-'));
  const path = join(folder, 'spool.db');
  const spools = new Map<string, Spool>();
  function spool(name: string): Spool {
    const options = { maxBytes: max_bytes };
    const open = (): Spool => (store === 'disk' ? openSpool(path, options) : memorySpool(options));
    if (!spools.has(name)) spools.set(name, open());
    return spools.get(name) as Spool;
  }
  const stage: Stage = { path, clock: { now: START_MS }, spool, tokens: new Map(), mark: 0 };
  const results: unknown[] = [];
  try {
    await withClock(stage.clock, async () => {
      for (const step of steps) results.push(await play(stage, step));
    });
  } finally {
    for (const open of spools.values()) await open.close();
    rmSync(folder, { recursive: true });
  }
  return results.filter((result) => result !== undefined);
}

export async function runSpool(input: Input<'spool'>): Promise<unknown> {
  let results: unknown[] | undefined;
  for (const store of input.stores) {
    const played = await playAll(store, input);
    deepStrictEqual(played, results ?? played);
    results = played;
  }
  return { results };
}
