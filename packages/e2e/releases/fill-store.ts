import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { memorySpool, NexusClient, Recorder } from '@rainlib/nexus-sdk';
import { runProgram, type SdkProgram } from '../support/sdk-program.js';
import type { Tenant } from '../support/server.js';
import { RELEASES } from './releases.js';

export const TRANSCRIPTS = join(RELEASES, 'transcripts');
const DEFAULT_SCOPE = ['--tenant', 'default', '--environment', 'default'];
const LISTINGS = ['keys list', 'policy list', 'hold list', 'audit --tenant default'];

/** What a release said about its own store. A later release may add members, and lose none. */
export interface StoreAnswers {
  key: string;
  revokedKey: string;
  /** By path. */
  replies: Record<string, { status: number; body: unknown }>;
  /** By command. */
  listings: Record<string, unknown[]>;
}

/** Runs a command that must succeed, and gives its output. */
export async function nexus(server: Tenant, ...args: string[]): Promise<string> {
  const { status, stdout, stderr } = await server.run(args);
  if (status !== 0) throw new Error(`nexus ${args.join(' ')} failed:\n${stderr}`);
  return stdout;
}

export function parseLines(text: string): unknown[] {
  return text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
}

export async function request(
  { url, key }: Pick<Tenant, 'url' | 'key'>,
  path: string,
  init?: RequestInit,
) {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  const reply = await fetch(`${url}/v1/metering${path}`, { ...init, headers });
  const body = await reply.json();
  // An error's message and request ID may change; its code may not.
  return { status: reply.status, body: reply.ok ? body : { code: body.code } };
}

async function addSnapshot(server: Tenant): Promise<void> {
  const span = {
    trace_id: 'a'.repeat(32),
    span_id: 'b'.repeat(16),
    span_key: 'timetable',
    name: 'Fetch the timetable',
    kind: 'CUSTOM',
    status: 'RUNNING',
    sequence_no: 1,
    started_at: '2026-03-01T07:00:00Z',
    attributes_json: '{"port":"Bodø"}',
    content_capture: 'FULL',
    output_preview: '{"sailings": 1.0}',
  };
  const writes = [
    ['POST', '/operations/nightly/spans:report', span],
    ['PUT', '/operations/nightly', { operation_key: 'timetables', status: 'FAILED' }],
  ] as const;
  for (const [method, path, body] of writes) {
    const { status } = await request(server, path, { method, body: JSON.stringify(body) });
    if (status !== 200) throw new Error(`${method} ${path} gave ${status}`);
  }
}

async function addRemarks({ url: baseUrl, key: apiKey }: Tenant): Promise<void> {
  const client = new NexusClient({ baseUrl, apiKey });
  const recorder = new Recorder({ client, spool: memorySpool(), contentCapture: 'FULL' });
  const session = recorder.session('remarks', { labels: { prompt: 'B' } });
  await session.message({ role: 'user', content: 'Takk!' });
  await session.score('thumbs', 1, { comment: 'Quick.' });
  await recorder.close();
}

/** Follows every list down to the bodies. */
async function readEverything(server: Tenant): Promise<StoreAnswers['replies']> {
  const replies: StoreAnswers['replies'] = {};
  async function get(path: string): Promise<Record<string, string>[]> {
    const reply = await request(server, path);
    if (reply.body.next_cursor) throw new Error(`${path} has more than one page`);
    replies[path] = reply;
    return reply.body.data;
  }
  await get('/operations');
  for (const { session_id } of await get('/sessions')) {
    if (session_id?.startsWith('from-')) await get(`/session-events?session_id=${session_id}`);
  }
  for (const { trace_id } of await get('/traces')) {
    const { body } = await request(server, `/traces/${trace_id}/spans`);
    for (const { operation_id, span_id } of body.data) {
      await get(`/operations/${operation_id}/spans/${span_id}/content`);
    }
  }
  await get(`/traces/${'a'.repeat(32)}/spans`);
  return replies;
}

/** Puts some of everything that a store can hold into an empty one, and notes what it answers. */
export async function fillStore(
  server: Tenant,
  programs: Record<string, SdkProgram>,
  scratch: string,
): Promise<StoreAnswers> {
  for (const [language, program] of Object.entries(programs)) {
    const spool = join(scratch, `${crypto.randomUUID()}.db`);
    await runProgram(program, server, 'record', `from-${language}`, spool, '30000');
  }
  await nexus(server, 'import', ...readdirSync(TRANSCRIPTS).map((name) => join(TRANSCRIPTS, name)));
  await addSnapshot(server);
  await addRemarks(server);
  await nexus(server, 'hold', 'add', ...DEFAULT_SCOPE, '--session', 'from-python');
  await nexus(server, 'erase', ...DEFAULT_SCOPE, '--session', 'from-go');

  const revokedKey = await server.createKey({ tenant: 'other', customer: 'bo', reporter: 'app' });
  const policy = ['--capture', 'METADATA_ONLY', '--retention-days', '30'];
  await nexus(server, 'policy', 'set', '--tenant', 'other', '--environment', 'default', ...policy);
  const keys: Record<string, string>[] = JSON.parse(await nexus(server, 'keys', 'list', '--json'));
  await nexus(server, 'keys', 'revoke', String(keys.find(({ tenant }) => tenant === 'other')?.id));

  const listings: StoreAnswers['listings'] = {};
  for (const command of LISTINGS) {
    listings[command] = parseLines(await nexus(server, ...command.split(' '), '--json'));
  }
  return { key: server.key, revokedKey, listings, replies: await readEverything(server) };
}
