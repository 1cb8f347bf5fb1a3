import { NexusClient } from '@rainlib/nexus-sdk';
import type { Input } from '../../format/kinds.js';
import { installScript } from '../fault-script.js';
import { refusal, snakeCased } from '../translate.js';

function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

function asResult(value: unknown): unknown {
  return JSON.parse(
    JSON.stringify(snakeCased(value), (_, member) => (member === '' ? undefined : member)),
  );
}

async function outcomeOf(
  client: NexusClient,
  { call, subject, options }: Input<'reply'>,
): Promise<object> {
  const named = Object.entries(options).map(([name, value]) => [camelCase(name), value]);
  const given = [...(subject == null ? [] : [subject]), Object.fromEntries(named)];
  const result = await Reflect.get(client, camelCase(call)).apply(client, given);
  if (!call.startsWith('iterate')) return { value: asResult(result) };
  const rows = [];
  for await (const row of result) rows.push(asResult(row));
  return { rows };
}

export async function runReply(input: Input<'reply'>): Promise<object> {
  const { url, seen } = await installScript(input.replies.map((json) => ({ json })));
  const client = new NexusClient({ baseUrl: url, apiKey: 'test-key' });
  const outcome = await outcomeOf(client, input).catch(refusal);
  const requests = (await seen()).requests.map(({ method, target, query, body }) => ({
    route: `${method} ${target.split('?')[0]}`,
    query,
    body: JSON.parse(body || 'null'),
  }));
  return { ...outcome, requests };
}
